-- The workplaces of a grown town, by kind. Each has one thing that moves, since each such thing is a draw call.
local c = require("colors")
local goods = require("goods")
local props = require("props")
local shapes = require("joinery")
local part, join, both, placed = shapes.part, shapes.join, shapes.both, shapes.placed
local moving, smoke, fire, wheel = shapes.moving, shapes.smoke, shapes.fire, shapes.wheel
local door, window, side_windows, long_roof = shapes.door, shapes.window, shapes.side_windows, shapes.long_roof

local ice_hut = join(
  {
    part("cylinder", { 1.98, 0.06, 1.98 }, { 0, 0.03, 0 }, c.PALE_STONE),
    part("cylinder", { 1.8, 0.08, 1.8 }, { 0, 0.04, 0 }, c.WATER),
    -- The hut, on its runners.
    part("box", { 1.1, 0.08, 1.0 }, { -0.28, 0.13, -0.3 }, c.PLANK),
    part("box", { 0.85, 0.75, 0.8 }, { -0.3, 0.54, -0.35 }, "#e8584f"),
    part("prism", { 0.85, 0.42, 0.8 }, { -0.3, 1.12, -0.35 }, "#e8584f"),
    part("cylinder", { 0.13, 0.5, 0.13 }, { -0.08, 1.36, -0.5 }, c.IRON),
    -- The hole, the pail and the fish over the door.
    part("cylinder", { 0.62, 0.1, 0.62 }, { 0.2, 0.06, 0.52 }, c.ICE),
    part("cylinder", { 0.42, 0.12, 0.42 }, { 0.2, 0.06, 0.52 }, "#3f7fc9"),
    part("cylinder", { 0.26, 0.24, 0.26 }, { -0.42, 0.2, 0.52 }, c.IRON),
    part("prism", { 0.2, 0.22, 0.04 }, { -0.42, 0.4, 0.52 }, c.FLAME, { 0, 0, 180 }),
    part("sphere", { 0.32, 0.16, 0.06 }, { -0.33, 1.04, 0.07 }, c.GOLD),
    part("prism", { 0.16, 0.14, 0.05 }, { -0.14, 1.04, 0.07 }, c.GOLD, { 0, 0, 90 }),
    part("box", { 0.1, 0.3, 0.1 }, { 0.72, 0.2, 0.52 }, c.TIMBER),
  },
  both(function(side)
    return { part("box", { 0.72, 0.1, 0.98 }, { -0.3 + side * 0.24, 1.14, -0.35 }, "#8fd3f0", { 0, 0, -side * 44 }) }
  end),
  moving("beat", { 0.72, 0.35, 0.52 }, {
    part("box", { 0.72, 0.04, 0.04 }, { 0.46, 0.6, 0.52 }, c.BARK, { 0, 0, -44 }),
    part("box", { 0.015, 0.7, 0.015 }, { 0.2, 0.5, 0.52 }, c.LINEN),
    part("sphere", { 0.14, 0.25, 0.08 }, { 0.2, 0.1, 0.52 }, c.FLAME),
  }),
  door(-0.3, 0.17, 0.05, 0.34, 0.42),
  side_windows(-0.3, 0.6, -0.35, 0.85, 0.8, 0.2),
  smoke({ -0.08, 1.66, -0.5 }, 0.26)
)

---A rail fence round a rectangle.
local function fence(width, depth)
  return both(function(side)
    local parts = {
      part("box", { width, 0.07, 0.05 }, { 0, 0.34, side * depth / 2 }, c.PLASTER),
      part("box", { width, 0.07, 0.05 }, { 0, 0.18, side * depth / 2 }, c.PLASTER),
      part("box", { 0.05, 0.07, depth }, { side * width / 2, 0.34, 0 }, c.PLASTER),
      part("box", { 0.05, 0.07, depth }, { side * width / 2, 0.18, 0 }, c.PLASTER),
      part("box", { 0.11, 0.46, 0.11 }, { side * width / 2, 0.23, 0 }, c.TIMBER),
    }
    for index = 0, 4 do
      parts[#parts + 1] = part(
        "box",
        { 0.11, 0.46, 0.11 },
        { (index / 4 - 0.5) * width, 0.23, side * depth / 2 },
        c.TIMBER
      )
    end
    return parts
  end)
end

