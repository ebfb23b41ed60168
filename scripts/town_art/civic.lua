-- The buildings of a grown town that make nothing themselves, by kind.
local c = require("colors")
local goods = require("goods")
local props = require("props")
local shapes = require("joinery")
local part, join, both, placed = shapes.part, shapes.join, shapes.both, shapes.placed
local moving, smoke, around = shapes.moving, shapes.smoke, shapes.around
local door, window, side_windows, long_roof = shapes.door, shapes.window, shapes.side_windows, shapes.long_roof

local function flag(x, y, z, color)
  return join(
    { part("cylinder", { 0.05, 0.6, 0.05 }, { x, y - 0.12, z }, c.TIMBER) },
    moving("flicker", { x, y, z }, { part("prism", { 0.3, 0.56, 0.04 }, { x + 0.29, y, z }, color, { 0, 0, -90 }) })
  )
end

local function stall(x, z, color, wares)
  return join(
    { part("box", { 1.05, 0.4, 0.5 }, { x, 0.26, z + 0.18 }, c.PLANK) },
    both(function(side)
      return {
        part("box", { 0.07, 1.35, 0.07 }, { x + side * 0.5, 0.7, z - 0.4 }, c.TIMBER),
        part("box", { 0.07, 1.05, 0.07 }, { x + side * 0.5, 0.55, z + 0.16 }, c.TIMBER),
      }
    end),
    props.awning({ x, 1.25, z - 0.14 }, 1.2, 0.75, color),
    placed(wares, 0.42, { x, 0.46, z + 0.26 })
  )
end

local market = join(
  {
    part("box", { 2.9, 0.07, 2.9 }, { 0, 0.03, 0 }, c.PALE_STONE),
    part("cylinder", { 1.5, 0.09, 1.5 }, { 0, 0.03, 0.6 }, c.EARTH),
    -- The scales.
    part("cylinder", { 0.46, 0.2, 0.46 }, { 0, 0.16, 0.6 }, c.STONE),
    part("cylinder", { 0.09, 0.95, 0.09 }, { 0, 0.7, 0.6 }, c.TIMBER),
    part("box", { 0.95, 0.06, 0.06 }, { 0, 1.12, 0.6 }, c.GOLD, { 0, 0, 8 }),
    part("sphere", { 0.16, 0.16, 0.16 }, { 0, 1.2, 0.6 }, c.GOLD),
    part("cylinder", { 0.05, 1.7, 0.05 }, { 0, 0.85, -1.25 }, c.TIMBER),
  },
  both(function(side)
    return {
      part("box", { 0.02, 0.36, 0.02 }, { side * 0.44, 0.94 + side * 0.06, 0.6 }, c.IRON),
      part("cone", { 0.36, 0.12, 0.36 }, { side * 0.44, 0.72 + side * 0.06, 0.6 }, c.GOLD, { 180, 0, 0 }),
    }
  end),
  stall(-0.76, -0.78, c.CORAL, goods.food),
  stall(0.76, -0.78, c.CLOTH, goods.cloth),
  flag(0, 2.05, -1.25, c.GOLD),
  placed(props.crate, 1, { -1.1, 0.06, 1.05 }),
  placed(goods.bread, 0.38, { -1.1, 0.46, 1.05 }),
  placed(props.crate, 0.8, { -1.14, 0.06, 0.52 }),
  placed(props.barrel, 1, { 1.12, 0.06, 0.55 }),
  placed(goods.gold, 0.5, { 1.05, 0.06, 1.08 })
)

local depot = join(
  {
    part("box", { 1.85, 0.16, 1.85 }, { 0, 0.08, 0 }, c.PLANK),
    part("box", { 1.5, 0.95, 0.95 }, { -0.1, 0.62, -0.4 }, "#c58a52"),
    part("prism", { 0.95, 0.45, 1.5 }, { -0.1, 1.32, -0.4 }, "#c58a52", { 0, 90, 0 }),
    part("box", { 0.8, 0.7, 0.05 }, { -0.25, 0.52, 0.08 }, c.SHADE),
    part("box", { 0.92, 0.08, 0.08 }, { -0.25, 0.9, 0.09 }, c.PLASTER),
    -- The crane's mast.
    part("box", { 0.13, 1.35, 0.13 }, { 0.78, 0.8, 0.6 }, c.TIMBER),
  },
  long_roof({ -0.1, 1.06, -0.4 }, 1.7, 1.15, 0.52, "#4f9e4a", "#6fbf5a"),
  moving("beat", { 0.78, 1.4, 0.6 }, {
    part("box", { 0.95, 0.09, 0.09 }, { 0.42, 1.4, 0.6 }, c.BARK),
    part("box", { 0.025, 0.42, 0.025 }, { 0.05, 1.18, 0.6 }, c.LINEN),
    part("box", { 0.32, 0.3, 0.32 }, { 0.05, 0.84, 0.6 }, c.SAPWOOD),
  }),
  side_windows(-0.1, 0.68, -0.4, 1.5, 0.95, 0.22),
  placed(props.crate, 0.95, { -0.62, 0.16, 0.6 }),
  placed(props.crate, 0.6, { -0.62, 0.54, 0.6 }),
  placed(props.barrel, 0.75, { 0.42, 0.16, 0.36 })
)

