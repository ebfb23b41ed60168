-- Where everything stands, in tiles. It is the same in each instance. Rocks count from 0, and all else from 1.
local layout = {}

---@class Plot
---@field x integer
---@field y integer
---@field width integer
---@field height integer

local COLUMNS, COLUMN_WIDTH = 4, 11
-- stylua: ignore
local ROCK_SPOTS = {
  { 2, 11 }, { 5, 10 }, { 8, 11 }, { 1, 8 }, { 4, 7 }, { 8, 8 },
  { 2, 5 }, { 6, 4 }, { 9, 5 }, { 1, 2 }, { 4, 1 }, { 8, 2 },
}

layout.SIZE, layout.ZONES, layout.BASES, layout.PEDESTALS = 48, 4, 8, 12
layout.ROCKS = layout.ZONES * #ROCK_SPOTS
layout.RAILS_Y = 19
layout.GATE = { x = 22, y = 43, width = 4, height = 1 }
layout.BOULDER = { x = 24, y = 30.5 }

---@param zone integer
---@return Plot
function layout.zone(zone)
  return { x = 2 + (zone - 1) * COLUMN_WIDTH, y = 4, width = COLUMN_WIDTH, height = 13 }
end

---@param rock integer
---@return integer
function layout.zone_of(rock)
  return math.floor(rock / #ROCK_SPOTS) + 1
end

---@param rock integer
---@return Plot
function layout.rock(rock)
  local zone, spot = layout.zone(layout.zone_of(rock)), ROCK_SPOTS[rock % #ROCK_SPOTS + 1]
  return { x = zone.x + spot[1], y = zone.y + spot[2], width = 1, height = 1 }
end

---@param base integer
---@return Plot
function layout.base(base)
  return { x = 3 + (base - 1) % COLUMNS * COLUMN_WIDTH, y = base <= COLUMNS and 21 or 32, width = 9, height = 7 }
end

---Where a thief is home. The edge of a base would be one step from the next base's pedestals.
---@param base integer
---@return Plot
function layout.doormat(base)
  local plot = layout.base(base)
  return { x = plot.x + 3, y = plot.y + plot.height - 1, width = 3, height = 2 }
end

---@param base integer
---@param pedestal integer
---@return Plot
function layout.pedestal(base, pedestal)
  local plot, column, row = layout.base(base), (pedestal - 1) % COLUMNS, math.floor((pedestal - 1) / COLUMNS)
  return { x = plot.x + 1 + column * 2, y = plot.y + 1 + row * 2, width = 1, height = 1 }
end

---@param plot Plot
---@return Point
function layout.centre(plot)
  return { x = plot.x + plot.width / 2, y = plot.y + plot.height / 2 }
end

---@param plot Plot
---@param point Point
---@return boolean
function layout.covers(plot, point)
  return point.x >= plot.x and point.x < plot.x + plot.width and point.y >= plot.y and point.y < plot.y + plot.height
end

return layout
