-- What follows from each event: a line in the log, a toast for those who are there, rewards, and Discord.
local gm = require("gristmill")
local discord = require("discord")
local log = require("log")
local notes = require("notes")
local parts = require("parts")
local pay = require("pay")

local config = pay.config
local is_there, note, tell_those_there = parts.is_there, notes.add, notes.tell_those_there

-- After a long time down, older results are history and not worth a post.
local FRESH_SECONDS = 86400
local SURPLUS_REMINDER_SECONDS = 600

---For someone who may be offline, or no longer able to read the log.
---@param player Player
---@param key string
---@param event table
local function write_to(player, key, event)
  local values = { colony = event.colony.name, player = event.player, member = event.member }
  local body = gm.t("letters." .. key, values)
  player:mail({ subject = event.colony.name, body = body })
  if not is_there(player, event.colony) then
    player:toast(body, "info")
  end
end

for _, key in ipairs({ "created", "invite_made", "webhook_changed" }) do
  gm.on("colony." .. key, function(event)
    note(event, key)
  end)
end

for _, key in ipairs({ "joined", "invite_revoked", "language_changed", "raid_called" }) do
  gm.on("colony." .. key, function(event)
    tell_those_there(event, note(event, key), "info")
  end)
end

if gm.import("premium") then
  gm.on("premium.restyled", function(event)
    note(event, "restyled")
  end)
end

gm.on("colony.renamed", function(event)
  tell_those_there(event, note(event, "renamed", { former = event.former, name = event.colony.name }), "info")
end)

for _, key in ipairs({ "built", "repaired" }) do
  gm.on("colony." .. key, function(event)
    note(event, key, { what = gm.building_name(event.kind) })
  end)
end

gm.on("colony.gathered", log.add_harvest)

local told_of_surplus = gm.store("told_of_surplus") -- for each player: resource → when

gm.on("colony.gathered", function(event)
  local told = told_of_surplus:of(event.player)
  if event.surplus > 0 and gm.now() - (told:get(event.resource) or 0) > SURPLUS_REMINDER_SECONDS then
    told:set(event.resource, gm.now())
    event.player:toast(gm.t("mill.surplus", { what = gm.item_name(event.resource) }), "info")
  end
end)

gm.on("colony.paved", function(event)
  note(event, "paved", { count = event.tiles })
end)

gm.on("colony.demolished", function(event)
  if #event.kinds == 1 then
    note(event, "demolished", { what = gm.building_name(event.kinds[1]) })
  elseif #event.kinds > 1 then
    note(event, "razed", { count = #event.kinds })
  end
  if event.tiles > 0 then
    note(event, "unpaved", { count = event.tiles })
  end
end)

gm.on("colony.member_left", function(event)
  local was_removed = event.member ~= event.player
  tell_those_there(event, note(event, was_removed and "removed" or "left", { member = event.member }), "info")
  if was_removed then
    write_to(event.member, "removed", event)
  end
end)

gm.on("colony.deleted", function(event)
  event.player:toast(gm.t("members.deleted", { colony = event.colony.name }), "info")
  for _, member in ipairs(event.members) do
    if member ~= event.player then
      write_to(member, "deleted", event)
    end
  end
end)

gm.on("colony.taken_over", function(event)
  local key = event.by_admin and "appointed" or "taken_over"
  note(event, key, { member = event.member }, "info")
  write_to(event.former, key, event)
  if event.by_admin then
    write_to(event.member, "founder", event)
  end
end)

gm.on("colony.handed_over", function(event)
  note(event, "handed_over", { member = event.member }, "info")
  if not is_there(event.member, event.colony) then
    write_to(event.member, "founder", event)
  end
end)

gm.on("colony.upgraded", function(event)
  note(event, "upgraded", { count = event.capacity }, "good")
end)

gm.on("colony.order_changed", function(event)
  note(event, event.on and "order_on" or "order_off", { what = gm.item_name(event.resource) })
end)

gm.on("colony.assigned", function(event)
  note(
    event,
    event.kind and "assigned" or "freed",
    { name = event.name, what = event.kind and gm.building_name(event.kind) }
  )
end)

gm.on("colony.visitor_arrived", function(event)
  note(event, "visitor_arrived", { name = event.name }, "info")
end)

gm.on("colony.delivered", function(event)
  note(event, "delivered", { name = event.name, count = event.amount, what = gm.item_name(event.resource) })
end)

gm.on("colony.visitor_satisfied", function(event)
  if not event.colony:colonist(event.visitor) then
    note(event, "needs_bed", { name = event.name }, "good")
  end
end)

gm.on("colony.visitor_left", function(event)
  note(event, "visitor_left", { name = event.name })
end)

gm.on("colony.recruited", function(event)
  note(event, "recruited", { name = event.name }, "good")
end)

gm.on("colony.colonist_left", function(event)
  note(event, "colonist_left", { name = event.name }, "bad")
end)

gm.on("colony.levelled", function(event)
  note(event, "levelled", { level = event.level }, "good")
end)

gm.on("colony.order_filled", function(event)
  pay.members(event.colony, event.time, config.order_cash)
  note(event, "order_filled", { xp = event.xp, cash = config.order_cash })
end)

gm.on("colony.winter_began", function(event)
  local is_short = event.missing > 0
  note(event, is_short and "winter_short" or "winter_began", { count = event.missing }, is_short and "bad" or "info")
end)

gm.on("colony.winter_ended", function(event)
  note(event, "winter_ended", nil, "good")
end)

gm.on("colony.raid_warned", function(event)
  note(event, "raid_warned", { count = event.goblins })
  if event.raid_at > gm.now() then
    discord.post(event.colony, gm.t("discord.warning", { count = event.goblins }), event.raid_at)
  end
end)

gm.on("colony.raid_began", function(event)
  note(event, "raid_began", { count = event.goblins })
  tell_those_there(event, gm.t("raid.to_arms"), "urgent")
end)

gm.on("colony.raid_ended", function(event)
  local words
  if event.won then
    local cash = config.raid_cash * event.goblins
    pay.members(event.colony, event.time, cash)
    words = note(event, "raid_won", { count = event.goblins, xp = event.xp, cash = cash }, "good")
  else
    local key = event.damaged > 0 and "raid_lost" or "robbed"
    words = note(event, key, { percent = event.stolen_percent, count = event.damaged }, "bad")
  end
  if gm.now() - event.time < FRESH_SECONDS then
    discord.post(event.colony, words)
  end
end)

-- Apart from the rest, which a wrong resource in the config must not undo.
gm.on("colony.raid_ended", function(event)
  for resource, amount in pairs(event.won and config.raid_loot or {}) do
    event.colony:give(resource, amount * event.goblins)
  end
end)

gm.on("colony.webhook_failed", function(event)
  event.colony.founder:mail({ subject = gm.t("discord.failed"), body = note(event, "webhook_failed", nil, "bad") })
end)
