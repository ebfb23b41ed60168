-- The buildings of the first evening, by kind.
local c = require("colors")
local goods = require("goods")
local props = require("props")
local shapes = require("joinery")
local part, join, moving, smoke = shapes.part, shapes.join, shapes.moving, shapes.smoke
local fire, door, window, side_window = shapes.fire, shapes.door, shapes.window, shapes.side_window
local side_windows, placed, both, long_roof = shapes.side_windows, shapes.placed, shapes.both, shapes.long_roof

-- Four sails that turn about `hub`.
local function sails(hub)
  local parts = {}
  for quarter = 0, 3 do
    local degrees = 45 + 90 * quarter
    local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
    -- `out` runs along the arm from the hub, `across` at right angles to it.
    local function add(size, out, across, forward, color)
      local at = { hub[1] + out * cos - across * sin, hub[2] + out * sin + across * cos, hub[3] + forward }
      local piece = part("box", size, at, color, { 0, 0, degrees })
      piece.spin, piece.pivot = -28, hub
      parts[#parts + 1] = piece
    end
    add({ 1.85, 0.09, 0.08 }, 0.92, 0, 0, c.TIMBER)
    add({ 1.35, 0.5, 0.03 }, 1.13, 0.28, -0.01, c.LINEN)
    add({ 0.22, 0.5, 0.04 }, 1.5, 0.28, -0.01, c.CORAL)
    add({ 0.04, 0.54, 0.06 }, 0.46, 0.28, 0, c.BARK)
    add({ 0.04, 0.54, 0.06 }, 1.0, 0.28, 0, c.BARK)
    add({ 0.04, 0.54, 0.06 }, 1.8, 0.28, 0, c.BARK)
  end
  return parts
end

local mill = join(
  {
    part("cylinder", { 3.5, 0.03, 3.5 }, { 0, 0.01, 0.1 }, c.EARTH),
    part("cylinder", { 2.3, 0.5, 2.3 }, { 0, 0.25, 0 }, c.STONE),
    part("cylinder", { 2.05, 1.0, 2.05 }, { 0, 1.0, 0 }, c.PLASTER),
    part("cylinder", { 2.2, 0.12, 2.2 }, { 0, 1.5, 0 }, c.TIMBER),
    part("cylinder", { 1.7, 1.7, 1.7 }, { 0, 2.35, 0 }, c.PLASTER),
    part("cylinder", { 1.8, 0.12, 1.8 }, { 0, 3.18, 0 }, c.TIMBER),
    part("cone", { 2.0, 1.1, 2.0 }, { 0, 3.78, 0 }, c.CORAL),
    part("cylinder", { 0.05, 0.6, 0.05 }, { 0, 4.5, 0 }, c.TIMBER),
    part("prism", { 0.26, 0.45, 0.03 }, { 0.24, 4.66, 0 }, c.GOLD, { 0, 0, -90 }),
    -- The axle and its cap.
    part("cylinder", { 0.2, 0.7, 0.2 }, { 0, 3.1, 0.9 }, c.TIMBER, { 90, 0, 0 }),
    part("sphere", { 0.34, 0.34, 0.26 }, { 0, 3.1, 1.28 }, c.GOLD),
    -- The step, sacks of flour and a barrel.
    part("box", { 0.85, 0.14, 0.34 }, { 0, 0.07, 1.3 }, c.PALE_STONE),
    part("sphere", { 0.44, 0.5, 0.42 }, { -1.12, 0.22, 1.12 }, "#f7e6c0"),
    part("cone", { 0.2, 0.16, 0.2 }, { -1.12, 0.5, 1.12 }, "#f7e6c0", { 180, 0, 0 }),
    part("sphere", { 0.42, 0.34, 0.36 }, { -0.76, 0.16, 1.32 }, "#ecd5a4"),
    part("cylinder", { 0.42, 0.5, 0.42 }, { 1.15, 0.25, 1.15 }, c.BARK),
    part("cylinder", { 0.45, 0.06, 0.45 }, { 1.15, 0.36, 1.15 }, c.DARK_STONE),
    part("cylinder", { 0.34, 0.02, 0.34 }, { 1.15, 0.51, 1.15 }, c.SAPWOOD),
  },
  door(0, 0.14, 1.13, 0.56, 0.7),
  window(0, 2.0, 0.85, 0.3),
  side_windows(0, 2.3, 0, 1.7, 1.7, 0.3),
  side_windows(0, 1, 0, 2.05, 2.05, 0.3),
  sails({ 0, 3.1, 1.18 })
)

local house = join(
  {
    part("box", { 1.62, 0.2, 1.52 }, { 0, 0.1, 0 }, c.STONE),
    part("box", { 1.5, 0.9, 1.4 }, { 0, 0.65, 0 }, c.PLASTER),
    part("prism", { 1.5, 0.72, 1.4 }, { 0, 1.46, 0 }, c.PLASTER),
    -- The frame.
    part("box", { 0.1, 0.9, 0.1 }, { -0.72, 0.65, 0.67 }, c.TIMBER),
    part("box", { 0.1, 0.9, 0.1 }, { 0.72, 0.65, 0.67 }, c.TIMBER),
    part("box", { 1.54, 0.08, 1.44 }, { 0, 1.08, 0 }, c.TIMBER),
    -- The roof, in two courses a side, and the chimney.
    part("box", { 0.7, 0.1, 1.6 }, { -0.68, 1.21, -0.03 }, "#5b93dd", { 0, 0, 44 }),
    part("box", { 0.7, 0.1, 1.6 }, { 0.68, 1.21, -0.03 }, "#5b93dd", { 0, 0, -44 }),
    part("box", { 0.72, 0.12, 1.66 }, { -0.25, 1.67, -0.03 }, "#6fa9ee", { 0, 0, 44 }),
    part("box", { 0.72, 0.12, 1.66 }, { 0.25, 1.67, -0.03 }, "#6fa9ee", { 0, 0, -44 }),
    part("box", { 0.15, 0.15, 1.72 }, { 0, 1.92, -0.03 }, c.TIMBER, { 0, 0, 45 }),
    part("box", { 0.26, 0.7, 0.26 }, { 0.46, 1.75, -0.3 }, c.PALE_STONE),
    part("box", { 0.34, 0.08, 0.34 }, { 0.46, 2.12, -0.3 }, c.DARK_STONE),
    -- The attic window, the step and a window box.
    part("cylinder", { 0.34, 0.06, 0.34 }, { 0, 1.38, 0.7 }, c.TIMBER, { 90, 0, 0 }),
    part("cylinder", { 0.24, 0.08, 0.24 }, { 0, 1.38, 0.7 }, c.GLASS, { 90, 0, 0 }),
    part("box", { 0.52, 0.12, 0.22 }, { -0.3, 0.06, 0.86 }, c.PALE_STONE),
    part("box", { 0.46, 0.11, 0.15 }, { 0.32, 0.44, 0.79 }, c.BARK),
    part("sphere", { 0.14, 0.13, 0.14 }, { 0.18, 0.53, 0.8 }, "#ff8fb3"),
    part("sphere", { 0.14, 0.13, 0.14 }, { 0.32, 0.53, 0.8 }, c.PALE_LEAF),
    part("sphere", { 0.14, 0.13, 0.14 }, { 0.46, 0.53, 0.8 }, c.BERRY),
  },
  door(-0.3, 0.12, 0.73, 0.4, 0.56),
  window(0.32, 0.72, 0.7, 0.28),
  side_windows(0, 0.68, 0, 1.5, 1.4, 0.32),
  smoke({ 0.46, 2.2, -0.3 }, 0.34)
)

local tankard = {
  part("cylinder", { 0.36, 0.42, 0.3 }, { 0, 0.21, 0 }, c.GOLD),
  part("sphere", { 0.46, 0.26, 0.38 }, { 0, 0.45, 0 }, c.LINEN),
  part("box", { 0.16, 0.22, 0.07 }, { 0.24, 0.2, 0 }, "#e0a62c"),
}

local tavern = join(
  {
    part("box", { 2.4, 1.0, 1.7 }, { 0, 0.5, -0.35 }, c.PALE_STONE),
    part("box", { 2.6, 0.1, 1.9 }, { 0, 1.05, -0.35 }, c.TIMBER),
    part("box", { 2.5, 0.8, 1.8 }, { 0, 1.5, -0.35 }, c.PLASTER),
    part("prism", { 1.8, 0.85, 2.5 }, { 0, 2.32, -0.35 }, c.PLASTER, { 0, 90, 0 }),
    part("box", { 0.32, 0.9, 0.32 }, { -0.85, 2.7, -0.6 }, c.PALE_STONE),
    part("box", { 0.4, 0.08, 0.4 }, { -0.85, 3.17, -0.6 }, c.DARK_STONE),
    -- The gable over the door, which carries the sign.
    part("box", { 1.0, 0.95, 0.5 }, { 0, 1.58, 0.45 }, c.PLASTER),
    part("prism", { 1.0, 0.5, 1.0 }, { 0, 2.3, 0.2 }, c.PLASTER),
    part("cylinder", { 0.86, 0.06, 0.86 }, { 0, 1.7, 0.72 }, c.TIMBER, { 90, 0, 0 }),
    -- The terrace and its table.
    part("box", { 2.8, 0.06, 0.95 }, { 0, 0.03, 0.95 }, c.PLANK),
    part("cylinder", { 0.12, 0.34, 0.12 }, { 0.88, 0.2, 1.05 }, c.TIMBER),
    part("cylinder", { 0.62, 0.07, 0.62 }, { 0.88, 0.39, 1.05 }, c.CORAL),
    part("cylinder", { 0.22, 0.22, 0.22 }, { 0.44, 0.15, 1.22 }, c.BARK),
  },
  both(function(side)
    return join({
      part("box", { 0.1, 0.8, 0.1 }, { side * 1.22, 1.5, 0.53 }, c.TIMBER),
      part("box", { 0.9, 0.1, 1.2 }, { side * 0.3, 2.31, 0.2 }, "#bb8cf0", { 0, 0, -side * 45 }),
    }, window(side * 0.84, 1.42, 0.55, 0.28), window(side * 0.78, 0.6, 0.5, 0.3))
  end),
  long_roof({ 0, 1.82, -0.35 }, 2.75, 2.1, 0.98, "#9564d6", "#ab7be8"),
  door(0, 0.06, 0.52, 0.56, 0.6),
  side_windows(0, 1.48, -0.35, 2.5, 1.8, 0.34),
  side_windows(0, 0.58, -0.35, 2.4, 1.7, 0.34),
  smoke({ -0.85, 3.25, -0.6 }, 0.42),
  placed(tankard, 1, { -0.04, 1.44, 0.82 }),
  placed(tankard, 0.4, { 0.88, 0.42, 1.05 }),
  placed(props.barrel, 1, { -1.12, 0.06, 1.05 }),
  placed(props.barrel, 0.8, { -0.7, 0.06, 1.2 })
)

local camp = join(
  {
    part("cylinder", { 2.1, 0.03, 2.1 }, { 0, 0.01, 0 }, c.EARTH),
    -- The tent, with a stripe and a pennant.
    part("prism", { 1.3, 1.05, 1.1 }, { -0.28, 0.53, -0.35 }, "#ffb454"),
    part("prism", { 1.35, 1.09, 0.3 }, { -0.28, 0.545, -0.35 }, c.LINEN),
    part("prism", { 0.56, 0.72, 0.04 }, { -0.28, 0.36, 0.2 }, c.SHADE),
    part("cylinder", { 0.05, 0.6, 0.05 }, { -0.28, 1.25, 0.18 }, c.TIMBER),
    part("prism", { 0.2, 0.34, 0.03 }, { -0.09, 1.43, 0.18 }, c.LEAF, { 0, 0, -90 }),
    -- The fire.
    part("cylinder", { 0.52, 0.09, 0.52 }, { -0.5, 0.05, 0.62 }, c.DARK_STONE),
    part("box", { 0.4, 0.08, 0.08 }, { -0.5, 0.12, 0.62 }, c.SHADE, { 0, 40, 0 }),
    -- An axe in a stump.
    part("cylinder", { 0.36, 0.26, 0.36 }, { 0.2, 0.13, 0.66 }, c.BARK),
    part("cylinder", { 0.29, 0.03, 0.29 }, { 0.2, 0.27, 0.66 }, c.SAPWOOD),
    part("box", { 0.05, 0.5, 0.05 }, { 0.34, 0.5, 0.66 }, c.TIMBER, { 0, 0, -45 }),
    part("box", { 0.24, 0.16, 0.04 }, { 0.21, 0.33, 0.66 }, c.STEEL, { 0, 0, -45 }),
  },
  fire({ -0.5, 0.1, 0.62 }, 0.36),
  smoke({ -0.5, 0.6, 0.62 }, 0.26),
  placed(goods.wood, 0.68, { 0.66, 0, -0.35 }),
  placed(goods.stone, 0.5, { 0.68, 0, 0.4 })
)

-- A furrow that runs east to west, with `count` of `plant` along it.
local function furrow(z, from, count, plant)
  local length = count * 0.42
  local parts = { part("box", { length, 0.1, 0.34 }, { from + length / 2, 0.08, z }, "#96623f") }
  for index = 1, count do
    parts = join(parts, moving("sway", { 0, 0.1, 0 }, placed(plant, 1, { from + (index - 0.5) * 0.42, 0.1, z })))
  end
  return parts
end

local wheat = {
  part("cone", { 0.32, 0.42, 0.3 }, { 0, 0.2, 0 }, "#e8b83e", { 180, 0, 0 }),
  part("cone", { 0.32, 0.2, 0.3 }, { 0, 0.51, 0 }, "#ffdb63"),
}
local cabbage = { part("sphere", { 0.32, 0.28, 0.32 }, { 0, 0.12, 0 }, c.PALE_LEAF) }
local pumpkin = {
  part("sphere", { 0.35, 0.27, 0.33 }, { 0, 0.12, 0 }, c.FLAME),
  part("box", { 0.05, 0.1, 0.05 }, { 0, 0.28, 0 }, c.DARK_LEAF),
}

local farm = join(
  {
    part("box", { 2.85, 0.06, 2.85 }, { 0, 0.03, 0 }, "#bd8a5a"),
    -- The barn.
    part("box", { 1.0, 0.75, 0.9 }, { -0.85, 0.42, -0.9 }, "#e8584f"),
    part("prism", { 1.0, 0.48, 0.9 }, { -0.85, 1.03, -0.9 }, "#e8584f"),
    part("box", { 0.85, 0.09, 1.05 }, { -1.14, 1.04, -0.9 }, c.PLASTER, { 0, 0, 44 }),
    part("box", { 0.85, 0.09, 1.05 }, { -0.56, 1.04, -0.9 }, c.PLASTER, { 0, 0, -44 }),
    part("box", { 0.52, 0.56, 0.04 }, { -0.85, 0.34, -0.44 }, "#b83f3c"),
    part("box", { 0.72, 0.06, 0.06 }, { -0.85, 0.34, -0.43 }, c.LINEN, { 0, 0, 47 }),
    part("box", { 0.72, 0.06, 0.06 }, { -0.85, 0.34, -0.43 }, c.LINEN, { 0, 0, -47 }),
    -- The scarecrow.
    part("box", { 0.06, 0.7, 0.06 }, { 1.0, 0.35, 0.35 }, c.TIMBER),
    part("box", { 0.72, 0.1, 0.1 }, { 1.0, 0.76, 0.35 }, "#5b93dd"),
    part("cone", { 0.38, 0.5, 0.26 }, { 1.0, 0.68, 0.35 }, "#6fa9ee"),
    part("sphere", { 0.3, 0.28, 0.28 }, { 1.0, 0.98, 0.35 }, c.PLASTER),
    part("cone", { 0.52, 0.22, 0.52 }, { 1.0, 1.18, 0.31 }, c.GOLD, { -16, 0, 8 }),
  },
  furrow(-1.1, -0.25, 4, wheat),
  furrow(-0.6, -0.25, 4, wheat),
  furrow(0.05, -1.3, 5, cabbage),
  furrow(0.55, -1.3, 5, cabbage),
  furrow(1.08, -1.26, 6, pumpkin)
)

-- A circular saw that turns about `hub`. Three squares make its twelve teeth.
local function saw(hub)
  local parts = { part("cylinder", { 0.2, 0.1, 0.2 }, hub, c.CORAL, { 90, 0, 0 }) }
  for index = 1, 3 do
    parts[index + 1] = part("box", { 0.68, 0.68, 0.03 }, hub, c.STEEL, { 0, 0, index * 30 })
    parts[index + 1].spin = -160
  end
  return parts
end

local sawmill = join(
  {
    part("box", { 2.85, 0.1, 1.85 }, { 0, 0.05, 0 }, c.EARTH),
    part("box", { 2.3, 1.15, 0.8 }, { 0, 0.65, -0.48 }, "#c58a52"),
    part("prism", { 0.8, 0.45, 2.3 }, { 0, 1.44, -0.48 }, "#c58a52", { 0, 90, 0 }),
    part("box", { 2.34, 0.04, 0.84 }, { 0, 0.45, -0.48 }, c.BARK),
    part("box", { 2.34, 0.04, 0.84 }, { 0, 0.8, -0.48 }, c.BARK),
    part("box", { 1.1, 0.95, 0.06 }, { -0.1, 0.58, -0.07 }, c.SHADE),
    -- The bench, with a log on its way into the saw.
    part("box", { 1.9, 0.3, 0.44 }, { -0.35, 0.25, 0.55 }, c.TIMBER),
    part("cylinder", { 0.34, 0.95, 0.34 }, { -0.88, 0.56, 0.55 }, c.BARK, { 0, 0, 90 }),
    part("cylinder", { 0.25, 0.98, 0.25 }, { -0.88, 0.56, 0.55 }, c.SAPWOOD, { 0, 0, 90 }),
    part("cone", { 0.5, 0.2, 0.3 }, { 0.1, 0.18, 0.8 }, c.SAPWOOD),
  },
  long_roof({ 0, 1.16, -0.45 }, 2.6, 1.1, 0.56, "#27a594", "#3fc2ad"),
  window(0.8, 0.78, -0.07, 0.26),
  side_windows(0, 0.72, -0.48, 2.3, 0.8, 0.26),
  saw({ 0, 0.58, 0.55 }),
  smoke({ 0.1, 0.6, 0.75 }, 0.2, c.SAPWOOD),
  placed(goods.planks, 0.72, { 1.0, 0.1, 0.55 })
)

local bakery = join(
  {
    part("box", { 1.3, 1.25, 1.2 }, { -0.22, 0.62, -0.22 }, c.PLASTER),
    part("prism", { 1.2, 0.55, 1.3 }, { -0.22, 1.52, -0.22 }, c.PLASTER, { 0, 90, 0 }),
    -- The counter.
    part("box", { 0.95, 0.42, 0.05 }, { -0.22, 0.62, 0.38 }, c.GLASS),
    part("box", { 1.15, 0.34, 0.4 }, { -0.22, 0.17, 0.68 }, c.TIMBER),
    -- The oven.
    part("sphere", { 0.8, 1.3, 0.95 }, { 0.6, 0.15, 0.2 }, "#e08463"),
    part("cylinder", { 0.36, 0.2, 0.42 }, { 0.64, 0.24, 0.6 }, c.SHADE, { 90, 0, 0 }),
    part("cylinder", { 0.26, 1.2, 0.26 }, { 0.68, 1.2, 0.05 }, "#e08463"),
    part("cylinder", { 0.34, 0.08, 0.34 }, { 0.68, 1.8, 0.05 }, c.PALE_STONE),
  },
  fire({ 0.64, 0.07, 0.68 }, 0.22),
  smoke({ 0.68, 1.88, 0.05 }, 0.44),
  side_window(180, 0.6, -0.22, 0.72, -0.22, 0.34),
  side_window(270, 0.65, -0.22, 0.72, -0.22, 0.34),
  long_roof({ -0.22, 1.2, -0.22 }, 1.45, 1.35, 0.62, "#ef7fa6", "#ff9dbe"),
  props.awning({ -0.22, 0.96, 0.56 }, 1.3, 0.42, "#f2709c"),
  placed(goods.bread, 1, { -0.22, 1.86, -0.15 }),
  placed(goods.bread, 0.4, { -0.48, 0.34, 0.74 }),
  placed(goods.bread, 0.4, { 0.04, 0.34, 0.74 })
)

local watchtower = join(
  {
    part("cylinder", { 1.7, 0.35, 1.7 }, { 0, 0.17, 0 }, c.DARK_STONE),
    part("cylinder", { 1.3, 1.9, 1.3 }, { 0, 1.2, 0 }, c.STONE),
    part("box", { 1.55, 0.14, 1.55 }, { 0, 2.15, 0 }, c.TIMBER),
    part("box", { 1.45, 0.3, 1.45 }, { 0, 2.36, 0 }, c.PLANK),
    part("box", { 1.25, 0.02, 1.25 }, { 0, 2.52, 0 }, c.TIMBER),
    part("pyramid", { 1.6, 0.8, 1.6 }, { 0, 3.6, 0 }, "#5f74e0"),
    part("cylinder", { 0.05, 0.5, 0.05 }, { 0, 4.15, 0 }, c.TIMBER),
    -- The banner.
    part("box", { 0.46, 0.62, 0.04 }, { 0, 2.12, 0.8 }, c.CORAL),
    part("prism", { 0.46, 0.22, 0.04 }, { 0, 1.7, 0.8 }, c.CORAL, { 0, 0, 180 }),
    part("box", { 0.18, 0.18, 0.06 }, { 0, 2.08, 0.8 }, c.GOLD, { 0, 0, 45 }),
  },
  both(function(side)
    return {
      part("box", { 0.11, 0.75, 0.11 }, { side * 0.64, 2.85, 0.64 }, c.TIMBER),
      part("box", { 0.11, 0.75, 0.11 }, { side * 0.64, 2.85, -0.64 }, c.TIMBER),
      part("box", { 0.26, 0.14, 0.06 }, { side * 0.46, 1.1 + side * 0.2, 0.46 }, c.PALE_STONE, { 0, side * 45, 0 }),
    }
  end),
  -- The flag flies while there is a guard.
  moving("flicker", { 0, 4.24, 0 }, { part("prism", { 0.34, 0.62, 0.04 }, { 0.32, 4.24, 0 }, c.CORAL, { 0, 0, -90 }) }),
  side_windows(0, 1.4, 0, 1.3, 1.3, 0.18),
  door(0, 0.3, 0.66, 0.42, 0.45)
)

local smithy = join(
  {
    part("box", { 1.85, 0.08, 1.85 }, { 0, 0.04, 0 }, c.PALE_STONE),
    part("box", { 1.15, 1.05, 1.0 }, { -0.3, 0.55, -0.38 }, c.STONE),
    part("prism", { 1.0, 0.5, 1.15 }, { -0.3, 1.32, -0.38 }, c.STONE, { 0, 90, 0 }),
    -- The forge.
    part("box", { 0.72, 0.9, 0.9 }, { 0.55, 0.45, -0.15 }, c.DARK_STONE),
    part("pyramid", { 0.78, 0.8, 0.94 }, { 0.55, 1.3, -0.15 }, "#c9705a"),
    part("box", { 0.36, 1.1, 0.36 }, { 0.55, 1.6, -0.15 }, "#c9705a"),
    part("box", { 0.46, 0.1, 0.46 }, { 0.55, 2.15, -0.15 }, c.IRON),
    part("box", { 0.5, 0.42, 0.06 }, { 0.55, 0.52, 0.29 }, c.SHADE),
    -- The anvil, with a hot bar on it.
    part("cylinder", { 0.42, 0.22, 0.42 }, { -0.05, 0.18, 0.64 }, c.BARK),
    part("box", { 0.2, 0.16, 0.16 }, { -0.05, 0.36, 0.64 }, c.IRON),
    part("box", { 0.46, 0.15, 0.26 }, { -0.05, 0.5, 0.64 }, c.IRON),
    part("cone", { 0.15, 0.26, 0.22 }, { -0.41, 0.5, 0.64 }, c.IRON, { 0, 0, 90 }),
    part("box", { 0.26, 0.04, 0.07 }, { -0.03, 0.6, 0.64 }, c.FLAME, { 0, 20, 0 }),
    -- A sword by the door.
    part("box", { 0.09, 0.55, 0.03 }, { -0.78, 0.36, 0.5 }, c.STEEL),
    part("box", { 0.26, 0.06, 0.06 }, { -0.78, 0.65, 0.5 }, c.GOLD),
    part("box", { 0.06, 0.16, 0.06 }, { -0.78, 0.75, 0.5 }, c.TIMBER),
  },
  long_roof({ -0.32, 1.02, -0.38 }, 1.25, 1.2, 0.58, c.IRON, "#6f7694"),
  fire({ 0.55, 0.32, 0.32 }, 0.3),
  smoke({ 0.55, 2.25, -0.15 }, 0.46, c.PALE_STONE),
  moving("beat", { 0.42, 0.7, 0.64 }, {
    part("box", { 0.46, 0.05, 0.05 }, { 0.2, 0.72, 0.64 }, c.TIMBER),
    part("box", { 0.15, 0.2, 0.15 }, { -0.03, 0.72, 0.64 }, c.STEEL),
  }),
  side_window(180, 0.5, -0.3, 0.62, -0.38, 0.28),
  side_window(270, 0.575, -0.3, 0.62, -0.38, 0.28),
  door(-0.35, 0.08, 0.13, 0.42, 0.5),
  placed(props.barrel, 0.7, { 0.66, 0.08, 0.7 })
)

return {
  mill = mill,
  house = house,
  tavern = tavern,
  camp = camp,
  farm = farm,
  sawmill = sawmill,
  bakery = bakery,
  watchtower = watchtower,
  smithy = smithy,
  -- Only the build bar shows this. On the map the client joins roads up itself.
  road = {
    part("box", { 1, 0.08, 1 }, { 0, 0.04, 0 }, c.EARTH),
    part("cylinder", { 0.42, 0.08, 0.38 }, { -0.22, 0.1, -0.22 }, c.STONE),
    part("cylinder", { 0.34, 0.08, 0.36 }, { 0.24, 0.1, -0.18 }, c.PALE_STONE),
    part("cylinder", { 0.34, 0.08, 0.34 }, { -0.2, 0.1, 0.24 }, c.PALE_STONE),
    part("cylinder", { 0.42, 0.08, 0.38 }, { 0.22, 0.1, 0.25 }, c.DARK_STONE),
  },
}
