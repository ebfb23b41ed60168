-- Who comes in the next raid, and the state of the walls.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")

local KNOWN_GOBLINS = { grunt = true, runner = true, brute = true, archer = true, wrecker = true, chief = true }

---@param band table<string, integer>
---@return Widget
local function band_list(band)
  local rows = {}
  for i, kind in ipairs(parts.sorted_keys(band)) do
    local is_known = KNOWN_GOBLINS[kind]
    rows[i] = ui.item({
      key = kind,
      figure = { look = "goblin." .. kind },
      count = band[kind],
      label = gm.t(is_known and "goblins." .. kind or "goblins.other"),
      caption = is_known and gm.t("goblins." .. kind .. "_about") or nil,
    })
  end
  return ui.list(rows)
end

---@param status ColonyStatus
---@return Widget
local function walls(status)
  if not status.broken_wall then
    return ui.text(gm.t(status.walls > 0 and "defence.walls" or "defence.no_walls", { count = status.walls }))
  end
  return ui.row({
    align = "between",
    ui.text(gm.t("defence.broken", { count = status.broken_walls }), { style = "bad" }),
    parts.amounts(status.wall_repair_cost),
    ui.button({
      label = gm.t("building.repair"),
      icon = "wrench",
      command = "colony.repair",
      args = status.broken_wall,
      done = gm.t("building.repaired"),
    }),
  })
end

parts.screen("colony.defence", { menu = false }, function(_, colony)
  local status = colony:status()
  return ui.panel({
    title = gm.t("defence.title"),
    icon = "shield",
    parts.raid_countdown(status),
    walls(status),
    band_list(status.band),
  })
end)
