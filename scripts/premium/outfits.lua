-- Outfits, measured from between the feet. Their dyed parts take the player's own colour, so friends stay apart.
local gm = require("gristmill")
local c, shapes = gm.import("town_art").colors, gm.import("town_art").shapes
local part, join, both, around = shapes.part, shapes.join, shapes.both, shapes.around

local FOX = "#f58a3c"
-- Hats are pushed back, since the camera looks down on faces.
local TILT = { -20, 0, 0 }

---@param piece Part
---@return Part
local function dyed(piece)
  piece.accent = true
  return piece
end

local cape = { dyed(part("cone", { 0.92, 0.86, 0.5 }, { 0, 0.45, -0.18 }, c.BERRY, { 10, 0, 0 })) }

local knight = join(
  cape,
  {
    part("sphere", { 0.82, 0.66, 0.76 }, { 0, 1.0, -0.09 }, c.STEEL, TILT),
    part("box", { 0.6, 0.16, 0.14 }, { 0, 1.1, 0.25 }, c.DARK_STONE, { -28, 0, 0 }),
    dyed(part("sphere", { 0.16, 0.42, 0.62 }, { 0, 1.4, -0.26 }, c.BERRY, TILT)),
    part("sphere", { 0.52, 0.4, 0.46 }, { 0, 0.44, 0.02 }, c.STEEL),
    dyed(part("box", { 0.14, 0.14, 0.05 }, { 0, 0.44, 0.25 }, c.BERRY, { 0, 0, 45 })),
  },
  both(function(side)
    return {
      part("sphere", { 0.26, 0.18, 0.26 }, { side * 0.27, 0.56, 0.02 }, c.GOLD),
      part("box", { 0.08, 0.3, 0.26 }, { side * 0.36, 0.84, 0.04 }, c.STEEL),
    }
  end)
)

local monarch = join(
  cape,
  {
    part("cylinder", { 0.54, 0.15, 0.54 }, { 0, 1.2, -0.06 }, c.GOLD),
    dyed(part("sphere", { 0.44, 0.32, 0.44 }, { 0, 1.3, -0.06 }, c.BERRY)),
    part("sphere", { 0.12, 0.12, 0.08 }, { 0, 1.2, 0.22 }, c.BERRY),
    part("cylinder", { 0.62, 0.13, 0.56 }, { 0, 0.53, 0 }, c.LINEN),
    part("sphere", { 0.14, 0.14, 0.07 }, { 0, 0.42, 0.24 }, c.GOLD),
  },
  around(6, 0.23, function(x, z)
    return { part("pyramid", { 0.14, 0.22, 0.14 }, { x, 1.37, z - 0.06 }, c.GOLD) }
  end)
)

local fox = join(
  {
    part("sphere", { 0.86, 0.78, 0.74 }, { 0, 0.92, -0.13 }, FOX),
    part("cone", { 0.24, 0.26, 0.18 }, { 0, 1.15, 0.24 }, c.LINEN, { 80, 0, 0 }),
    part("sphere", { 0.09, 0.09, 0.09 }, { 0, 1.17, 0.37 }, c.SHADE),
    part("sphere", { 0.34, 0.34, 0.68 }, { 0.08, 0.36, -0.46 }, FOX, { 28, -14, 0 }),
    part("sphere", { 0.24, 0.24, 0.3 }, { 0.15, 0.52, -0.74 }, c.LINEN, { 28, -14, 0 }),
    part("sphere", { 0.28, 0.28, 0.12 }, { 0, 0.42, 0.17 }, c.LINEN),
  },
  both(function(side)
    return {
      part("pyramid", { 0.28, 0.36, 0.14 }, { side * 0.27, 1.37, -0.1 }, FOX, { 0, 0, -side * 20 }),
      part("pyramid", { 0.15, 0.22, 0.08 }, { side * 0.27, 1.35, -0.04 }, c.SHADE, { 0, 0, -side * 20 }),
    }
  end)
)

local captain = join(
  {
    part("sphere", { 0.7, 0.4, 0.66 }, { 0, 1.13, -0.07 }, "#3a3f5c", TILT),
    part("prism", { 1.06, 0.42, 0.16 }, { 0, 1.3, 0.12 }, "#3a3f5c", TILT),
    part("box", { 1.04, 0.05, 0.18 }, { 0, 1.11, 0.19 }, c.GOLD, TILT),
    part("sphere", { 0.15, 0.15, 0.06 }, { 0, 1.28, 0.22 }, c.LINEN, TILT),
    dyed(part("box", { 0.1, 0.5, 0.46 }, { 0, 0.41, 0 }, c.BERRY, { 0, 0, 42 })),
    -- A parrot.
    part("sphere", { 0.2, 0.3, 0.2 }, { 0.46, 0.72, -0.02 }, c.BERRY),
    part("cone", { 0.08, 0.12, 0.08 }, { 0.46, 0.8, 0.12 }, c.GOLD, { 100, 0, 0 }),
    part("box", { 0.24, 0.16, 0.12 }, { 0.46, 0.68, -0.07 }, c.LEAF),
  },
  both(function(side)
    return { part("box", { 0.2, 0.06, 0.2 }, { side * 0.27, 0.58, 0.02 }, c.GOLD) }
  end)
)

local toadstool = join(
  {
    dyed(part("sphere", { 1.14, 0.52, 1.06 }, { 0, 1.26, -0.16 }, c.BERRY, TILT)),
    part("cylinder", { 1.0, 0.08, 0.92 }, { 0, 1.14, -0.11 }, c.PLASTER, TILT),
    part("cone", { 0.74, 0.24, 0.68 }, { 0, 0.54, 0 }, c.LINEN),
    part("sphere", { 0.24, 0.1, 0.24 }, { 0, 1.5, -0.24 }, c.LINEN, TILT),
  },
  around(6, 0.37, function(x, z)
    return { part("sphere", { 0.2, 0.14, 0.2 }, { x, 1.41 + z * 0.34, z * 0.88 - 0.21 }, c.LINEN, TILT) }
  end)
)

local styles = {}
for i, outfit in ipairs({
  { "knight", knight },
  { "monarch", monarch },
  { "fox", fox },
  { "captain", captain },
  { "toadstool", toadstool },
}) do
  local look = "outfit." .. outfit[1]
  gm.look(look, outfit[2])
  styles[i] = { id = outfit[1], shows = { look } }
end
return styles