local pasture = join(
  {
    part("box", { 3.8, 0.05, 2.8 }, { 0, 0.02, 0 }, "#5fbf5a"),
    -- The shed, the hay and the trough.
    part("box", { 1.2, 0.8, 0.8 }, { -1.12, 0.42, -0.85 }, c.PLANK),
    part("prism", { 0.8, 0.42, 1.2 }, { -1.12, 1.03, -0.85 }, c.PLANK, { 0, 90, 0 }),
    part("box", { 0.66, 0.56, 0.05 }, { -1.12, 0.32, -0.44 }, c.SHADE),
    part("sphere", { 0.7, 1.0, 0.7 }, { 0.1, 0.18, -0.95 }, c.STRAW),
    part("box", { 0.8, 0.2, 0.3 }, { 1.25, 0.13, -1.05 }, c.TIMBER),
    part("box", { 0.7, 0.04, 0.2 }, { 1.25, 0.23, -1.05 }, c.WATER),
  },
  long_roof({ -1.12, 0.8, -0.85 }, 1.4, 1.05, 0.5, "#e0b04a", c.STRAW),
  fence(3.75, 2.75),
  placed(goods.wool, 0.45, { -1.5, 0.04, -0.1 }),
  moving(
    "sway",
    { 0, 0, 0 },
    join(
      placed(props.sheep, 1.1, { -0.75, 0.04, 0.65 }),
      placed(props.sheep, 1.15, { 0.25, 0.04, 0 }),
      placed(props.sheep, 1.1, { 1.15, 0.04, 0.7 }),
      placed(props.sheep, 0.7, { 0.25, 0.04, 0.9 }),
      placed(props.sheep, 0.95, { 1.2, 0.04, -0.35 })
    )
  )
)

local weaver = join(
  {
    part("box", { 1.85, 0.07, 1.85 }, { 0, 0.035, 0 }, c.PLANK),
    part("box", { 1.55, 1.15, 1.0 }, { 0, 0.62, -0.38 }, c.PLASTER),
    part("prism", { 1.0, 0.55, 1.55 }, { 0, 1.47, -0.38 }, c.PLASTER, { 0, 90, 0 }),
    -- Cloth on the line, and the spinning wheel's stand.
    part("box", { 0.9, 0.05, 0.05 }, { -0.42, 0.86, 0.72 }, c.TIMBER),
    part("box", { 0.06, 0.86, 0.06 }, { -0.85, 0.47, 0.72 }, c.TIMBER),
    part("box", { 0.06, 0.86, 0.06 }, { 0.02, 0.47, 0.72 }, c.TIMBER),
    part("box", { 0.22, 0.6, 0.07 }, { -0.67, 0.59, 0.72 }, "#f2709c"),
    part("box", { 0.22, 0.48, 0.07 }, { -0.42, 0.65, 0.72 }, c.GOLD),
    part("box", { 0.22, 0.64, 0.07 }, { -0.17, 0.57, 0.72 }, c.CLOTH),
    part("prism", { 0.5, 0.5, 0.1 }, { 0.52, 0.3, 0.52 }, c.TIMBER),
  },
  long_roof({ 0, 1.15, -0.38 }, 1.75, 1.25, 0.62, "#c45fb8", "#dd7fd0"),
  wheel({ 0.52, 0.54, 0.64 }, 0.74, c.BARK, -140),
  window(0.4, 0.85, 0.12, 0.24),
  door(-0.35, 0.07, 0.13, 0.4, 0.55),
  side_windows(0, 0.72, -0.38, 1.55, 1.0, 0.28),
  placed(goods.cloth, 0.62, { 0, 1.86, -0.38 })
)

local mine = join(
  {
    part("cylinder", { 2.05, 0.04, 2.05 }, { 0, 0.02, 0 }, "#a8927e"),
    part("cylinder", { 1.8, 0.5, 1.3 }, { 0, 0.25, -0.32 }, "#7d7694"),
    part("sphere", { 1.62, 1.25, 1.2 }, { 0, 0.62, -0.34 }, "#8f88a8", { 0, 12, 0 }),
    part("sphere", { 0.7, 0.66, 0.7 }, { 0.62, 0.3, 0.05 }, "#6b6480"),
    -- The way in, and the rails.
    part("box", { 0.62, 0.72, 0.4 }, { -0.2, 0.36, 0.16 }, c.SHADE),
    part("box", { 0.92, 0.15, 0.48 }, { -0.2, 0.78, 0.18 }, c.BARK),
    part("sphere", { 0.15, 0.18, 0.15 }, { 0.26, 0.62, 0.44 }, c.GLASS),
    part("box", { 0.46, 0.26, 0.44 }, { -0.2, 0.24, 0.7 }, c.IRON),
    part("box", { 0.54, 0.12, 0.3 }, { -0.2, 0.1, 0.7 }, c.SHADE),
  },
  both(function(side)
    return {
      part("box", { 0.14, 0.76, 0.14 }, { -0.2 + side * 0.35, 0.38, 0.34 }, c.BARK),
      part("box", { 0.04, 0.05, 0.7 }, { -0.2 + side * 0.16, 0.06, 0.62 }, c.STEEL),
      -- The winding frame.
      part("box", { 0.1, 1.15, 0.1 }, { side * 0.22, 1.45, -0.32 }, c.TIMBER, { 0, 0, side * 20 }),
    }
  end),
  wheel({ 0, 1.95, -0.22 }, 0.85, c.CORAL, 90),
  placed(goods.ore, 0.42, { -0.2, 0.3, 0.7 }),
  placed(goods.ore, 0.5, { 0.55, 0.02, 0.62 })
)

