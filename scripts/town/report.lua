-- The colonies' part of the welcome-back report.
local gm = require("gristmill")
local ui = gm.ui
local add_tasks = require("tasks")
local log = require("log")
local parts = require("parts")
local pay = require("pay")

-- Each colony that is read has to be loaded, so only so many are reported, and only the latest is counted up.
local MOST_COLONIES = 5
local MOST_ENTRIES = 6
local BAD, GOOD, PLAIN = parts.BAD, parts.GOOD, "#8d96ad"
local COUNTS = {
  { "departed", BAD },
  { "raids_lost", BAD },
  { "winters", PLAIN },
  { "raids_won", GOOD },
  { "recruited", GOOD },
  { "orders", GOOD },
  { "caravans", PLAIN },
  { "gold_earned", GOOD },
  { "xp", GOOD },
}

local latest = gm.store("latest") -- for each player: "colony" → the id of the one that they entered last

---@class ColonySnapshot
---@field entry integer # The log's latest.
---@field counts? table<string, integer>
---@field made? table<string, integer>

gm.on("room.entered", function(event)
  if event.room.kind == "colony" and latest:of(event.player):get("colony") ~= event.room.id then
    latest:of(event.player):set("colony", event.room.id)
  end
end)

---The one that they entered last comes first.
---@param player Player
---@return Colony[]
local function colonies_of(player)
  local colonies, id = {}, latest:of(player):get("colony")
  for _, colony in ipairs(player:colonies()) do
    table.insert(colonies, colony.id == id and 1 or #colonies + 1, colony)
    colonies[MOST_COLONIES + 1] = nil
  end
  return colonies
end

---@param player Player
---@return { cash: integer, colonies: table<string, ColonySnapshot> }
local function snapshot(player)
  local taken = { cash = pay.total(player), colonies = {} }
  for i, colony in ipairs(colonies_of(player)) do
    local own = { entry = log.last_number(colony) }
    taken.colonies[colony.id] = own
    if i == 1 then
      local counts = colony:totals()
      own.made, counts.made = counts.made, nil
      own.counts = counts
    end
  end
  return taken
end

---@param colony Colony
---@param before? ColonySnapshot
---@param after? ColonySnapshot
---@return Widget?
local function totals(colony, before, after)
  if not (before and before.counts and after and after.counts) then
    return nil
  end
  local badges, cards = {}, {}
  for _, each in ipairs(COUNTS) do
    local count = (after.counts[each[1]] or 0) - (before.counts[each[1]] or 0)
    badges[#badges + 1] = count > 0 and ui.badge(gm.t("away." .. each[1], { count = count }), { color = each[2] })
      or nil
  end
  for _, row in ipairs(colony:production().resources) do
    local made = (after.made[row.id] or 0) - (before.made[row.id] or 0)
    cards[#cards + 1] = made > 0
        and ui.item({ item = row.id, count = row.stock, caption = gm.t("away.made", { count = made }) })
      or nil
  end
  return ui.column({
    badges[1] and ui.row(badges),
    cards[1] and ui.text(gm.t("away.stock"), { style = "muted" }),
    cards[1] and ui.row(cards),
  })
end

---@param colony Colony
---@param before? ColonySnapshot
---@param after? ColonySnapshot
---@return Widget?
local function happenings(colony, before, after)
  if not (before and after) then
    return nil
  end
  local entries, shown = log.news(colony, before.entry, after.entry), {}
  for i = 1, math.min(#entries, MOST_ENTRIES) do
    shown[i] = entries[i]
  end
  return entries[1]
    and ui.column({
      log.list(shown),
      #entries > #shown and ui.button({
        label = gm.t("away.all", { count = #entries }),
        style = "plain",
        screen = "colony.away",
        args = { colony = colony.id, after = before.entry, last = after.entry },
      }),
    })
end

---@param player Player
---@param absence Absence
---@return WelcomeSection?
local function report(player, absence)
  local unknown = { cash = pay.total(player), colonies = {} }
  local before, after = absence.before or unknown, absence.after or unknown
  local colonies, todo, body = colonies_of(player), {}, {}
  for i, colony in ipairs(colonies) do
    local status, was, is = colony:status(), before.colonies[colony.id], after.colonies[colony.id]
    add_tasks(todo, colony, parts.is_there(player, colony))
    body[i] = ui.column({
      key = colony.id,
      i > 1 and ui.divider({ label = colony.name }),
      happenings(colony, was, is),
      not status.under_attack and parts.raid_countdown(status),
      totals(colony, was, is),
    })
  end
  if after.cash > before.cash then
    local values = { count = after.cash - before.cash, most = pay.config.daily_cash }
    body[#body + 1] = ui.text(gm.t("away.cash", values), { style = "good" })
  end
  return body[1] and { title = colonies[1] and colonies[1].name, todo = todo, body = ui.column(body) }
end

gm.import("welcome").add("colony", { order = 10, snapshot = snapshot, report = report })

local NUMBER = gm.integer(0, nil, { optional = true })
local ARGS = { colony = gm.id({ optional = true }), after = NUMBER, last = NUMBER }

gm.screen("colony.away", { menu = false, args = ARGS }, function(player, args)
  local here = player:colony()
  for _, colony in ipairs(player:colonies()) do
    if colony.id == (args.colony or here and here.id) then
      local entries = log.news(colony, args.after or 0, args.last or math.huge)
      return ui.panel({ title = colony.name, icon = "book", log.list(entries) })
    end
  end
  return ui.panel({ title = gm.t("title"), ui.text(gm.t("nowhere"), { style = "muted" }) })
end)
