-- What grows and lies about the map, by kind. A map has hundreds of nodes, so these keep to a few parts each.
local c = require("colors")
local shapes = require("joinery")
local part, join = shapes.part, shapes.join

-- Berries all round a bush, since the client turns each node a different way.
local function berries(count)
  local parts = {}
  for index = 1, count do
    local around, up = index * 2.4, math.rad(8 + 64 * index / count)
    local out = 0.43 * math.cos(up)
    local at = { out * math.cos(around), 0.28 + 0.35 * math.sin(up), out * math.sin(around) }
    parts[index] = part("sphere", { 0.16, 0.16, 0.16 }, at, c.BERRY)
  end
  return parts
end

return {
  tree = {
    part("cylinder", { 0.24, 0.8, 0.24 }, { 0, 0.4, 0 }, c.BARK),
    part("sphere", { 1.15, 1.0, 1.15 }, { 0, 1.15, 0 }, c.LEAF),
    part("sphere", { 0.74, 0.68, 0.74 }, { 0.14, 1.64, 0.08 }, c.PALE_LEAF),
    part("sphere", { 0.64, 0.56, 0.64 }, { -0.38, 0.9, 0.2 }, c.DARK_LEAF),
  },
  ["tree.spent"] = {
    part("cone", { 0.52, 0.3, 0.52 }, { 0, 0.15, 0 }, c.TIMBER),
    part("cylinder", { 0.32, 0.28, 0.32 }, { 0, 0.14, 0 }, c.BARK),
    part("cylinder", { 0.25, 0.04, 0.25 }, { 0, 0.29, 0 }, c.SAPWOOD),
  },
  rock = {
    part("sphere", { 0.86, 0.9, 0.72 }, { -0.05, 0.2, -0.04 }, c.STONE, { 14, 20, 18 }),
    part("sphere", { 0.52, 0.46, 0.42 }, { 0.28, 0.1, 0.22 }, c.PALE_STONE, { 24, 35, 18 }),
    part("sphere", { 0.25, 0.22, 0.24 }, { -0.3, 0.06, 0.36 }, c.DARK_STONE),
  },
  ["rock.spent"] = {
    part("sphere", { 0.25, 0.18, 0.22 }, { -0.16, 0.04, -0.08 }, c.STONE),
    part("sphere", { 0.2, 0.14, 0.18 }, { 0.2, 0.03, 0.02 }, c.DARK_STONE),
    part("sphere", { 0.15, 0.12, 0.15 }, { -0.02, 0.03, 0.22 }, c.PALE_STONE),
  },
  bush = join({ part("sphere", { 0.88, 0.72, 0.88 }, { 0, 0.28, 0 }, c.DARK_LEAF) }, berries(9)),
  ["bush.spent"] = { part("sphere", { 0.66, 0.48, 0.66 }, { 0, 0.17, 0 }, "#86ad62") },
  vein = {
    part("sphere", { 0.92, 1.0, 0.8 }, { 0, 0.22, 0 }, "#6b6480", { 10, 20, 14 }),
    part("pyramid", { 0.3, 0.6, 0.3 }, { 0.1, 0.82, 0.04 }, c.FLAME, { 8, 20, -14 }),
    part("pyramid", { 0.24, 0.46, 0.24 }, { -0.3, 0.6, 0.16 }, c.RUST, { 20, 0, 34 }),
    part("pyramid", { 0.22, 0.42, 0.22 }, { 0.16, 0.5, -0.36 }, c.RUST, { -44, 0, -14 }),
    part("pyramid", { 0.2, 0.36, 0.2 }, { 0.4, 0.34, 0.24 }, c.FLAME, { 30, 0, -50 }),
  },
  ["vein.spent"] = {
    part("sphere", { 0.7, 0.3, 0.6 }, { 0, 0.04, 0 }, "#6b6480"),
    part("sphere", { 0.16, 0.14, 0.16 }, { 0.3, 0.04, 0.28 }, c.RUST),
  },
}
