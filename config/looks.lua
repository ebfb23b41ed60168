-- How things are drawn. A reload sends this to the browsers, so a new look needs no client build. An entry here
-- replaces a mod's of the same name: the colony's buildings, goods and goblins are in scripts/town_art.
--
-- A look is a list of up to 128 parts, measured in tiles and degrees from the middle of the footprint at ground level.
-- x is east, y is up and z is south, towards the camera.
--
--   shape   box, sphere, cylinder, cone, pyramid, or prism (a roof whose ridge runs along z)
--   size    its bounding box
--   at      its centre
--   color   "#rrggbb"
--   accent  true to take the colour of a figure's accent, or of a person's hair or clothes
--   rank    from 1 to 10: only figures of that rank or more have the part. A golem's rank is its rarity
--   turn    its rotation about x, y and z
--   spin    degrees a second, about the z axis through `pivot` or else its own centre
--   motion  "puff" for smoke, "flicker" for a flame, "sway" for a plant or "beat" for a hammer, also about `pivot`
--
-- A building moves, and has its smoke and flames, only while it is at work.
--
-- Looks are named building.KIND, node.KIND, node.KIND.spent, goblin.KIND, prop.KIND and item.ID. Goblins face south.
-- An item without a look is drawn as icon.NAME, for its icon and in its colour.
-- People are dressed in hair.NAME, hat.NAME and face.NAME, measured from the middle of the head, and in kit.NAME.

local PLASTER = "#fff1d6"
local TIMBER = "#8a5a3c"
local BARK = "#a06c44"
local SAPWOOD = "#f3d29a"
local DARK_STONE = "#969db2"
local LEAF = "#4fb45c"
local BERRY = "#f0476c"
local GOLD = "#ffcf4d"
local CORAL = "#f0715c"
local LINEN = "#fffdf5"
local CRUST = "#dd9440"
local STEEL = "#dfe6f2"
local SHADE = "#4a3428"

local function part(shape, size, at, color, turn)
  return { shape = shape, size = size, at = at, color = color, turn = turn }
end

