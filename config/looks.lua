-- How things are drawn. A reload sends this to the browsers, so a new look needs no client build.
--
-- A look is a list of up to 64 parts, measured in tiles and degrees from the middle of the footprint at ground level.
-- x is east, y is up and z is south, towards the camera.
--
--   shape   box, sphere, cylinder, cone, pyramid, or prism (a roof whose ridge runs along z)
--   size    its bounding box
--   at      its centre
--   color   "#rrggbb"
--   turn    its rotation about x, y and z
--   spin    degrees a second, about the z axis through `pivot` or else its own centre
--
-- Looks are named building.KIND, node.KIND, node.KIND.spent, prop.KIND and item.ID.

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
    add({ 1.35, 0.5, 0.03 }, 1.13, 0.28, -0.01, "#fffdf5")
    add({ 0.22, 0.5, 0.04 }, 1.5, 0.28, -0.01, "#f0715c")
    add({ 0.04, 0.54, 0.06 }, 0.46, 0.28, 0, BARK)
    add({ 0.04, 0.54, 0.06 }, 1.0, 0.28, 0, BARK)
    add({ 0.04, 0.54, 0.06 }, 1.8, 0.28, 0, BARK)
  end
  return parts
end

local mill = join({
  part("cylinder", { 3.5, 0.03, 3.5 }, { 0, 0.01, 0.1 }, EARTH),
  part("cylinder", { 2.3, 0.5, 2.3 }, { 0, 0.25, 0 }, STONE),
  part("cylinder", { 2.05, 1.0, 2.05 }, { 0, 1.0, 0 }, PLASTER),
  part("cylinder", { 2.2, 0.12, 2.2 }, { 0, 1.5, 0 }, TIMBER),
  part("cylinder", { 1.7, 1.7, 1.7 }, { 0, 2.35, 0 }, PLASTER),
  part("cylinder", { 1.8, 0.12, 1.8 }, { 0, 3.18, 0 }, TIMBER),
  part("cone", { 2.0, 1.1, 2.0 }, { 0, 3.78, 0 }, "#f0715c"),
  part("cylinder", { 0.05, 0.6, 0.05 }, { 0, 4.5, 0 }, TIMBER),
  part("prism", { 0.26, 0.45, 0.03 }, { 0.24, 4.66, 0 }, "#ffcf4d", { 0, 0, -90 }),
  -- The axle and its cap.
  part("cylinder", { 0.2, 0.7, 0.2 }, { 0, 3.1, 0.9 }, TIMBER, { 90, 0, 0 }),
  part("sphere", { 0.34, 0.34, 0.26 }, { 0, 3.1, 1.28 }, "#ffcf4d"),
  -- The step, sacks of flour and a barrel.
  part("box", { 0.85, 0.14, 0.34 }, { 0, 0.07, 1.3 }, PALE_STONE),
  part("sphere", { 0.44, 0.5, 0.42 }, { -1.12, 0.22, 1.12 }, "#f7e6c0"),
  part("cone", { 0.2, 0.16, 0.2 }, { -1.12, 0.5, 1.12 }, "#f7e6c0", { 180, 0, 0 }),
  part("sphere", { 0.42, 0.34, 0.36 }, { -0.76, 0.16, 1.32 }, "#ecd5a4"),
  part("cylinder", { 0.42, 0.5, 0.42 }, { 1.15, 0.25, 1.15 }, BARK),
  part("cylinder", { 0.45, 0.06, 0.45 }, { 1.15, 0.36, 1.15 }, DARK_STONE),
  part("cylinder", { 0.34, 0.02, 0.34 }, { 1.15, 0.51, 1.15 }, SAPWOOD),
}, door(0, 0.14, 1.13, 0.56, 0.7), window(0, 2.0, 0.85, 0.3), sails({ 0, 3.1, 1.18 }))

local house = join({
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
}, door(-0.3, 0.12, 0.73, 0.4, 0.56), window(0.32, 0.72, 0.7, 0.28))

-- A log that lies along z.
local function log(x, y)
  return {
    part("cylinder", { 0.4, 0.9, 0.4 }, { x, y, 0 }, BARK, { 90, 0, 0 }),
    part("cylinder", { 0.3, 0.92, 0.3 }, { x, y, 0 }, SAPWOOD, { 90, 0, 0 }),
    part("cylinder", { 0.12, 0.94, 0.12 }, { x, y, 0 }, "#dcae6e", { 90, 0, 0 }),
  }
end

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

return {
  ["building.mill"] = mill,
  ["building.house"] = house,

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

  ["item.wood"] = join(log(-0.21, 0.2), log(0.21, 0.2), log(0, 0.56)),
  ["item.stone"] = {
    part("sphere", { 0.85, 0.75, 0.7 }, { -0.05, 0.35, -0.1 }, STONE, { 14, 20, 18 }),
    part("sphere", { 0.48, 0.4, 0.44 }, { 0.36, 0.17, 0.22 }, DARK_STONE, { 14, 60, 12 }),
    part("sphere", { 0.25, 0.22, 0.25 }, { -0.22, 0.08, 0.4 }, PALE_STONE),
  },
  ["item.food"] = {
    part("sphere", { 0.5, 0.5, 0.5 }, { -0.24, 0.25, 0.14 }, BERRY),
    part("sphere", { 0.5, 0.5, 0.5 }, { 0.26, 0.25, 0.06 }, "#d93560"),
    part("sphere", { 0.5, 0.5, 0.5 }, { 0, 0.6, 0 }, "#ff6685"),
    part("sphere", { 0.46, 0.12, 0.26 }, { 0.2, 0.92, 0 }, LEAF, { 20, 0, 28 }),
    part("sphere", { 0.36, 0.1, 0.22 }, { -0.16, 0.9, 0.04 }, PALE_LEAF, { 20, 0, -30 }),
  },
}