local manor = join(
  {
    part("box", { 2.75, 0.22, 1.55 }, { 0, 0.11, -0.12 }, c.STONE),
    part("box", { 2.6, 0.8, 1.4 }, { 0, 0.6, -0.12 }, c.PALE_STONE),
    part("box", { 2.68, 0.08, 1.48 }, { 0, 1.02, -0.12 }, c.TIMBER),
    part("box", { 2.6, 0.75, 1.4 }, { 0, 1.42, -0.12 }, c.PLASTER),
    part("prism", { 1.4, 0.7, 2.6 }, { 0, 2.14, -0.12 }, c.PLASTER, { 0, 90, 0 }),
    -- The tower over the door.
    part("cylinder", { 0.9, 2.3, 0.9 }, { 0, 1.2, 0.4 }, c.PLASTER),
    part("cylinder", { 0.98, 0.09, 0.98 }, { 0, 1.05, 0.4 }, c.TIMBER),
    part("cone", { 1.2, 0.95, 1.2 }, { 0, 2.8, 0.4 }, "#6fa9ee"),
    part("sphere", { 0.16, 0.16, 0.16 }, { 0, 3.3, 0.4 }, c.GOLD),
  },
  both(function(side)
    return join({
      part("box", { 0.28, 0.8, 0.28 }, { side * 1.0, 2.45, -0.35 }, c.PALE_STONE),
      part("box", { 0.36, 0.08, 0.36 }, { side * 1.0, 2.86, -0.35 }, c.DARK_STONE),
      part("sphere", { 0.7, 0.36, 0.3 }, { side * 0.92, 0.16, 0.82 }, c.DARK_LEAF),
      part("sphere", { 0.14, 0.14, 0.14 }, { side * 0.82, 0.3, 0.9 }, "#ff8fb3"),
    }, window(side * 0.88, 0.64, 0.58, 0.3), window(side * 0.88, 1.38, 0.58, 0.3))
  end),
  long_roof({ 0, 1.74, -0.12 }, 2.8, 1.65, 0.8, "#3f6fc4", "#5b93dd"),
  door(0, 0.12, 0.84, 0.4, 0.52),
  window(0, 1.8, 0.84, 0.22),
  side_windows(0, 1.4, -0.12, 2.6, 1.4, 0.32),
  side_windows(0, 0.62, -0.12, 2.6, 1.4, 0.32),
  smoke({ 1.0, 2.95, -0.35 }, 0.36)
)

local ballista = join(
  {
    part("cylinder", { 1.9, 0.35, 1.9 }, { 0, 0.17, 0 }, c.DARK_STONE),
    part("cylinder", { 1.55, 1.3, 1.55 }, { 0, 0.95, 0 }, c.STONE),
    part("cylinder", { 1.8, 0.22, 1.8 }, { 0, 1.65, 0 }, c.PALE_STONE),
    part("cylinder", { 0.5, 0.42, 0.5 }, { 0, 1.95, 0 }, c.IRON),
    -- The stock, with a bolt in it, and the string.
    part("box", { 0.22, 0.16, 1.45 }, { 0, 2.24, 0.05 }, c.TIMBER),
    part("box", { 0.07, 0.07, 1.3 }, { 0, 2.36, 0.25 }, c.SAPWOOD),
    part("pyramid", { 0.22, 0.32, 0.22 }, { 0, 2.36, 1.0 }, c.STEEL, { 90, 0, 0 }),
    part("box", { 0.26, 0.05, 0.22 }, { 0, 2.38, -0.34 }, c.CORAL),
    part("box", { 0.42, 0.55, 0.04 }, { 0, 1.28, 0.8 }, "#5f74e0"),
    part("box", { 0.16, 0.16, 0.06 }, { 0, 1.28, 0.8 }, c.GOLD, { 0, 0, 45 }),
    part("cylinder", { 0.05, 0.8, 0.05 }, { -0.6, 2.1, -0.55 }, c.TIMBER),
  },
  both(function(side)
    return {
      part("box", { 0.9, 0.13, 0.13 }, { side * 0.46, 2.28, 0.45 }, c.CORAL, { 0, side * 24, 0 }),
      part("box", { 1.1, 0.025, 0.025 }, { side * 0.43, 2.32, -0.07 }, c.LINEN, { 0, -side * 39, 0 }),
    }
  end),
  around(8, 0.78, function(x, z, index)
    return { part("box", { 0.34, 0.26, 0.2 }, { x, 1.87, z }, c.STONE, { 0, index * 45, 0 }) }
  end),
  flag(-0.6, 2.75, -0.55, "#5f74e0"),
  side_windows(0, 1.05, 0, 1.55, 1.55, 0.16),
  door(0, 0.25, 0.8, 0.38, 0.36)
)