-- One list of parts from several.
local function join(...)
  local parts = {}
  for _, list in ipairs({ ... }) do
    for _, each in ipairs(list) do
      parts[#parts + 1] = each
    end
  end
  return parts
end

-- The parts that `make(side)` gives for the west (-1) and the east (1).
local function both(make)
  return join(make(-1), make(1))
end

-- A part in the colour of its wearer's hair or clothes.
local function dyed(shape, size, at, turn)
  return { shape = shape, size = size, at = at, color = BARK, turn = turn, accent = true }
end

local scalp = { dyed("sphere", { 0.72, 0.6, 0.64 }, { 0, 0.08, -0.1 }) }
local parted = join(
  scalp,
  both(function(side)
    return { dyed("sphere", { 0.36, 0.17, 0.22 }, { side * 0.15, 0.2, 0.15 }, { 20, 0, -side * 28 }) }
  end)
)

-- `make(x, z, index)` for each of `count` places round the head.
local function wreath(count, radius, make)
  local parts = {}
  for index = 1, count do
    local around = 2 * math.pi * index / count
    parts[index] = make(radius * math.sin(around), radius * math.cos(around), index)
  end
  return parts
end

-- Hats are pushed back, since the camera looks down on faces.
local TILT = { -20, 0, 0 }
local PETALS = { "#ff8fb3", LINEN, GOLD }

return {
  ["hair.short"] = join(scalp, {
    dyed("sphere", { 0.46, 0.18, 0.24 }, { 0.06, 0.23, 0.13 }, { 15, 0, -14 }),
    dyed("cone", { 0.14, 0.18, 0.14 }, { -0.06, 0.4, 0 }, { 20, 0, 25 }),
  }),
  ["hair.long"] = join(parted, {
    dyed("sphere", { 0.74, 0.74, 0.4 }, { 0, -0.14, -0.22 }),
    dyed("sphere", { 0.2, 0.58, 0.28 }, { -0.31, -0.13, 0 }),
    dyed("sphere", { 0.2, 0.58, 0.28 }, { 0.31, -0.13, 0 }),
  }),
  ["hair.braids"] = join(
    parted,
    both(function(side)
      return {
        dyed("sphere", { 0.21, 0.22, 0.21 }, { side * 0.33, -0.08, 0.02 }),
        dyed("sphere", { 0.18, 0.2, 0.18 }, { side * 0.36, -0.23, 0.08 }),
        part("sphere", { 0.14, 0.08, 0.14 }, { side * 0.37, -0.33, 0.12 }, BERRY),
        dyed("cone", { 0.15, 0.16, 0.15 }, { side * 0.38, -0.41, 0.13 }),
      }
    end)
  ),
  ["hair.bun"] = join(parted, {
    dyed("sphere", { 0.33, 0.32, 0.33 }, { 0, 0.38, -0.32 }),
    part("box", { 0.5, 0.03, 0.03 }, { 0, 0.42, -0.3 }, GOLD, { 0, 0, 18 }),
  }),
  ["hair.curly"] = join(
    scalp,
    wreath(9, 0.3, function(x, z)
      return dyed("sphere", { 0.25, 0.25, 0.25 }, { x * 1.08, 0.13 + z * 0.45, z * 0.85 - 0.08 })
    end),
    wreath(4, 0.16, function(x, z)
      return dyed("sphere", { 0.25, 0.2, 0.25 }, { x, 0.3 + z * 0.2, z - 0.12 })
    end)
  ),

  ["hat.straw"] = {
    part("cone", { 1.02, 0.2, 1.02 }, { 0, 0.36, -0.12 }, "#f5d67f", TILT),
    part("sphere", { 0.52, 0.34, 0.52 }, { 0, 0.42, -0.14 }, "#f5d67f", TILT),
    dyed("cylinder", { 0.54, 0.08, 0.54 }, { 0, 0.4, -0.13 }, TILT),
  },
  ["hat.hood"] = {
    dyed("sphere", { 0.88, 0.82, 0.76 }, { 0, 0.08, -0.15 }),
    dyed("cone", { 0.42, 0.42, 0.4 }, { 0, 0.46, -0.38 }, { -42, 0, 0 }),
    dyed("cone", { 0.7, 0.3, 0.62 }, { 0, -0.23, -0.03 }),
  },
  ["hat.wizard"] = {
    dyed("cylinder", { 0.92, 0.05, 0.92 }, { 0, 0.3, -0.1 }, TILT),
    part("cylinder", { 0.56, 0.09, 0.56 }, { 0, 0.36, -0.12 }, GOLD, TILT),
    dyed("cone", { 0.56, 0.62, 0.56 }, { 0, 0.63, -0.22 }, TILT),
    part("sphere", { 0.13, 0.13, 0.13 }, { 0, 0.92, -0.33 }, GOLD),
  },
  ["hat.cap"] = {
    dyed("sphere", { 0.76, 0.4, 0.72 }, { 0, 0.29, -0.07 }, { -10, 0, 0 }),
    part("cylinder", { 0.5, 0.05, 0.4 }, { 0, 0.27, 0.25 }, PLASTER, { -8, 0, 0 }),
    part("sphere", { 0.11, 0.09, 0.11 }, { 0, 0.5, -0.1 }, PLASTER),
  },
  ["hat.helmet"] = {
    part("sphere", { 0.78, 0.52, 0.74 }, { 0, 0.25, -0.08 }, STEEL, TILT),
    part("cylinder", { 0.8, 0.09, 0.76 }, { 0, 0.16, -0.05 }, DARK_STONE, TILT),
    part("box", { 0.07, 0.2, 0.04 }, { 0, 0.18, 0.32 }, DARK_STONE),
    dyed("sphere", { 0.12, 0.32, 0.5 }, { 0, 0.54, -0.18 }, TILT),
  },
  ["hat.flowers"] = join(
    { part("cylinder", { 0.66, 0.06, 0.62 }, { 0, 0.27, -0.06 }, LEAF, { -12, 0, 0 }) },
    wreath(9, 0.32, function(x, z, index)
      return part("sphere", { 0.17, 0.15, 0.17 }, { x, 0.3 + z * 0.2, z * 0.95 - 0.05 }, PETALS[index % 3 + 1])
    end)
  ),
  ["hat.feather"] = {
    dyed("sphere", { 0.8, 0.32, 0.72 }, { 0.04, 0.32, -0.07 }, { -14, 0, -10 }),
    part("sphere", { 0.14, 0.52, 0.09 }, { -0.3, 0.58, 0 }, LINEN, { -10, 0, 26 }),
    part("sphere", { 0.11, 0.36, 0.08 }, { -0.38, 0.48, 0.03 }, CORAL, { -10, 0, 52 }),
    part("sphere", { 0.12, 0.12, 0.12 }, { -0.22, 0.38, 0.16 }, GOLD),
  },

  ["face.beard"] = {
    dyed("sphere", { 0.5, 0.3, 0.34 }, { 0, -0.2, 0.17 }),
    dyed("cone", { 0.32, 0.26, 0.2 }, { 0, -0.39, 0.25 }, { 165, 0, 0 }),
  },
  ["face.glasses"] = both(function(side)
    return {
      part("cylinder", { 0.23, 0.03, 0.23 }, { side * 0.125, 0.03, 0.3 }, SHADE, { 90, 0, 0 }),
      part("cylinder", { 0.17, 0.04, 0.17 }, { side * 0.125, 0.03, 0.305 }, "#dff4ff", { 90, 0, 0 }),
      part("box", { 0.06, 0.09, 0.02 }, { side * 0.12, 0.03, 0.33 }, "#382b33"),
    }
  end),
  ["face.moustache"] = both(function(side)
    return {
      dyed("sphere", { 0.2, 0.1, 0.1 }, { side * 0.08, -0.1, 0.3 }, { 0, 0, -side * 14 }),
      dyed("cone", { 0.07, 0.12, 0.06 }, { side * 0.2, -0.09, 0.28 }, { 0, 0, -side * 50 }),
    }
  end),
  ["face.eyepatch"] = {
    part("cylinder", { 0.18, 0.05, 0.18 }, { 0.12, 0.03, 0.3 }, "#382b33", { 90, 0, 0 }),
    part("cylinder", { 0.67, 0.03, 0.64 }, { 0, 0.1, 0 }, "#382b33", { 0, 0, -24 }),
  },

  ["kit.scarf"] = {
    part("cylinder", { 0.48, 0.13, 0.46 }, { 0, 0.53, 0.02 }, BERRY),
    part("box", { 0.13, 0.28, 0.05 }, { 0.11, 0.38, 0.23 }, BERRY, { -14, 0, 10 }),
    part("box", { 0.14, 0.05, 0.06 }, { 0.125, 0.3, 0.255 }, LINEN, { -14, 0, 10 }),
  },
  ["kit.backpack"] = {
    part("box", { 0.56, 0.46, 0.3 }, { 0, 0.42, -0.33 }, BARK),
    part("cylinder", { 0.22, 0.86, 0.22 }, { 0, 0.66, -0.44 }, LEAF, { 0, 0, 90 }),
    part("box", { 0.14, 0.2, 0.2 }, { 0.33, 0.33, -0.3 }, TIMBER),
    part("box", { 0.05, 0.34, 0.04 }, { -0.11, 0.4, 0.15 }, TIMBER, { -18, 0, 0 }),
    part("box", { 0.05, 0.34, 0.04 }, { 0.11, 0.4, 0.15 }, TIMBER, { -18, 0, 0 }),
  },
  ["kit.lute"] = {
    part("sphere", { 0.38, 0.3, 0.15 }, { -0.1, 0.3, 0.28 }, CRUST, { 0, 0, 25 }),
    part("cylinder", { 0.1, 0.03, 0.1 }, { -0.07, 0.315, 0.35 }, SHADE, { 90, 0, 0 }),
    part("box", { 0.38, 0.06, 0.05 }, { 0.2, 0.44, 0.3 }, TIMBER, { 0, 0, 25 }),
    part("box", { 0.12, 0.1, 0.06 }, { 0.4, 0.535, 0.3 }, SAPWOOD, { 0, 0, 25 }),
  },
  ["kit.cape"] = {
    part("cone", { 0.86, 0.82, 0.44 }, { 0, 0.47, -0.16 }, "#b8483f", { 10, 0, 0 }),
    part("cylinder", { 0.42, 0.08, 0.4 }, { 0, 0.54, 0 }, "#b8483f"),
    part("sphere", { 0.1, 0.1, 0.07 }, { 0, 0.5, 0.21 }, GOLD),
  },

  ["icon.scroll"] = {
    part("box", { 0.62, 0.72, 0.04 }, { 0, 0.5, 0 }, PLASTER),
    part("cylinder", { 0.17, 0.74, 0.17 }, { 0, 0.9, 0.03 }, SAPWOOD, { 0, 0, 90 }),
    part("cylinder", { 0.17, 0.74, 0.17 }, { 0, 0.1, 0.03 }, SAPWOOD, { 0, 0, 90 }),
    dyed("cylinder", { 0.11, 0.92, 0.11 }, { 0, 0.9, 0.03 }, { 0, 0, 90 }),
    dyed("cylinder", { 0.11, 0.92, 0.11 }, { 0, 0.1, 0.03 }, { 0, 0, 90 }),
    dyed("box", { 0.3, 0.3, 0.08 }, { 0, 0.5, 0.02 }, { 0, 0, 45 }),
    part("box", { 0.11, 0.11, 0.1 }, { 0, 0.5, 0.03 }, LINEN, { 0, 0, 45 }),
  },
  ["icon.gem"] = {
    dyed("cone", { 0.9, 0.6, 0.9 }, { 0, 0.3, 0 }, { 180, 0, 0 }),
    dyed("cone", { 0.9, 0.32, 0.9 }, { 0, 0.76, 0 }),
  },
  ["icon.sparkles"] = {
    dyed("cone", { 1, 0.5, 0.9 }, { 0, 0.25, 0 }),
    dyed("cone", { 0.5, 0.3, 0.5 }, { 0.3, 0.15, 0.25 }),
    part("box", { 0.16, 0.16, 0.04 }, { -0.28, 0.62, 0 }, GOLD, { 0, 0, 45 }),
    dyed("box", { 0.2, 0.2, 0.04 }, { 0.1, 0.78, 0 }, { 0, 0, 45 }),
    part("box", { 0.11, 0.11, 0.04 }, { 0.36, 0.52, 0 }, GOLD, { 0, 0, 45 }),
  },
  ["icon.egg"] = {
    dyed("sphere", { 0.74, 1, 0.74 }, { 0, 0.5, 0 }),
    part("sphere", { 0.22, 0.24, 0.1 }, { -0.12, 0.64, 0.31 }, LINEN),
    part("sphere", { 0.16, 0.16, 0.1 }, { 0.18, 0.4, 0.29 }, LINEN),
  },
  ["icon.dice"] = join(
    { dyed("box", { 0.8, 0.8, 0.8 }, { 0, 0.4, 0 }), part("sphere", { 0.2, 0.06, 0.2 }, { 0, 0.8, 0 }, LINEN) },
    wreath(4, 0.26, function(x, y)
      return part("sphere", { 0.16, 0.16, 0.06 }, { (x + y) * 0.7, 0.4 + (x - y) * 0.7, 0.4 }, LINEN)
    end)
  ),
  ["icon.shield"] = {
    dyed("box", { 0.8, 0.55, 0.16 }, { 0, 0.68, 0 }),
    dyed("prism", { 0.8, 0.46, 0.16 }, { 0, 0.21, 0 }, { 0, 0, 180 }),
    part("sphere", { 0.3, 0.4, 0.16 }, { 0, 0.56, 0.08 }, LINEN),
  },

  ["item.cash"] = {
    part("cylinder", { 0.6, 0.14, 0.6 }, { -0.2, 0.07, -0.15 }, "#f0b42e"),
    part("cylinder", { 0.6, 0.14, 0.6 }, { -0.24, 0.22, -0.15 }, GOLD),
    part("cylinder", { 0.6, 0.14, 0.6 }, { -0.18, 0.37, -0.15 }, "#f0b42e"),
    part("cylinder", { 0.6, 0.14, 0.6 }, { -0.22, 0.52, -0.15 }, GOLD),
    part("cylinder", { 0.66, 0.14, 0.66 }, { 0.22, 0.33, 0.24 }, GOLD, { 80, 0, -15 }),
    part("cylinder", { 0.42, 0.17, 0.42 }, { 0.22, 0.33, 0.24 }, "#f0a52e", { 80, 0, -15 }),
  },
}