local smelter = join(
  {
    part("box", { 1.85, 0.08, 1.85 }, { 0, 0.04, 0 }, c.DARK_STONE),
    part("cylinder", { 1.35, 0.85, 1.35 }, { -0.12, 0.5, -0.22 }, c.BRICK),
    part("cylinder", { 1.4, 0.09, 1.4 }, { -0.12, 0.92, -0.22 }, c.IRON),
    part("cone", { 1.35, 1.5, 1.35 }, { -0.12, 1.7, -0.22 }, "#e8916f"),
    part("cylinder", { 0.56, 1.1, 0.56 }, { -0.12, 2.0, -0.22 }, c.BRICK),
    part("cylinder", { 0.62, 0.07, 0.62 }, { -0.12, 2.1, -0.22 }, c.IRON),
    part("cylinder", { 0.7, 0.14, 0.7 }, { -0.12, 2.56, -0.22 }, c.IRON),
    part("cylinder", { 0.46, 0.04, 0.46 }, { -0.12, 2.63, -0.22 }, c.SHADE),
    -- The mouth, and the channel to the mould.
    part("cylinder", { 0.74, 0.14, 0.9 }, { -0.12, 0.36, 0.42 }, c.PALE_STONE, { 90, 0, 0 }),
    part("cylinder", { 0.52, 0.18, 0.68 }, { -0.12, 0.36, 0.42 }, c.SHADE, { 90, 0, 0 }),
    part("box", { 0.3, 0.1, 0.42 }, { -0.12, 0.12, 0.7 }, c.IRON),
    part("box", { 0.16, 0.04, 0.38 }, { -0.12, 0.17, 0.68 }, c.FLAME),
  },
  fire({ -0.12, 0.14, 0.54 }, 0.4),
  smoke({ -0.12, 2.7, -0.22 }, 0.6, "#8b8696"),
  placed(goods.iron, 0.55, { 0.58, 0.08, 0.6 }),
  placed(goods.ore, 0.42, { -0.66, 0.08, 0.64 }),
  placed(goods.wood, 0.42, { 0.7, 0.08, -0.45 })
)

