-- How things are drawn. A reload sends this to the browsers, so a new look needs no client build.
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
local STONE = "#b4bac9"
local PALE_STONE = "#d3d7e0"
local DARK_STONE = "#969db2"
local EARTH = "#e6cd96"
local GLASS = "#ffd970"
local LEAF = "#4fb45c"
local PALE_LEAF = "#7fd165"
local DARK_LEAF = "#389c5b"
local BERRY = "#f0476c"
local GOLD = "#ffcf4d"
local CORAL = "#f0715c"
local LINEN = "#fffdf5"
local PLANK = "#e3b475"
local CRUST = "#dd9440"
local STEEL = "#dfe6f2"
local IRON = "#565b73"
local SHADE = "#4a3428"
local FLAME = "#ff8a3c"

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

-- A copy of `parts` that moves.
local function moving(motion, pivot, parts)
  local copies = {}
  for index, each in ipairs(parts) do
    copies[index] = part(each.shape, each.size, each.at, each.color, each.turn)
    copies[index].motion, copies[index].pivot = motion, pivot
  end
  return copies
end

local function smoke(at, size, color)
  return moving("puff", nil, { part("sphere", { size, size, size }, at, color or "#ffffff") })
end

-- A fire that stands on `at`.
local function fire(at, size)
  return moving("flicker", at, {
    part("cone", { size, size * 1.3, size }, { at[1], at[2] + size * 0.65, at[3] }, FLAME),
    part("cone", { size * 0.6, size * 0.8, size * 0.6 }, { at[1], at[2] + size * 0.4, at[3] + size * 0.3 }, GOLD),
  })
end

-- An arched door in a south wall, standing on height y.
local function door(x, y, z, width, height)
  return {
    part("box", { width, height, 0.1 }, { x, y + height / 2, z }, TIMBER),
    part("cylinder", { width, 0.1, width }, { x, y + height, z }, TIMBER, { 90, 0, 0 }),
    part("sphere", { 0.07, 0.07, 0.07 }, { x + width / 4, y + height * 0.6, z + 0.06 }, GLASS),
  }
end

-- A lit window in a south wall.
local function window(x, y, z, size)
  return {
    part("box", { size + 0.1, size + 0.1, 0.06 }, { x, y, z }, TIMBER),
    part("box", { size, size, 0.08 }, { x, y, z }, GLASS),
    part("box", { 0.04, size, 0.1 }, { x, y, z }, TIMBER),
  }
end

-- A window on the wall that faces `degrees` from south towards east, `out` from the point (x, z).
local function side_window(degrees, out, x, y, z, size)
  local parts = window(x + out * math.sin(math.rad(degrees)), y, z + out * math.cos(math.rad(degrees)), size)
  for _, each in ipairs(parts) do
    each.turn = { 0, degrees, 0 }
  end
  return parts
end

-- One in each of the other three walls of a room, for a camera that has turned.
local function side_windows(x, y, z, width, depth, size)
  return join(
    side_window(90, width / 2, x, y, z, size),
    side_window(180, depth / 2, x, y, z, size),
    side_window(270, width / 2, x, y, z, size)
  )
end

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
    add({ 1.85, 0.09, 0.08 }, 0.92, 0, 0, TIMBER)
    add({ 1.35, 0.5, 0.03 }, 1.13, 0.28, -0.01, LINEN)
    add({ 0.22, 0.5, 0.04 }, 1.5, 0.28, -0.01, CORAL)
    add({ 0.04, 0.54, 0.06 }, 0.46, 0.28, 0, BARK)
    add({ 0.04, 0.54, 0.06 }, 1.0, 0.28, 0, BARK)
    add({ 0.04, 0.54, 0.06 }, 1.8, 0.28, 0, BARK)
  end
  return parts
end

