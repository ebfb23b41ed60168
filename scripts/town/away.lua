-- "While you were away": the difference between the colony as a player left it and as they find it.
local gm = require("gristmill")
local ui = gm.ui
local log = require("log")
local parts = require("parts")

local LEAST_SECONDS = 1800
local COUNTS = { "xp", "orders", "winters", "raids_won", "raids_lost", "recruited", "departed" }

local seen = gm.store("seen") -- for each player: colony → Snapshot
local reports = gm.store("reports") -- for each player: colony → { from = Snapshot, to = Snapshot }

---@class Snapshot
---@field time number
---@field entry integer # The log's latest.
---@field counts table<string, integer>
---@field made table<string, integer>

---@param colony Colony
---@return Snapshot
local function snapshot(colony)
  local status = colony:status()
  local taken = { time = status.time, entry = log.last_number(colony), counts = {}, made = {} }
  for _, name in ipairs(COUNTS) do
    taken.counts[name] = status[name]
  end
  for _, row in ipairs(colony:production().resources) do
    taken.made[row.id] = row.total
  end
  return taken
end

gm.on("room.left", function(event)
  local colony = gm.colony(event.room.id)
  if colony then
    seen:of(event.player):set(colony.id, snapshot(colony))
  end
end)

-- It is noted on the way in too, since a crash has no way out.
gm.on("room.entered", function(event)
  local colony = gm.colony(event.room.id)
  if not colony then
    return
  end
  local from, to = seen:of(event.player):get(colony.id), snapshot(colony)
  seen:of(event.player):set(colony.id, to)
  if from and to.time - from.time >= LEAST_SECONDS then
    reports:of(event.player):set(colony.id, { from = from, to = to })
  end
end)

parts.screen("colony.away", { menu = false }, function(player, colony)
  local report = reports:of(player):get(colony.id)
  if not report then
    return nil
  end
  local from, to, badges, made = report.from, report.to, {}, {}
  for _, name in ipairs(COUNTS) do
    local count = to.counts[name] - from.counts[name]
    local is_bad = name == "raids_lost" or name == "departed"
    badges[#badges + 1] = count > 0
        and ui.badge(gm.t("away." .. name, { count = count }), { color = is_bad and "#e5533d" or "#4fb45c" })
      or nil
  end
  for id, total in pairs(to.made) do
    made[id] = total > (from.made[id] or 0) and total - (from.made[id] or 0) or nil
  end
  return ui.panel({
    title = gm.t("away.title"),
    icon = "sun",
    ui.text(gm.t("away.lasted", { span = parts.span(to.time - from.time), name = colony.name })),
    ui.row(badges),
    next(made) and ui.divider({ label = gm.t("away.made") }),
    parts.amounts(made),
    log.list(log.read(colony, from.entry)),
  })
end)
