-- The caravans, which stand facing east, and the cart that a carter pulls southwards.
local c = require("colors")
local goods = require("goods")
local props = require("props")
local shapes = require("joinery")
local part, join, both, placed = shapes.part, shapes.join, shapes.both, shapes.placed

local function ox(hide)
  return join(
    {
      part("sphere", { 0.9, 0.62, 0.58 }, { 1.0, 0.56, 0 }, hide),
      part("sphere", { 0.46, 0.44, 0.44 }, { 1.48, 0.74, 0 }, hide),
      part("sphere", { 0.24, 0.22, 0.3 }, { 1.68, 0.66, 0 }, "#f7c5a8"),
      part("box", { 0.3, 0.36, 0.62 }, { 0.98, 0.72, 0 }, c.BERRY),
    },
    both(function(side)
      return {
        part("box", { 0.13, 0.36, 0.13 }, { 0.76, 0.18, side * 0.16 }, hide),
        part("box", { 0.13, 0.36, 0.13 }, { 1.22, 0.18, side * 0.16 }, hide),
        part("cone", { 0.1, 0.26, 0.1 }, { 1.46, 1.0, side * 0.2 }, c.LINEN, { side * 35, 0, 0 }),
        part("sphere", { 0.07, 0.08, 0.05 }, { 1.6, 0.82, side * 0.17 }, c.SHADE),
        part("box", { 0.9, 0.05, 0.05 }, { 0.7, 0.55, side * 0.33 }, c.TIMBER),
      }
    end)
  )
end

local function caravan(color, hide, wares)
  return join(
    {
      part("box", { 1.6, 0.36, 0.95 }, { -0.45, 0.56, 0 }, c.BARK),
      part("cylinder", { 1.2, 1.1, 0.95 }, { -0.65, 0.95, 0 }, c.LINEN, { 0, 0, 90 }),
      part("cylinder", { 1.24, 0.22, 0.99 }, { -0.95, 0.95, 0 }, color, { 0, 0, 90 }),
      part("cylinder", { 1.24, 0.22, 0.99 }, { -0.35, 0.95, 0 }, color, { 0, 0, 90 }),
      part("prism", { 0.24, 0.42, 0.03 }, { -0.42, 1.95, 0 }, color, { 0, 0, -90 }),
      part("cylinder", { 0.04, 0.6, 0.04 }, { -0.65, 1.8, 0 }, c.TIMBER),
    },
    both(function(side)
      return join(
        shapes.wheel({ -0.95, 0.33, side * 0.53 }, 0.66, c.TIMBER),
        shapes.wheel({ 0.02, 0.33, side * 0.53 }, 0.66, c.TIMBER)
      )
    end),
    ox(hide),
    placed(wares, 0.5, { 0.12, 0.74, 0 }),
    placed(props.barrel, 0.7, { -1.38, 0.45, 0 })
  )
end

return {
  caravans = {
    farmers = caravan(c.LEAF, "#c58a52", goods.food),
    miners = caravan(c.FLAME, "#7d7694", goods.ore),
    drapers = caravan("#ab7be8", c.PLASTER, goods.cloth),
  },
  cart = join(
    {
      part("box", { 0.7, 0.07, 0.8 }, { 0, 0.3, 0 }, c.BARK),
      part("box", { 0.7, 0.2, 0.06 }, { 0, 0.42, -0.38 }, c.PLANK),
      part("box", { 0.7, 0.2, 0.06 }, { 0, 0.42, 0.38 }, c.PLANK),
    },
    both(function(side)
      return {
        part("box", { 0.06, 0.2, 0.8 }, { side * 0.33, 0.42, 0 }, c.PLANK),
        part("box", { 0.05, 0.05, 0.6 }, { side * 0.26, 0.34, 0.66 }, c.TIMBER),
        part("cylinder", { 0.52, 0.07, 0.52 }, { side * 0.42, 0.26, 0 }, c.TIMBER, { 0, 0, 90 }),
        part("cylinder", { 0.16, 0.11, 0.16 }, { side * 0.43, 0.26, 0 }, c.GOLD, { 0, 0, 90 }),
      }
    end)
  ),
}