local mill = join(
  {
    part("cylinder", { 3.5, 0.03, 3.5 }, { 0, 0.01, 0.1 }, EARTH),
    part("cylinder", { 2.3, 0.5, 2.3 }, { 0, 0.25, 0 }, STONE),
    part("cylinder", { 2.05, 1.0, 2.05 }, { 0, 1.0, 0 }, PLASTER),
    part("cylinder", { 2.2, 0.12, 2.2 }, { 0, 1.5, 0 }, TIMBER),
    part("cylinder", { 1.7, 1.7, 1.7 }, { 0, 2.35, 0 }, PLASTER),
    part("cylinder", { 1.8, 0.12, 1.8 }, { 0, 3.18, 0 }, TIMBER),
    part("cone", { 2.0, 1.1, 2.0 }, { 0, 3.78, 0 }, CORAL),
    part("cylinder", { 0.05, 0.6, 0.05 }, { 0, 4.5, 0 }, TIMBER),
    part("prism", { 0.26, 0.45, 0.03 }, { 0.24, 4.66, 0 }, GOLD, { 0, 0, -90 }),
    -- The axle and its cap.
    part("cylinder", { 0.2, 0.7, 0.2 }, { 0, 3.1, 0.9 }, TIMBER, { 90, 0, 0 }),
    part("sphere", { 0.34, 0.34, 0.26 }, { 0, 3.1, 1.28 }, GOLD),
    -- The step, sacks of flour and a barrel.
    part("box", { 0.85, 0.14, 0.34 }, { 0, 0.07, 1.3 }, PALE_STONE),
    part("sphere", { 0.44, 0.5, 0.42 }, { -1.12, 0.22, 1.12 }, "#f7e6c0"),
    part("cone", { 0.2, 0.16, 0.2 }, { -1.12, 0.5, 1.12 }, "#f7e6c0", { 180, 0, 0 }),
    part("sphere", { 0.42, 0.34, 0.36 }, { -0.76, 0.16, 1.32 }, "#ecd5a4"),
    part("cylinder", { 0.42, 0.5, 0.42 }, { 1.15, 0.25, 1.15 }, BARK),
    part("cylinder", { 0.45, 0.06, 0.45 }, { 1.15, 0.36, 1.15 }, DARK_STONE),
    part("cylinder", { 0.34, 0.02, 0.34 }, { 1.15, 0.51, 1.15 }, SAPWOOD),
  },
  door(0, 0.14, 1.13, 0.56, 0.7),
  window(0, 2.0, 0.85, 0.3),
  side_windows(0, 2.3, 0, 1.7, 1.7, 0.3),
  side_windows(0, 1, 0, 2.05, 2.05, 0.3),
  sails({ 0, 3.1, 1.18 })
)

local house = join(
  {
    part("box", { 1.62, 0.2, 1.52 }, { 0, 0.1, 0 }, STONE),
    part("box", { 1.5, 0.9, 1.4 }, { 0, 0.65, 0 }, PLASTER),
    part("prism", { 1.5, 0.72, 1.4 }, { 0, 1.46, 0 }, PLASTER),
    -- The frame.
    part("box", { 0.1, 0.9, 0.1 }, { -0.72, 0.65, 0.67 }, TIMBER),
    part("box", { 0.1, 0.9, 0.1 }, { 0.72, 0.65, 0.67 }, TIMBER),
    part("box", { 1.54, 0.08, 1.44 }, { 0, 1.08, 0 }, TIMBER),
    -- The roof, in two courses a side, and the chimney.
    part("box", { 0.7, 0.1, 1.6 }, { -0.68, 1.21, -0.03 }, "#5b93dd", { 0, 0, 44 }),
    part("box", { 0.7, 0.1, 1.6 }, { 0.68, 1.21, -0.03 }, "#5b93dd", { 0, 0, -44 }),
    part("box", { 0.72, 0.12, 1.66 }, { -0.25, 1.67, -0.03 }, "#6fa9ee", { 0, 0, 44 }),
    part("box", { 0.72, 0.12, 1.66 }, { 0.25, 1.67, -0.03 }, "#6fa9ee", { 0, 0, -44 }),
    part("box", { 0.15, 0.15, 1.72 }, { 0, 1.92, -0.03 }, TIMBER, { 0, 0, 45 }),
    part("box", { 0.26, 0.7, 0.26 }, { 0.46, 1.75, -0.3 }, PALE_STONE),
    part("box", { 0.34, 0.08, 0.34 }, { 0.46, 2.12, -0.3 }, DARK_STONE),
    -- The attic window, the step and a window box.
    part("cylinder", { 0.34, 0.06, 0.34 }, { 0, 1.38, 0.7 }, TIMBER, { 90, 0, 0 }),
    part("cylinder", { 0.24, 0.08, 0.24 }, { 0, 1.38, 0.7 }, GLASS, { 90, 0, 0 }),
    part("box", { 0.52, 0.12, 0.22 }, { -0.3, 0.06, 0.86 }, PALE_STONE),
    part("box", { 0.46, 0.11, 0.15 }, { 0.32, 0.44, 0.79 }, BARK),
    part("sphere", { 0.14, 0.13, 0.14 }, { 0.18, 0.53, 0.8 }, "#ff8fb3"),
    part("sphere", { 0.14, 0.13, 0.14 }, { 0.32, 0.53, 0.8 }, PALE_LEAF),
    part("sphere", { 0.14, 0.13, 0.14 }, { 0.46, 0.53, 0.8 }, BERRY),
  },
  door(-0.3, 0.12, 0.73, 0.4, 0.56),
  window(0.32, 0.72, 0.7, 0.28),
  side_windows(0, 0.68, 0, 1.5, 1.4, 0.32),
  smoke({ 0.46, 2.2, -0.3 }, 0.34)
)

