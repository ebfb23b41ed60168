-- What follows from each event: a line in the log, a toast for those who are there, rewards, and Discord.
local gm = require("gristmill")
local log = require("log")

local config = gm.config({
  raid_cash = gm.integer(0, 1000000, { default = 10, doc = "For each member, for each goblin in a raid that is won." }),
  raid_loot = gm.map(gm.integer(1, 1000), 8, { default = { stone = 4, food = 3 }, doc = "The same, for the Mill." }),
  order_cash = gm.integer(0, 1000000, { default = 20, doc = "For each member, for each delivery." }),
  daily_cash = gm.integer(
    0,
    nil,
    { default = 1000, doc = "The most for one player in a UTC day, from all their colonies." }
  ),
})

-- After a long time down, older results are history and not worth a post.
local FRESH_SECONDS = 86400

---Unless it is old news from a catch-up.
---@param event table
---@param words Text
---@param style "info"|"good"|"bad"
local function tell_those_there(event, words, style)
  for _, player in ipairs(gm.now() - event.time < 60 and event.colony:room():players() or {}) do
    player:toast(words, style)
  end
end

---@param event table
---@param key string
---@param values? table
---@param style? "info"|"good"|"bad" # Makes it notable, and tells those who are there.
---@return Text
local function note(event, key, values, style)
  values = values or {}
  values.player = event.player and event.player.name
  log.add(event.colony, { time = event.time, key = key, values = values, notable = style and true })
  local words = gm.t("log." .. key, values)
  if style then
    tell_those_there(event, words, style)
  end
  return words
end

local paid = gm.store("paid") -- player → { day, cash }

---@param event table
---@param cash integer
local function pay_members(event, cash)
  local day = math.floor(event.time / 86400)
  for _, member in ipairs(event.colony:members()) do
    local today = paid:get(member.id)
    today = today and today.day >= day and today or { day = day, cash = 0 }
    local share = math.max(math.min(cash, config.daily_cash - today.cash), 0)
    member:give("cash", share)
    paid:set(member.id, { day = today.day, cash = today.cash + share })
  end
end

for _, key in ipairs({
  "created",
  "joined",
  "invite_made",
  "invite_revoked",
  "language_changed",
  "webhook_changed",
  "raid_called",
}) do
  gm.on("colony." .. key, function(event)
    note(event, key)
  end)
end

for _, key in ipairs({ "built", "repaired" }) do
  gm.on("colony." .. key, function(event)
    note(event, key, { what = gm.building_name(event.kind) })
  end)
end

gm.on("colony.gathered", log.add_harvest)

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
  note(event, event.member == event.player and "left" or "removed", { member = event.member.name })
end)

gm.on("colony.handed_over", function(event)
  note(event, "handed_over", { member = event.member.name }, "info")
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
  pay_members(event, config.order_cash)
  note(event, "order_filled", { xp = event.xp, cash = config.order_cash })
end)

gm.on("colony.winter_began", function(event)
  note(event, "winter_began", nil, "info")
end)

gm.on("colony.winter_ended", function(event)
  note(event, "winter_ended", nil, "good")
end)

gm.on("colony.raid_warned", function(event)
  note(event, "raid_warned", { count = event.goblins })
  if event.raid_at > gm.now() then
    event.colony:post(gm.t("discord.warning", { count = event.goblins }), event.raid_at)
  end
end)

gm.on("colony.raid_began", function(event)
  note(event, "raid_began", { count = event.goblins })
  tell_those_there(event, gm.t("raid.to_arms"), "bad")
end)

gm.on("colony.raid_ended", function(event)
  local words
  if event.won then
    local cash = config.raid_cash * event.goblins
    pay_members(event, cash)
    words = note(event, "raid_won", { count = event.goblins, xp = event.xp, cash = cash }, "good")
  else
    words = note(event, "raid_lost", { percent = event.stolen_percent, count = event.damaged }, "bad")
  end
  if gm.now() - event.time < FRESH_SECONDS then
    event.colony:post(words)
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
