-- What is laid by dragging, a tile at a time. Each runs from west to east, and the client turns it.
local c = require("colors")
local shapes = require("joinery")
local part, join, both = shapes.part, shapes.join, shapes.both

local BELT = "#4a4f63"

return {
  -- A wall is a pier on each tile, and a link from there to each neighbour's.
  wall = join(
    {
      part("box", { 0.78, 0.2, 0.78 }, { 0, 0.1, 0 }, c.DARK_STONE),
      part("box", { 0.64, 0.8, 0.64 }, { 0, 0.55, 0 }, c.STONE),
      part("box", { 0.76, 0.12, 0.76 }, { 0, 0.96, 0 }, c.PALE_STONE),
    },
    both(function(side)
      return {
        part("box", { 0.24, 0.13, 0.24 }, { side * 0.26, 1.08, 0.26 }, c.PALE_STONE),
        part("box", { 0.24, 0.13, 0.24 }, { side * 0.26, 1.08, -0.26 }, c.PALE_STONE),
      }
    end)
  ),
  ["wall.link"] = {
    part("box", { 0.4, 0.8, 0.46 }, { 0.5, 0.4, 0 }, c.STONE),
    part("box", { 0.4, 0.1, 0.54 }, { 0.5, 0.8, 0 }, c.DARK_STONE),
  },
  ["wall.broken"] = {
    part("box", { 0.74, 0.14, 0.74 }, { 0, 0.07, 0 }, c.DARK_STONE),
    part("box", { 0.34, 0.3, 0.3 }, { -0.16, 0.22, -0.1 }, c.STONE, { 12, 20, 16 }),
    part("box", { 0.24, 0.18, 0.22 }, { 0.24, 0.18, 0.16 }, c.PALE_STONE, { 20, 50, 0 }),
    part("sphere", { 0.2, 0.16, 0.2 }, { -0.2, 0.06, 0.42 }, c.STONE),
  },
  gate = join(
    {
      part("box", { 1.24, 0.2, 0.5 }, { 0, 1.5, 0 }, c.TIMBER),
      part("prism", { 0.7, 0.42, 0.9 }, { 0, 1.81, 0 }, c.CORAL),
      part("box", { 0.1, 0.1, 1 }, { 0, 2, 0 }, c.TIMBER),
      part("box", { 0.2, 0.2, 0.56 }, { 0, 1.48, 0 }, c.GOLD, { 0, 0, 45 }),
    },
    both(function(side)
      return {
        part("box", { 0.2, 1.42, 0.5 }, { side * 0.48, 0.71, 0 }, c.PALE_STONE),
        part("box", { 0.06, 0.95, 0.42 }, { side * 0.38, 0.55, 0.38 }, c.BARK, { 0, side * 14, 0 }),
      }
    end)
  ),
  conveyor = join(
    { part("box", { 1, 0.1, 0.5 }, { 0, 0.13, 0 }, BELT) },
    both(function(side)
      return {
        part("box", { 1, 0.12, 0.07 }, { 0, 0.16, side * 0.28 }, c.PLANK),
        part("cylinder", { 0.17, 0.68, 0.17 }, { side * 0.25, 0.1, 0 }, c.GOLD, { 90, 0, 0 }),
      }
    end)
  ),
  ["conveyor.bend"] = {
    part("cylinder", { 1.04, 0.17, 1.04 }, { 0, 0.085, 0 }, c.PLANK),
    part("cylinder", { 0.84, 0.19, 0.84 }, { 0, 0.095, 0 }, BELT),
    part("cylinder", { 0.18, 0.21, 0.18 }, { 0, 0.1, 0 }, c.GOLD),
  },
}