-- A log that lies along z.
local function log(x, y)
  return {
    part("cylinder", { 0.4, 0.9, 0.4 }, { x, y, 0 }, BARK, { 90, 0, 0 }),
    part("cylinder", { 0.3, 0.92, 0.3 }, { x, y, 0 }, SAPWOOD, { 90, 0, 0 }),
    part("cylinder", { 0.12, 0.94, 0.12 }, { x, y, 0 }, "#dcae6e", { 90, 0, 0 }),
  }
end

-- A copy of `parts`, scaled about the origin and then moved to `to`.
local function placed(parts, scale, to)
  local copies = {}
  for index, each in ipairs(parts) do
    local size, at = {}, {}
    for axis = 1, 3 do
      size[axis], at[axis] = each.size[axis] * scale, each.at[axis] * scale + to[axis]
    end
    copies[index] = part(each.shape, size, at, each.color, each.turn)
  end
  return copies
end

-- The parts that `make(side)` gives for the west (-1) and the east (1).
local function both(make)
  return join(make(-1), make(1))
end

-- A roof whose ridge runs east to west, in two courses a side. `eaves` is the middle of its underside.
local function long_roof(eaves, length, span, rise, lower, upper)
  local x, y, z = eaves[1], eaves[2], eaves[3]
  local course, pitch = math.sqrt(span * span / 4 + rise * rise) / 2 + 0.06, math.deg(math.atan(2 * rise / span))
  local slopes = both(function(side)
    local turn = { side * pitch, 0, 0 }
    return {
      part("box", { length, 0.1, course }, { x, y + rise * 0.25, z + side * span * 0.375 }, lower, turn),
      part("box", { length + 0.06, 0.12, course }, { x, y + rise * 0.75 + 0.05, z + side * span / 8 }, upper, turn),
    }
  end)
  return join(slopes, { part("box", { length + 0.14, 0.15, 0.15 }, { x, y + rise + 0.08, z }, TIMBER, { 45, 0, 0 }) })
end

local woodpile = join(log(-0.21, 0.2), log(0.21, 0.2), log(0, 0.56))

local stones = {
  part("sphere", { 0.85, 0.75, 0.7 }, { -0.05, 0.35, -0.1 }, STONE, { 14, 20, 18 }),
  part("sphere", { 0.48, 0.4, 0.44 }, { 0.36, 0.17, 0.22 }, DARK_STONE, { 14, 60, 12 }),
  part("sphere", { 0.25, 0.22, 0.25 }, { -0.22, 0.08, 0.4 }, PALE_STONE),
}

local planks = {
  part("box", { 1.1, 0.12, 0.3 }, { 0, 0.06, -0.17 }, "#cf9a5a"),
  part("box", { 1.1, 0.12, 0.3 }, { 0.05, 0.06, 0.17 }, PLANK),
  part("box", { 1.1, 0.12, 0.3 }, { -0.04, 0.2, 0.05 }, SAPWOOD, { 0, 10, 0 }),
  part("box", { 1.1, 0.12, 0.3 }, { 0, 0.34, -0.02 }, PLANK, { 0, -16, 0 }),
}

local loaf = {
  part("sphere", { 1.05, 0.56, 0.62 }, { 0, 0.26, 0 }, CRUST),
  part("sphere", { 0.12, 0.2, 0.44 }, { -0.24, 0.41, 0.03 }, PLASTER, { 8, -20, 0 }),
  part("sphere", { 0.12, 0.2, 0.48 }, { 0, 0.46, 0.03 }, PLASTER, { 8, -20, 0 }),
  part("sphere", { 0.12, 0.2, 0.44 }, { 0.24, 0.41, 0.03 }, PLASTER, { 8, -20, 0 }),
}

local barrel = {
  part("cylinder", { 0.42, 0.5, 0.42 }, { 0, 0.25, 0 }, BARK),
  part("cylinder", { 0.45, 0.06, 0.45 }, { 0, 0.36, 0 }, DARK_STONE),
  part("cylinder", { 0.34, 0.02, 0.34 }, { 0, 0.51, 0 }, SAPWOOD),
}

local tankard = {
  part("cylinder", { 0.36, 0.42, 0.3 }, { 0, 0.21, 0 }, GOLD),
  part("sphere", { 0.46, 0.26, 0.38 }, { 0, 0.45, 0 }, LINEN),
  part("box", { 0.16, 0.22, 0.07 }, { 0.24, 0.2, 0 }, "#e0a62c"),
}

