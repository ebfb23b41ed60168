-- Shapes that take their figure's accent. Rocks, pedestals and the gate are in scripts/golems, with the golems' own.
local gm = require("gristmill")
local layout = require("layout")

local STONE, DARK = "#b3b2d6", "#8f8cba"

---@param shape string
---@param size number[]
---@param at number[]
---@param color? string
---@param turn? number[]
---@return Part
local function part(shape, size, at, color, turn)
  return { shape = shape, size = size, at = at, color = color or "#ffffff", accent = not color or nil, turn = turn }
end

local plot, mat = layout.base(1), layout.doormat(1)

---@param thickness number
---@param height number
---@return Part[]
local function rim(thickness, height)
  local parts = {}
  for side = -1, 1, 2 do
    parts[#parts + 1] = part("box", { plot.width, height, thickness }, { 0, height / 2, side * plot.height / 2 })
    parts[#parts + 1] = part("box", { thickness, height, plot.height }, { side * plot.width / 2, height / 2, 0 })
  end
  return parts
end

local kerb = rim(0.22, 0.04)
kerb[#kerb + 1] = part(
  "box",
  { mat.width, 0.04, mat.height },
  { 0, 0.02, layout.centre(mat).y - layout.centre(plot).y }
)
for x = -1, 1, 2 do
  for z = -1, 1, 2 do
    kerb[#kerb + 1] = part("cylinder", { 0.4, 0.6, 0.4 }, { x * plot.width / 2, 0.3, z * plot.height / 2 })
  end
end
gm.look("quarry.kerb", kerb)
gm.look("quarry.ward", rim(0.06, 0.9))

---Adds parts at even steps round the middle.
---@param parts Part[]
---@param count integer
---@param make fun(x: number, z: number, degrees: number): Part
---@return Part[]
local function with_ring(parts, count, make)
  for i = 1, count do
    local degrees = i * 360 / count - 180
    parts[#parts + 1] = make(math.sin(math.rad(degrees)), math.cos(math.rad(degrees)), degrees)
  end
  return parts
end

gm.look(
  "quarry.weak_spot",
  with_ring({ part("cylinder", { 0.3, 0.05, 0.3 }, { 0, 0.03, 0 }) }, 10, function(x, z, degrees)
    return part("box", { 0.22, 0.05, 0.1 }, { x * 0.42, 0.03, z * 0.42 }, nil, { 0, degrees, 0 })
  end)
)

local mound =
  { part("sphere", { 1.5, 0.6, 1.5 }, { 0, 0.05, 0 }, DARK), part("pyramid", { 0.6, 1.7, 0.6 }, { 0, 1, 0 }) }
gm.look(
  "quarry.vein",
  with_ring(mound, 6, function(x, z, degrees)
    return part("pyramid", { 0.4, 1, 0.4 }, { x * 0.5, 0.55, z * 0.5 }, nil, { z * 25, degrees, -x * 25 })
  end)
)

local lump =
  { part("sphere", { 2.2, 2.1, 2.1 }, { 0, 0.85, 0 }, STONE), part("pyramid", { 0.6, 0.9, 0.6 }, { 0.2, 2.1, 0 }) }
with_ring(lump, 5, function(x, z)
  return part("sphere", { 0.8, 0.6, 0.8 }, { x * 0.95, 0.15, z * 0.95 }, DARK)
end)
gm.look(
  "quarry.boulder",
  with_ring(lump, 7, function(x, z)
    return part("pyramid", { 0.4, 0.7, 0.4 }, { x * 0.95, 1.4, z * 0.95 }, nil, { z * 50, 0, -x * 50 })
  end)
)
