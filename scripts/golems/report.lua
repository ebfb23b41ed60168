-- The golems' part of the welcome-back report: what they earned, what hatched and what was stolen.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local welcome = gm.import("welcome")

---@class MissedEvent
---@field what Text # The golem's name.
---@field golem? string # The uid of one that hatched.
---@field thief? string # The id of who stole it.

---@class GolemSnapshot
---@field total number # Cash that their golems have ever brought.
---@field stopped_at? number
---@field missed? MissedEvent[]

local store = gm.store("missed") -- for each player, "events" → MissedEvent[], since they were last in a room

---There are no more of these than they had eggs and pedestals.
---@param player Player
---@param event MissedEvent
local function note_if_away(player, event)
  if not player:room() then
    local missed = store:of(player):get("events") or {}
    missed[#missed + 1] = event
    store:of(player):set("events", missed)
  end
end

gm.on("breed.hatched", function(event)
  note_if_away(event.player, { what = pieces.name(event.golem), golem = event.golem.uid })
end)

gm.on("quarry.stolen", function(event)
  note_if_away(event.owner, { what = pieces.name(event.golem), thief = event.player.id })
end)

---@param event MissedEvent
---@return Text
local function loss(event)
  return gm.t("news.lost", { player = gm.player(event.thief) or gm.t("report.someone"), what = event.what })
end

-- The report's snapshot has been taken by this time. After a short absence, the spotlight shows what hatched.
gm.on("room.entered", function(event)
  local missed = store:of(event.player):get("events")
  if not missed then
    return
  end
  store:of(event.player):set("events", nil)
  for _, each in ipairs(welcome.is_reporting(event.player) and {} or missed) do
    if each.thief then
      event.player:toast(loss(each), "bad")
    end
  end
end)

---@param event MissedEvent
---@return Widget
local function line(event)
  if event.thief then
    return ui.text(loss(event), { style = "bad" })
  end
  return ui.row({
    align = "between",
    ui.text(gm.t("report.hatched", { what = event.what }), { style = "good" }),
    ui.button({
      label = gm.t("inspect.title"),
      style = "plain",
      screen = "golems.inspect",
      args = { golem = event.golem },
    }),
  })
end

---@param player Player
---@param absence Absence
---@return WelcomeSection?
local function report(player, absence)
  local before, after, lines = absence.before, absence.after, {} ---@type GolemSnapshot?, GolemSnapshot?, Widget[]
  if before and after and after.total > before.total then
    local keeper, has_stopped = player:keeper(), (after.stopped_at or 0) >= absence.from
    lines[1] = ui.text(gm.t("report.earned", { amount = pieces.number(after.total - before.total) }))
    lines[2] = pieces.note(gm.t(has_stopped and "report.stopped" or "report.terms", {
      share = pieces.number(keeper.away_share * 100),
      hours = pieces.number(keeper.away_for / 3600),
    }))
  end
  for _, event in ipairs(after and after.missed or {}) do
    lines[#lines + 1] = line(event)
  end
  return lines[1] and { title = gm.t("collection.title"), body = ui.column(lines) }
end

welcome.add("golems", {
  order = 20,
  snapshot = function(player)
    local earnings = player:golem_earnings()
    return { total = earnings.total, stopped_at = earnings.stopped_at, missed = store:of(player):get("events") }
  end,
  report = report,
})