local tavern = join(
  {
    part("box", { 2.4, 1.0, 1.7 }, { 0, 0.5, -0.35 }, PALE_STONE),
    part("box", { 2.6, 0.1, 1.9 }, { 0, 1.05, -0.35 }, TIMBER),
    part("box", { 2.5, 0.8, 1.8 }, { 0, 1.5, -0.35 }, PLASTER),
    part("prism", { 1.8, 0.85, 2.5 }, { 0, 2.32, -0.35 }, PLASTER, { 0, 90, 0 }),
    part("box", { 0.32, 0.9, 0.32 }, { -0.85, 2.7, -0.6 }, PALE_STONE),
    part("box", { 0.4, 0.08, 0.4 }, { -0.85, 3.17, -0.6 }, DARK_STONE),
    -- The gable over the door, which carries the sign.
    part("box", { 1.0, 0.95, 0.5 }, { 0, 1.58, 0.45 }, PLASTER),
    part("prism", { 1.0, 0.5, 1.0 }, { 0, 2.3, 0.2 }, PLASTER),
    part("cylinder", { 0.86, 0.06, 0.86 }, { 0, 1.7, 0.72 }, TIMBER, { 90, 0, 0 }),
    -- The terrace and its table.
    part("box", { 2.8, 0.06, 0.95 }, { 0, 0.03, 0.95 }, PLANK),
    part("cylinder", { 0.12, 0.34, 0.12 }, { 0.88, 0.2, 1.05 }, TIMBER),
    part("cylinder", { 0.62, 0.07, 0.62 }, { 0.88, 0.39, 1.05 }, CORAL),
    part("cylinder", { 0.22, 0.22, 0.22 }, { 0.44, 0.15, 1.22 }, BARK),
  },
  both(function(side)
    return join({
      part("box", { 0.1, 0.8, 0.1 }, { side * 1.22, 1.5, 0.53 }, TIMBER),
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
  placed(barrel, 1, { -1.12, 0.06, 1.05 }),
  placed(barrel, 0.8, { -0.7, 0.06, 1.2 })
)

local camp = join(
  {
    part("cylinder", { 2.1, 0.03, 2.1 }, { 0, 0.01, 0 }, EARTH),
    -- The tent, with a stripe and a pennant.
    part("prism", { 1.3, 1.05, 1.1 }, { -0.28, 0.53, -0.35 }, "#ffb454"),
    part("prism", { 1.35, 1.09, 0.3 }, { -0.28, 0.545, -0.35 }, LINEN),
    part("prism", { 0.56, 0.72, 0.04 }, { -0.28, 0.36, 0.2 }, SHADE),
    part("cylinder", { 0.05, 0.6, 0.05 }, { -0.28, 1.25, 0.18 }, TIMBER),
    part("prism", { 0.2, 0.34, 0.03 }, { -0.09, 1.43, 0.18 }, LEAF, { 0, 0, -90 }),
    -- The fire.
    part("cylinder", { 0.52, 0.09, 0.52 }, { -0.5, 0.05, 0.62 }, DARK_STONE),
    part("box", { 0.4, 0.08, 0.08 }, { -0.5, 0.12, 0.62 }, SHADE, { 0, 40, 0 }),
    -- An axe in a stump.
    part("cylinder", { 0.36, 0.26, 0.36 }, { 0.2, 0.13, 0.66 }, BARK),
    part("cylinder", { 0.29, 0.03, 0.29 }, { 0.2, 0.27, 0.66 }, SAPWOOD),
    part("box", { 0.05, 0.5, 0.05 }, { 0.34, 0.5, 0.66 }, TIMBER, { 0, 0, -45 }),
    part("box", { 0.24, 0.16, 0.04 }, { 0.21, 0.33, 0.66 }, STEEL, { 0, 0, -45 }),
  },
  fire({ -0.5, 0.1, 0.62 }, 0.36),
  smoke({ -0.5, 0.6, 0.62 }, 0.26),
  placed(woodpile, 0.68, { 0.66, 0, -0.35 }),
  placed(stones, 0.5, { 0.68, 0, 0.4 })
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
local cabbage = { part("sphere", { 0.32, 0.28, 0.32 }, { 0, 0.12, 0 }, PALE_LEAF) }
local pumpkin = {
  part("sphere", { 0.35, 0.27, 0.33 }, { 0, 0.12, 0 }, FLAME),
  part("box", { 0.05, 0.1, 0.05 }, { 0, 0.28, 0 }, DARK_LEAF),
}

local farm = join(
  {
    part("box", { 2.85, 0.06, 2.85 }, { 0, 0.03, 0 }, "#bd8a5a"),
    -- The barn.
    part("box", { 1.0, 0.75, 0.9 }, { -0.85, 0.42, -0.9 }, "#e8584f"),
    part("prism", { 1.0, 0.48, 0.9 }, { -0.85, 1.03, -0.9 }, "#e8584f"),
    part("box", { 0.85, 0.09, 1.05 }, { -1.14, 1.04, -0.9 }, PLASTER, { 0, 0, 44 }),
    part("box", { 0.85, 0.09, 1.05 }, { -0.56, 1.04, -0.9 }, PLASTER, { 0, 0, -44 }),
    part("box", { 0.52, 0.56, 0.04 }, { -0.85, 0.34, -0.44 }, "#b83f3c"),
    part("box", { 0.72, 0.06, 0.06 }, { -0.85, 0.34, -0.43 }, LINEN, { 0, 0, 47 }),
    part("box", { 0.72, 0.06, 0.06 }, { -0.85, 0.34, -0.43 }, LINEN, { 0, 0, -47 }),
    -- The scarecrow.
    part("box", { 0.06, 0.7, 0.06 }, { 1.0, 0.35, 0.35 }, TIMBER),
    part("box", { 0.72, 0.1, 0.1 }, { 1.0, 0.76, 0.35 }, "#5b93dd"),
    part("cone", { 0.38, 0.5, 0.26 }, { 1.0, 0.68, 0.35 }, "#6fa9ee"),
    part("sphere", { 0.3, 0.28, 0.28 }, { 1.0, 0.98, 0.35 }, PLASTER),
    part("cone", { 0.52, 0.22, 0.52 }, { 1.0, 1.18, 0.31 }, GOLD, { -16, 0, 8 }),
  },
  furrow(-1.1, -0.25, 4, wheat),
  furrow(-0.6, -0.25, 4, wheat),
  furrow(0.05, -1.3, 5, cabbage),
  furrow(0.55, -1.3, 5, cabbage),
  furrow(1.08, -1.26, 6, pumpkin)
)

-- A circular saw that turns about `hub`. Three squares make its twelve teeth.
local function saw(hub)
  local parts = { part("cylinder", { 0.2, 0.1, 0.2 }, hub, CORAL, { 90, 0, 0 }) }
  for index = 1, 3 do
    parts[index + 1] = part("box", { 0.68, 0.68, 0.03 }, hub, STEEL, { 0, 0, index * 30 })
    parts[index + 1].spin = -160
  end
  return parts
end

local sawmill = join(
  {
    part("box", { 2.85, 0.1, 1.85 }, { 0, 0.05, 0 }, EARTH),
    part("box", { 2.3, 1.15, 0.8 }, { 0, 0.65, -0.48 }, "#c58a52"),
    part("prism", { 0.8, 0.45, 2.3 }, { 0, 1.44, -0.48 }, "#c58a52", { 0, 90, 0 }),
    part("box", { 2.34, 0.04, 0.84 }, { 0, 0.45, -0.48 }, BARK),
    part("box", { 2.34, 0.04, 0.84 }, { 0, 0.8, -0.48 }, BARK),
    part("box", { 1.1, 0.95, 0.06 }, { -0.1, 0.58, -0.07 }, SHADE),
    -- The bench, with a log on its way into the saw.
    part("box", { 1.9, 0.3, 0.44 }, { -0.35, 0.25, 0.55 }, TIMBER),
    part("cylinder", { 0.34, 0.95, 0.34 }, { -0.88, 0.56, 0.55 }, BARK, { 0, 0, 90 }),
    part("cylinder", { 0.25, 0.98, 0.25 }, { -0.88, 0.56, 0.55 }, SAPWOOD, { 0, 0, 90 }),
    part("cone", { 0.5, 0.2, 0.3 }, { 0.1, 0.18, 0.8 }, SAPWOOD),
  },
  long_roof({ 0, 1.16, -0.45 }, 2.6, 1.1, 0.56, "#27a594", "#3fc2ad"),
  window(0.8, 0.78, -0.07, 0.26),
  side_windows(0, 0.72, -0.48, 2.3, 0.8, 0.26),
  saw({ 0, 0.58, 0.55 }),
  smoke({ 0.1, 0.6, 0.75 }, 0.2, SAPWOOD),
  placed(planks, 0.72, { 1.0, 0.1, 0.55 })
)

local function awning()
  local parts = {}
  for index = 1, 5 do
    local color = index % 2 == 1 and "#f2709c" or LINEN
    parts[index] = part("box", { 0.26, 0.05, 0.42 }, { index * 0.26 - 1, 0.96, 0.56 }, color, { 24, 0, 0 })
  end
  return parts
end

local bakery = join(
  {
    part("box", { 1.3, 1.25, 1.2 }, { -0.22, 0.62, -0.22 }, PLASTER),
    part("prism", { 1.2, 0.55, 1.3 }, { -0.22, 1.52, -0.22 }, PLASTER, { 0, 90, 0 }),
    -- The counter.
    part("box", { 0.95, 0.42, 0.05 }, { -0.22, 0.62, 0.38 }, GLASS),
    part("box", { 1.15, 0.34, 0.4 }, { -0.22, 0.17, 0.68 }, TIMBER),
    -- The oven.
    part("sphere", { 0.8, 1.3, 0.95 }, { 0.6, 0.15, 0.2 }, "#e08463"),
    part("cylinder", { 0.36, 0.2, 0.42 }, { 0.64, 0.24, 0.6 }, SHADE, { 90, 0, 0 }),
    part("cylinder", { 0.26, 1.2, 0.26 }, { 0.68, 1.2, 0.05 }, "#e08463"),
    part("cylinder", { 0.34, 0.08, 0.34 }, { 0.68, 1.8, 0.05 }, PALE_STONE),
  },
  fire({ 0.64, 0.07, 0.68 }, 0.22),
  smoke({ 0.68, 1.88, 0.05 }, 0.44),
  side_window(180, 0.6, -0.22, 0.72, -0.22, 0.34),
  side_window(270, 0.65, -0.22, 0.72, -0.22, 0.34),
  long_roof({ -0.22, 1.2, -0.22 }, 1.45, 1.35, 0.62, "#ef7fa6", "#ff9dbe"),
  awning(),
  placed(loaf, 1, { -0.22, 1.86, -0.15 }),
  placed(loaf, 0.4, { -0.48, 0.34, 0.74 }),
  placed(loaf, 0.4, { 0.04, 0.34, 0.74 })
)

local watchtower = join(
  {
    part("cylinder", { 1.7, 0.35, 1.7 }, { 0, 0.17, 0 }, DARK_STONE),
    part("cylinder", { 1.3, 1.9, 1.3 }, { 0, 1.2, 0 }, STONE),
    part("box", { 1.55, 0.14, 1.55 }, { 0, 2.15, 0 }, TIMBER),
    part("box", { 1.45, 0.3, 1.45 }, { 0, 2.36, 0 }, PLANK),
    part("box", { 1.25, 0.02, 1.25 }, { 0, 2.52, 0 }, TIMBER),
    part("pyramid", { 1.6, 0.8, 1.6 }, { 0, 3.6, 0 }, "#5f74e0"),
    part("cylinder", { 0.05, 0.5, 0.05 }, { 0, 4.15, 0 }, TIMBER),
    -- The banner.
    part("box", { 0.46, 0.62, 0.04 }, { 0, 2.12, 0.8 }, CORAL),
    part("prism", { 0.46, 0.22, 0.04 }, { 0, 1.7, 0.8 }, CORAL, { 0, 0, 180 }),
    part("box", { 0.18, 0.18, 0.06 }, { 0, 2.08, 0.8 }, GOLD, { 0, 0, 45 }),
  },
  both(function(side)
    return {
      part("box", { 0.11, 0.75, 0.11 }, { side * 0.64, 2.85, 0.64 }, TIMBER),
      part("box", { 0.11, 0.75, 0.11 }, { side * 0.64, 2.85, -0.64 }, TIMBER),
      part("box", { 0.26, 0.14, 0.06 }, { side * 0.46, 1.1 + side * 0.2, 0.46 }, PALE_STONE, { 0, side * 45, 0 }),
    }
  end),
  -- The flag flies while there is a guard.
  moving("flicker", { 0, 4.24, 0 }, { part("prism", { 0.34, 0.62, 0.04 }, { 0.32, 4.24, 0 }, CORAL, { 0, 0, -90 }) }),
  side_windows(0, 1.4, 0, 1.3, 1.3, 0.18),
  door(0, 0.3, 0.66, 0.42, 0.45)
)

local smithy = join(
  {
    part("box", { 1.85, 0.08, 1.85 }, { 0, 0.04, 0 }, PALE_STONE),
    part("box", { 1.15, 1.05, 1.0 }, { -0.3, 0.55, -0.38 }, STONE),
    part("prism", { 1.0, 0.5, 1.15 }, { -0.3, 1.32, -0.38 }, STONE, { 0, 90, 0 }),
    -- The forge.
    part("box", { 0.72, 0.9, 0.9 }, { 0.55, 0.45, -0.15 }, DARK_STONE),
    part("pyramid", { 0.78, 0.8, 0.94 }, { 0.55, 1.3, -0.15 }, "#c9705a"),
    part("box", { 0.36, 1.1, 0.36 }, { 0.55, 1.6, -0.15 }, "#c9705a"),
    part("box", { 0.46, 0.1, 0.46 }, { 0.55, 2.15, -0.15 }, IRON),
    part("box", { 0.5, 0.42, 0.06 }, { 0.55, 0.52, 0.29 }, SHADE),
    -- The anvil, with a hot bar on it.
    part("cylinder", { 0.42, 0.22, 0.42 }, { -0.05, 0.18, 0.64 }, BARK),
    part("box", { 0.2, 0.16, 0.16 }, { -0.05, 0.36, 0.64 }, IRON),
    part("box", { 0.46, 0.15, 0.26 }, { -0.05, 0.5, 0.64 }, IRON),
    part("cone", { 0.15, 0.26, 0.22 }, { -0.41, 0.5, 0.64 }, IRON, { 0, 0, 90 }),
    part("box", { 0.26, 0.04, 0.07 }, { -0.03, 0.6, 0.64 }, FLAME, { 0, 20, 0 }),
    -- A sword by the door.
    part("box", { 0.09, 0.55, 0.03 }, { -0.78, 0.36, 0.5 }, STEEL),
    part("box", { 0.26, 0.06, 0.06 }, { -0.78, 0.65, 0.5 }, GOLD),
    part("box", { 0.06, 0.16, 0.06 }, { -0.78, 0.75, 0.5 }, TIMBER),
  },
  long_roof({ -0.32, 1.02, -0.38 }, 1.25, 1.2, 0.58, IRON, "#6f7694"),
  fire({ 0.55, 0.32, 0.32 }, 0.3),
  smoke({ 0.55, 2.25, -0.15 }, 0.46, PALE_STONE),
  moving("beat", { 0.42, 0.7, 0.64 }, {
    part("box", { 0.46, 0.05, 0.05 }, { 0.2, 0.72, 0.64 }, TIMBER),
    part("box", { 0.15, 0.2, 0.15 }, { -0.03, 0.72, 0.64 }, STEEL),
  }),
  side_window(180, 0.5, -0.3, 0.62, -0.38, 0.28),
  side_window(270, 0.575, -0.3, 0.62, -0.38, 0.28),
  door(-0.35, 0.08, 0.13, 0.42, 0.5),
  placed(barrel, 0.7, { 0.66, 0.08, 0.7 })
)

local function goblin(skin, cloth, gear)
  local body = {
    part("cone", { 0.52, 0.6, 0.46 }, { 0, 0.4, 0 }, cloth),
    part("sphere", { 0.66, 0.54, 0.56 }, { 0, 0.7, 0.03 }, skin),
    part("cone", { 0.12, 0.2, 0.12 }, { 0, 0.69, 0.37 }, skin, { 90, 0, 0 }),
    part("box", { 0.26, 0.05, 0.06 }, { 0, 0.57, 0.26 }, SHADE),
  }
  local sides = both(function(side)
    return {
      part("pyramid", { 0.24, 0.42, 0.08 }, { side * 0.46, 0.82, 0 }, skin, { 0, 0, -side * 68 }),
      part("sphere", { 0.17, 0.16, 0.08 }, { side * 0.14, 0.78, 0.26 }, "#fff07a"),
      part("box", { 0.05, 0.09, 0.04 }, { side * 0.13, 0.78, 0.3 }, SHADE),
      part("box", { 0.2, 0.04, 0.06 }, { side * 0.14, 0.87, 0.26 }, SHADE, { 0, 0, side * 22 }),
      part("pyramid", { 0.06, 0.1, 0.05 }, { side * 0.1, 0.61, 0.3 }, LINEN),
      part("sphere", { 0.15, 0.15, 0.15 }, { side * 0.3, 0.36, 0.12 }, skin),
      part("sphere", { 0.18, 0.14, 0.25 }, { side * 0.13, 0.06, 0.05 }, skin),
    }
  end)
  return join(body, sides, gear)
end

-- Their clothes and gear are in warm colours, since green skin alone is lost against the grass.
local grunt = goblin("#2f9e63", "#b8483f", {
  part("cone", { 0.22, 0.62, 0.22 }, { 0.36, 0.58, 0.28 }, BARK, { 210, 0, 0 }),
  part("prism", { 0.12, 0.24, 0.42 }, { 0, 1.04, 0 }, "#e0453f"),
})

local runner = goblin("#3fb7a0", "#7a4fc2", {
  part("cone", { 0.56, 0.55, 0.52 }, { 0, 1.1, -0.14 }, "#8f5fdb", { -30, 0, 0 }),
  part("box", { 0.14, 0.04, 0.45 }, { 0.08, 0.5, -0.36 }, GOLD, { 15, -15, 0 }),
  part("pyramid", { 0.1, 0.38, 0.04 }, { 0.31, 0.47, 0.3 }, STEEL, { 55, 0, 0 }),
})

local brute = goblin("#3d8f80", SHADE, {
  part("sphere", { 0.56, 0.44, 0.5 }, { 0, 0.32, 0.02 }, "#b8483f"),
  part("sphere", { 0.62, 0.3, 0.54 }, { 0, 0.94, -0.03 }, IRON),
  part("cone", { 0.13, 0.3, 0.13 }, { -0.24, 1.13, 0 }, LINEN, { 0, 0, 30 }),
  part("cone", { 0.13, 0.3, 0.13 }, { 0.24, 1.13, 0 }, LINEN, { 0, 0, -30 }),
  part("box", { 0.06, 0.6, 0.06 }, { 0.36, 0.5, 0.25 }, TIMBER, { 35, 0, 0 }),
  part("box", { 0.24, 0.24, 0.36 }, { 0.38, 0.75, 0.43 }, DARK_STONE, { 35, 0, 0 }),
})

-- Berries all round a bush, since the client turns each node a different way.
local function berries(count)
  local parts = {}
  for index = 1, count do
    local around, up = index * 2.4, math.rad(8 + 64 * index / count)
    local out = 0.43 * math.cos(up)
    local at = { out * math.cos(around), 0.28 + 0.35 * math.sin(up), out * math.sin(around) }
    parts[index] = part("sphere", { 0.16, 0.16, 0.16 }, at, BERRY)
  end
  return parts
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
  ["building.mill"] = mill,
  ["building.house"] = house,
  ["building.tavern"] = tavern,
  ["building.camp"] = camp,
  ["building.farm"] = farm,
  ["building.sawmill"] = sawmill,
  ["building.bakery"] = bakery,
  ["building.watchtower"] = watchtower,
  ["building.smithy"] = smithy,
  -- Only the build bar shows this. On the map the client joins roads up itself.
  ["building.road"] = {
    part("box", { 1, 0.08, 1 }, { 0, 0.04, 0 }, EARTH),
    part("cylinder", { 0.42, 0.08, 0.38 }, { -0.22, 0.1, -0.22 }, STONE),
    part("cylinder", { 0.34, 0.08, 0.36 }, { 0.24, 0.1, -0.18 }, PALE_STONE),
    part("cylinder", { 0.34, 0.08, 0.34 }, { -0.2, 0.1, 0.24 }, PALE_STONE),
    part("cylinder", { 0.42, 0.08, 0.38 }, { 0.22, 0.1, 0.25 }, DARK_STONE),
  },

  ["goblin.grunt"] = grunt,
  ["goblin.runner"] = placed(runner, 0.85, { 0, 0, 0 }),
  ["goblin.brute"] = placed(brute, 1.55, { 0, 0, 0 }),

  -- A map has hundreds of nodes, so these keep to a few parts each.
  ["node.tree"] = {
    part("cylinder", { 0.24, 0.8, 0.24 }, { 0, 0.4, 0 }, BARK),
    part("sphere", { 1.15, 1.0, 1.15 }, { 0, 1.15, 0 }, LEAF),
    part("sphere", { 0.74, 0.68, 0.74 }, { 0.14, 1.64, 0.08 }, PALE_LEAF),
    part("sphere", { 0.64, 0.56, 0.64 }, { -0.38, 0.9, 0.2 }, DARK_LEAF),
  },
  ["node.tree.spent"] = {
    part("cone", { 0.52, 0.3, 0.52 }, { 0, 0.15, 0 }, TIMBER),
    part("cylinder", { 0.32, 0.28, 0.32 }, { 0, 0.14, 0 }, BARK),
    part("cylinder", { 0.25, 0.04, 0.25 }, { 0, 0.29, 0 }, SAPWOOD),
  },
  ["node.rock"] = {
    part("sphere", { 0.86, 0.9, 0.72 }, { -0.05, 0.2, -0.04 }, STONE, { 14, 20, 18 }),
    part("sphere", { 0.52, 0.46, 0.42 }, { 0.28, 0.1, 0.22 }, PALE_STONE, { 24, 35, 18 }),
    part("sphere", { 0.25, 0.22, 0.24 }, { -0.3, 0.06, 0.36 }, DARK_STONE),
  },
  ["node.rock.spent"] = {
    part("sphere", { 0.25, 0.18, 0.22 }, { -0.16, 0.04, -0.08 }, STONE),
    part("sphere", { 0.2, 0.14, 0.18 }, { 0.2, 0.03, 0.02 }, DARK_STONE),
    part("sphere", { 0.15, 0.12, 0.15 }, { -0.02, 0.03, 0.22 }, PALE_STONE),
  },
  ["node.bush"] = join({ part("sphere", { 0.88, 0.72, 0.88 }, { 0, 0.28, 0 }, DARK_LEAF) }, berries(9)),
  ["node.bush.spent"] = { part("sphere", { 0.66, 0.48, 0.66 }, { 0, 0.17, 0 }, "#86ad62") },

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
  ["item.wood"] = woodpile,
  ["item.stone"] = stones,
  ["item.planks"] = planks,
  ["item.bread"] = loaf,
  ["item.food"] = {
    part("sphere", { 0.5, 0.5, 0.5 }, { -0.24, 0.25, 0.14 }, BERRY),
    part("sphere", { 0.5, 0.5, 0.5 }, { 0.26, 0.25, 0.06 }, "#d93560"),
    part("sphere", { 0.5, 0.5, 0.5 }, { 0, 0.6, 0 }, "#ff6685"),
    part("sphere", { 0.46, 0.12, 0.26 }, { 0.2, 0.92, 0 }, LEAF, { 20, 0, 28 }),
    part("sphere", { 0.36, 0.1, 0.22 }, { -0.16, 0.9, 0.04 }, PALE_LEAF, { 20, 0, -30 }),
  },
}
