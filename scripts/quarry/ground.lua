-- The quarry's tiles and sky. Only the doormats affect play.
local layout = require("layout")
local settings = require("settings")

local FLOOR = "#fedcb3"

---@param from string
---@param to string
---@param share number
---@return string
local function blend(from, to, share)
  local mixed = "#"
  for at = 2, 6, 2 do
    local first, second = tonumber(from:sub(at, at + 1), 16), tonumber(to:sub(at, at + 1), 16)
    mixed = mixed .. ("%02x"):format(math.floor(first + (second - first) * share + 0.5))
  end
  return mixed
end

local rows, toadstools, crystals, doormats = {}, {}, {}, {}
local tiles = {
  ["."] = { material = "dirt", color = FLOOR, figures = toadstools, scatter = 0.05 },
  ["="] = { material = "dirt", color = FLOOR, figure = { look = "quarry.rails" } },
  B = { material = "tile", color = "#f8f0fd", reserved = true },
  G = { material = "dirt", color = FLOOR, reserved = true },
  S = { material = "dirt", color = FLOOR, spawn = true },
}

---@param plot Plot
---@param tile string
local function lay(plot, tile)
  for y = plot.y + 1, plot.y + plot.height do
    rows[y] = rows[y]:sub(1, plot.x) .. tile:rep(plot.width) .. rows[y]:sub(plot.x + plot.width + 1)
  end
end

for y = 1, layout.SIZE do
  rows[y] = ("."):rep(layout.SIZE)
end
for zone, row in ipairs(settings.zones) do
  tiles[tostring(zone)] = { material = "dirt", color = blend(FLOOR, row.color, 0.62), reserved = true }
  toadstools[zone] = { look = "quarry.toadstools", accent = row.color }
  crystals[zone] = { look = "quarry.crystals", accent = row.color }
  lay(layout.zone(zone), tostring(zone))
end
for base = 1, layout.BASES do
  doormats["doormat" .. base] = layout.doormat(base)
  lay(layout.doormat(base), "G")
  lay(layout.base(base), "B")
end
lay({ x = 0, y = layout.RAILS_Y, width = layout.SIZE, height = 1 }, "=")
lay(layout.GATE, "G")
lay({ x = layout.GATE.x + 2, y = layout.GATE.y - 2, width = 1, height = 1 }, "S")

return {
  map = rows,
  tiles = tiles,
  zones = doormats,
  sky = {
    daylight = true,
    ground = "#92da68",
    cliffs = "#e58c78",
    sound = "drip",
    ground_figures = { { look = "node.tree" } },
    cliff_figures = crystals,
  },
}