local CLOCK = { 0, 2.85, 0.98 }
local hand = part("box", { 0.05, 0.26, 0.03 }, { 0, 2.97, 1.03 }, c.SHADE)
hand.spin, hand.pivot = -30, CLOCK

local guildhall = join(
  {
    part("box", { 3.85, 0.14, 2.85 }, { 0, 0.07, 0 }, c.STONE),
    part("box", { 3.4, 1.7, 1.9 }, { 0, 0.98, -0.35 }, c.PALE_STONE),
    part("box", { 3.5, 0.1, 2.0 }, { 0, 1.8, -0.35 }, c.TIMBER),
    part("prism", { 1.9, 0.9, 3.4 }, { 0, 2.3, -0.35 }, c.PLASTER, { 0, 90, 0 }),
    -- The clock tower.
    part("box", { 1.1, 3.2, 1.0 }, { 0, 1.72, 0.45 }, c.PLASTER),
    part("box", { 1.24, 0.12, 1.14 }, { 0, 3.35, 0.45 }, c.TIMBER),
    part("box", { 1.18, 0.1, 1.08 }, { 0, 2.35, 0.45 }, c.TIMBER),
    part("pyramid", { 1.4, 1.15, 1.3 }, { 0, 3.98, 0.45 }, c.GOLD),
    part("sphere", { 0.2, 0.2, 0.2 }, { 0, 4.6, 0.45 }, c.CORAL),
    part("cylinder", { 0.74, 0.05, 0.74 }, { 0, 2.85, 0.96 }, c.GOLD, { 90, 0, 0 }),
    part("cylinder", { 0.6, 0.06, 0.6 }, CLOCK, c.LINEN, { 90, 0, 0 }),
    part("box", { 0.18, 0.05, 0.03 }, { 0.08, 2.85, 1.02 }, c.SHADE),
    hand,
    part("box", { 1.1, 0.1, 0.4 }, { 0, 0.19, 1.15 }, c.PALE_STONE),
    part("box", { 0.55, 0.03, 0.5 }, { 0, 0.245, 1.15 }, c.BERRY),
  },
  both(function(side)
    return join({
      part("cylinder", { 0.2, 1.62, 0.2 }, { side * 1.62, 0.95, 0.7 }, c.LINEN),
      part("cylinder", { 0.2, 1.62, 0.2 }, { side * 0.72, 0.95, 0.7 }, c.LINEN),
      part("box", { 0.42, 0.5, 0.04 }, { side * 1.17, 1.45, 0.63 }, side < 0 and c.CLOTH or c.LEAF),
      part("box", { 0.16, 0.16, 0.06 }, { side * 1.17, 1.45, 0.63 }, c.GOLD, { 0, 0, 45 }),
      part("cone", { 0.44, 0.8, 0.44 }, { side * 1.2, 0.54, 1.15 }, c.DARK_LEAF),
    }, window(side * 1.17, 0.78, 0.61, 0.36))
  end),
  long_roof({ 0, 1.8, -0.35 }, 3.7, 2.25, 1.02, "#a82f52", "#c9456b"),
  door(0, 0.24, 0.96, 0.6, 0.72),
  window(0, 1.85, 0.96, 0.32),
  side_windows(0, 1.05, -0.35, 3.4, 1.9, 0.5)
)

return { market = market, depot = depot, manor = manor, ballista = ballista, guildhall = guildhall }
