-- Milestones of the Dex. A badge is only for show, and is kept even if a mod's species make the Dex larger.
local gm = require("gristmill")
local ui = gm.ui
local on_change = require("changes")
local badges = {}

---@class Milestone
---@field id string
---@field icon Icon
---@field color string
---@field measure fun(dex: Dex): integer, integer # How far they are, and the goal.

---@param goal integer? # By default, all of them.
---@return fun(dex: Dex): integer, integer
local function cells(goal)
  return function(dex)
    return dex.cells_produced, goal or dex.cells
  end
end

---@param goal integer
---@return fun(dex: Dex): integer, integer
local function recipes(goal)
  return function(dex)
    return #dex.recipes, goal
  end
end

---@type Milestone[]
local MILESTONES = {
  { id = "pebble", icon = "star", color = "#9aa0a6", measure = cells(5) },
  { id = "alchemist", icon = "potion", color = "#4caf50", measure = recipes(1) },
  { id = "collector", icon = "gem", color = "#2f7be5", measure = cells(25) },
  { id = "curator", icon = "book", color = "#9b59b6", measure = cells(75) },
  { id = "sage", icon = "eye", color = "#16c0a8", measure = recipes(10) },
  { id = "archivist", icon = "medal", color = "#ff7a2f", measure = cells(150) },
  { id = "chungmaster", icon = "crown", color = "#f2b233", measure = cells() },
}

local earned = gm.store("badges") -- a player's id → a milestone's id → when they earned it

on_change(function(player, dex)
  local theirs = earned:get(player.id) or {}
  for _, milestone in ipairs(MILESTONES) do
    local progress, goal = milestone.measure(dex)
    if progress >= goal and not theirs[milestone.id] then
      theirs[milestone.id] = gm.now()
      earned:set(player.id, theirs)
      player:toast(gm.t("badges.earned", { badge = gm.t("badges." .. milestone.id) }), "good")
      gm.emit("dex.badge_earned", { player = player, badge = milestone.id })
    end
  end
end)

gm.on("player.deleted", function(event)
  earned:set(event.player.id, nil)
end)

gm.export(function(player)
  return { badges = earned:get(player.id) }
end)

---@param player Player
---@param dex Dex
---@return Widget
function badges.shelf(player, dex)
  local theirs, rows = earned:get(player.id) or {}, {}
  for i, milestone in ipairs(MILESTONES) do
    local progress, goal = milestone.measure(dex)
    local since, name = theirs[milestone.id], gm.t("badges." .. milestone.id)
    local task = gm.t("badges.needs." .. milestone.id, { count = goal })
    rows[i] = ui.row({
      key = milestone.id,
      align = "between",
      ui.badge(name, { icon = since and milestone.icon or "lock", color = since and milestone.color or "#d8cfc0" }),
      since and ui.text(gm.t("badges.since", { task = task, day = gm.date(since).iso }), { style = "good" })
        or ui.progress({ label = task, value = progress, max = goal }),
    })
  end
  return ui.list(rows)
end

return badges
