-- Odds and ends that stand about several buildings.
local c = require("colors")
local shapes = require("joinery")
local part = shapes.part

local barrel = {
  part("cylinder", { 0.42, 0.5, 0.42 }, { 0, 0.25, 0 }, c.BARK),
  part("cylinder", { 0.45, 0.06, 0.45 }, { 0, 0.36, 0 }, c.DARK_STONE),
  part("cylinder", { 0.34, 0.02, 0.34 }, { 0, 0.51, 0 }, c.SAPWOOD),
}

local crate = {
  part("box", { 0.44, 0.4, 0.44 }, { 0, 0.2, 0 }, c.PLANK),
  part("box", { 0.47, 0.07, 0.47 }, { 0, 0.2, 0 }, c.BARK),
}

-- It faces east.
local sheep = {
  part("sphere", { 0.62, 0.46, 0.46 }, { 0, 0.34, 0 }, c.LINEN),
  part("sphere", { 0.25, 0.25, 0.22 }, { 0.33, 0.44, 0.04 }, "#57506b"),
  part("box", { 0.07, 0.05, 0.36 }, { 0.3, 0.5, 0.04 }, "#57506b"),
  part("box", { 0.07, 0.18, 0.26 }, { -0.15, 0.09, 0 }, "#57506b"),
  part("box", { 0.07, 0.18, 0.26 }, { 0.15, 0.09, 0 }, "#57506b"),
}

---A striped awning that slopes down to the south.
---@param at number[]
---@param width number
---@param depth number
---@param color string
---@return Part[]
local function awning(at, width, depth, color)
  local parts = {}
  for index = 1, 5 do
    local stripe = { at[1] + (index - 3) * width / 5, at[2], at[3] }
    parts[index] = part("box", { width / 5, 0.05, depth }, stripe, index % 2 == 1 and color or c.LINEN, { 24, 0, 0 })
  end
  return parts
end

return { barrel = barrel, crate = crate, sheep = sheep, awning = awning }