---One blade of a pair of shears that is hinged at `at`.
local function blade(at, degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return {
    part("box", { 0.62, 0.09, 0.05 }, { at[1] - 0.14 * cos, at[2] - 0.14 * sin, at[3] }, c.IRON, { 0, 0, degrees }),
    part("cylinder", { 0.22, 0.06, 0.22 }, { at[1] + 0.26 * cos, at[2] + 0.26 * sin, at[3] }, c.GOLD, { 90, 0, 0 }),
  }
end

local tailor = join(
  {
    part("box", { 1.5, 0.16, 1.3 }, { 0, 0.08, -0.25 }, c.STONE),
    part("box", { 1.4, 1.4, 1.2 }, { 0, 0.85, -0.25 }, c.PLASTER),
    part("prism", { 1.4, 0.75, 1.2 }, { 0, 1.92, -0.25 }, c.PLASTER),
    part("box", { 0.14, 0.14, 1.46 }, { 0, 2.36, -0.25 }, c.TIMBER, { 0, 0, 45 }),
    part("box", { 0.06, 0.3, 0.06 }, { 0.58, 0.15, 0.74 }, c.TIMBER),
  },
  both(function(side)
    return {
      part("box", { 1.2, 0.12, 1.4 }, { side * 0.4, 1.92, -0.25 }, "#2f9e8f", { 0, 0, -side * 47 }),
      part("box", { 0.09, 1.4, 0.09 }, { side * 0.68, 0.85, 0.33 }, c.TIMBER),
    }
  end),
  props.awning({ 0, 1.02, 0.54 }, 1.45, 0.42, "#2f9e8f"),
  blade({ 0.05, 1.58, 0.4 }, 22),
  moving("beat", { 0.05, 1.58, 0.45 }, blade({ 0.05, 1.58, 0.45 }, -4)),
  door(-0.35, 0.14, 0.36, 0.38, 0.5),
  window(0.25, 0.58, 0.36, 0.34),
  side_windows(0, 0.95, -0.25, 1.4, 1.2, 0.3),
  placed(goods.coats, 0.55, { 0.58, 0.2, 0.74 }),
  placed(goods.cloth, 0.36, { -0.7, 0, 0.72 })
)

local toolsmith = join(
  {
    part("box", { 2.85, 0.08, 1.85 }, { 0, 0.04, 0 }, c.PALE_STONE),
    part("box", { 2.4, 0.5, 1.0 }, { 0, 0.3, -0.38 }, c.BRICK),
    part("box", { 2.34, 0.7, 0.94 }, { 0, 0.9, -0.38 }, c.PLASTER),
    part("prism", { 0.94, 0.55, 2.34 }, { 0, 1.52, -0.38 }, c.PLASTER, { 0, 90, 0 }),
    part("box", { 0.38, 1.1, 0.38 }, { -0.8, 1.8, -0.5 }, c.BRICK),
    part("box", { 0.48, 0.09, 0.48 }, { -0.8, 2.36, -0.5 }, c.IRON),
    -- The trip hammer's post, and its anvil.
    part("box", { 0.18, 0.7, 0.24 }, { 1.08, 0.4, 0.58 }, c.TIMBER),
    part("cylinder", { 0.46, 0.26, 0.46 }, { 0.2, 0.2, 0.58 }, c.IRON),
    part("box", { 0.3, 0.05, 0.12 }, { 0.2, 0.35, 0.58 }, c.FLAME),
  },
  long_roof({ 0, 1.2, -0.38 }, 2.6, 1.25, 0.62, "#e08a2e", "#f5a531"),
  moving("beat", { 1.08, 0.66, 0.58 }, {
    part("box", { 1.15, 0.12, 0.12 }, { 0.7, 0.66, 0.58 }, c.BARK),
    part("box", { 0.3, 0.42, 0.3 }, { 0.2, 0.6, 0.58 }, c.STEEL),
  }),
  smoke({ -0.8, 2.45, -0.5 }, 0.42, c.PALE_STONE),
  door(-0.4, 0.08, 0.13, 0.5, 0.58),
  window(0.55, 0.88, 0.1, 0.26),
  side_windows(0, 0.88, -0.38, 2.34, 0.94, 0.28),
  placed(goods.tools, 0.8, { 0.25, 1.66, -0.05 }),
  placed(goods.iron, 0.5, { -1.05, 0.08, 0.58 })
)

local GLAZING = "#b8f0e6"

local function tomatoes()
  local parts = {}
  for index = 1, 6 do
    local x = (index < 4 and -1.5 or -0.7) + index * 0.31
    parts[#parts + 1] = part("sphere", { 0.32, 0.46, 0.3 }, { x, 0.42, 1.15 }, index % 2 == 0 and c.LEAF or c.PALE_LEAF)
    parts[#parts + 1] = part("sphere", { 0.15, 0.15, 0.15 }, { x + 0.04, 0.4 + index % 2 * 0.12, 1.29 }, c.BERRY)
  end
  return moving("sway", { 0, 0.2, 0 }, parts)
end

local function ribs()
  local parts = {}
  for index = -2, 2 do
    parts[#parts + 1] = part("box", { 0.07, 0.85, 1.98 }, { index * 0.62, 0.7, -0.25 }, c.LINEN)
    parts[#parts + 1] = part("prism", { 2.02, 0.76, 0.07 }, { index * 0.62, 1.5, -0.25 }, c.LINEN, { 0, 90, 0 })
  end
  return parts
end

local greenhouse = join(
  {
    part("box", { 2.85, 0.06, 2.85 }, { 0, 0.03, 0 }, c.EARTH),
    part("box", { 2.62, 0.3, 2.04 }, { 0, 0.17, -0.25 }, c.BRICK),
    part("box", { 2.5, 0.82, 1.92 }, { 0, 0.7, -0.25 }, "#8fdcb4"),
    part("prism", { 1.92, 0.7, 2.5 }, { 0, 1.47, -0.25 }, GLAZING, { 0, 90, 0 }),
    part("box", { 2.6, 0.07, 2.02 }, { 0, 1.12, -0.25 }, c.LINEN),
    part("cylinder", { 0.9, 0.42, 0.9 }, { 0, 1.85, -0.25 }, c.LINEN),
    part("sphere", { 0.92, 0.9, 0.92 }, { 0, 2.08, -0.25 }, GLAZING),
    part("cone", { 0.16, 0.32, 0.16 }, { 0, 2.66, -0.25 }, c.GOLD),
    part("cylinder", { 0.16, 0.9, 0.16 }, { 1.0, 1.65, -0.85 }, c.IRON),
  },
  both(function(side)
    return { part("box", { 1.0, 0.2, 0.4 }, { side * 0.87, 0.14, 1.15 }, c.TIMBER) }
  end),
  ribs(),
  tomatoes(),
  door(0, 0.06, 0.78, 0.46, 0.62),
  smoke({ 1.0, 2.15, -0.85 }, 0.3)
)

return {
  ice_hut = ice_hut,
  pasture = pasture,
  weaver = weaver,
  mine = mine,
  smelter = smelter,
  tailor = tailor,
  toolsmith = toolsmith,
  greenhouse = greenhouse,
}
