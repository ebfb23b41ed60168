-- What the Mill stores, by resource. Each is about a tile across, and buildings show them smaller.
local c = require("colors")
local shapes = require("joinery")
local part, join = shapes.part, shapes.join

-- A log that lies along z.
local function log(x, y)
  return {
    part("cylinder", { 0.4, 0.9, 0.4 }, { x, y, 0 }, c.BARK, { 90, 0, 0 }),
    part("cylinder", { 0.3, 0.92, 0.3 }, { x, y, 0 }, c.SAPWOOD, { 90, 0, 0 }),
    part("cylinder", { 0.12, 0.94, 0.12 }, { x, y, 0 }, "#dcae6e", { 90, 0, 0 }),
  }
end

local woodpile = join(log(-0.21, 0.2), log(0.21, 0.2), log(0, 0.56))

local stones = {
  part("sphere", { 0.85, 0.75, 0.7 }, { -0.05, 0.35, -0.1 }, c.STONE, { 14, 20, 18 }),
  part("sphere", { 0.48, 0.4, 0.44 }, { 0.36, 0.17, 0.22 }, c.DARK_STONE, { 14, 60, 12 }),
  part("sphere", { 0.25, 0.22, 0.25 }, { -0.22, 0.08, 0.4 }, c.PALE_STONE),
}

local planks = {
  part("box", { 1.1, 0.12, 0.3 }, { 0, 0.06, -0.17 }, "#cf9a5a"),
  part("box", { 1.1, 0.12, 0.3 }, { 0.05, 0.06, 0.17 }, c.PLANK),
  part("box", { 1.1, 0.12, 0.3 }, { -0.04, 0.2, 0.05 }, c.SAPWOOD, { 0, 10, 0 }),
  part("box", { 1.1, 0.12, 0.3 }, { 0, 0.34, -0.02 }, c.PLANK, { 0, -16, 0 }),
}

local loaf = {
  part("sphere", { 1.05, 0.56, 0.62 }, { 0, 0.26, 0 }, c.CRUST),
  part("sphere", { 0.12, 0.2, 0.44 }, { -0.24, 0.41, 0.03 }, c.PLASTER, { 8, -20, 0 }),
  part("sphere", { 0.12, 0.2, 0.48 }, { 0, 0.46, 0.03 }, c.PLASTER, { 8, -20, 0 }),
  part("sphere", { 0.12, 0.2, 0.44 }, { 0.24, 0.41, 0.03 }, c.PLASTER, { 8, -20, 0 }),
}

local function bars(color, shine)
  local parts = {}
  for _, at in ipairs({ { -0.21, 0.1 }, { 0.21, 0.1 }, { 0, 0.32 } }) do
    parts[#parts + 1] = part("box", { 0.36, 0.2, 0.86 }, { at[1], at[2], 0 }, color)
    parts[#parts + 1] = part("box", { 0.24, 0.04, 0.72 }, { at[1], at[2] + 0.11, 0 }, shine)
  end
  return parts
end

local function bolt(y, z, color)
  return {
    part("cylinder", { 0.4, 0.95, 0.4 }, { 0, y, z }, color, { 0, 0, 90 }),
    part("cylinder", { 0.42, 0.14, 0.42 }, { 0.2, y, z }, c.LINEN, { 0, 0, 90 }),
    part("cylinder", { 0.12, 1.05, 0.12 }, { 0, y, z }, c.SAPWOOD, { 0, 0, 90 }),
  }
end

return {
  wood = woodpile,
  stone = stones,
  planks = planks,
  bread = loaf,
  food = {
    part("sphere", { 0.5, 0.5, 0.5 }, { -0.24, 0.25, 0.14 }, c.BERRY),
    part("sphere", { 0.5, 0.5, 0.5 }, { 0.26, 0.25, 0.06 }, "#d93560"),
    part("sphere", { 0.5, 0.5, 0.5 }, { 0, 0.6, 0 }, "#ff6685"),
    part("sphere", { 0.46, 0.12, 0.26 }, { 0.2, 0.92, 0 }, c.LEAF, { 20, 0, 28 }),
    part("sphere", { 0.36, 0.1, 0.22 }, { -0.16, 0.9, 0.04 }, c.PALE_LEAF, { 20, 0, -30 }),
  },
  ore = {
    part("sphere", { 0.85, 0.72, 0.7 }, { -0.05, 0.34, -0.08 }, "#6b6480", { 14, 20, 18 }),
    part("sphere", { 0.44, 0.38, 0.42 }, { 0.36, 0.17, 0.24 }, c.RUST),
    part("box", { 0.26, 0.26, 0.26 }, { -0.14, 0.5, 0.2 }, c.FLAME, { 30, 30, 20 }),
    part("box", { 0.2, 0.2, 0.2 }, { 0.2, 0.62, -0.04 }, c.RUST, { 10, 50, 40 }),
    part("box", { 0.16, 0.16, 0.16 }, { -0.36, 0.22, 0.2 }, c.FLAME, { 40, 10, 20 }),
  },
  iron = bars("#7683a8", "#b9c4de"),
  tools = {
    part("box", { 0.1, 1.0, 0.1 }, { 0, 0.45, 0.05 }, c.BARK, { 0, 0, 35 }),
    part("box", { 0.46, 0.24, 0.22 }, { -0.26, 0.82, 0.05 }, c.IRON, { 0, 0, 35 }),
    part("box", { 0.1, 1.0, 0.1 }, { 0, 0.45, -0.06 }, c.PLANK, { 0, 0, -35 }),
    part("prism", { 0.4, 0.42, 0.1 }, { 0.34, 0.72, -0.06 }, c.STEEL, { 0, 0, 55 }),
  },
  wool = {
    part("sphere", { 0.72, 0.62, 0.66 }, { 0, 0.46, 0 }, c.LINEN),
    part("sphere", { 0.5, 0.46, 0.5 }, { -0.3, 0.23, 0.12 }, "#f2e6d8"),
    part("sphere", { 0.5, 0.46, 0.5 }, { 0.3, 0.23, 0.1 }, "#f7efe2"),
    part("cylinder", { 0.66, 0.09, 0.7 }, { 0, 0.45, 0 }, "#f2709c", { 0, 0, 90 }),
  },
  cloth = join(bolt(0.2, -0.2, "#ab7be8"), bolt(0.2, 0.2, c.CLOTH), bolt(0.54, 0, "#f2709c")),
  coats = {
    part("cone", { 0.8, 1.0, 0.46 }, { 0, 0.55, 0 }, "#d9483f"),
    part("box", { 0.2, 0.56, 0.2 }, { -0.32, 0.56, 0 }, "#d9483f", { 0, 0, -34 }),
    part("box", { 0.2, 0.56, 0.2 }, { 0.32, 0.56, 0 }, "#d9483f", { 0, 0, 34 }),
    part("sphere", { 0.52, 0.34, 0.38 }, { 0, 0.94, 0 }, c.LINEN),
    part("cylinder", { 0.84, 0.12, 0.5 }, { 0, 0.06, 0 }, c.LINEN),
    part("sphere", { 0.09, 0.09, 0.09 }, { 0, 0.56, 0.14 }, c.GOLD),
    part("sphere", { 0.09, 0.09, 0.09 }, { 0, 0.34, 0.18 }, c.GOLD),
  },
  -- Bars, so that nobody takes it for a player's coins.
  gold = bars("#f0b42e", "#ffe27a"),
}
