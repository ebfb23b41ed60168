-- Shorthand for the parts of a look. Without a colour, a part takes the figure's accent.
local shapes = {}

---@param value number
---@return number
local function tidy(value)
  return math.floor(value * 1000 + 0.5) / 1000
end

---@param shape string
---@return fun(size: number[], at: number[], color?: string, turn?: number[]): Part
local function maker(shape)
  return function(size, at, color, turn)
    at = { tidy(at[1]), tidy(at[2]), tidy(at[3]) }
    return { shape = shape, size = size, at = at, color = color or "#9aa0a6", accent = not color or nil, turn = turn }
  end
end

shapes.box, shapes.ball, shapes.drum = maker("box"), maker("sphere"), maker("cylinder")
shapes.cone, shapes.spike, shapes.wedge = maker("cone"), maker("pyramid"), maker("prism")

---One list from parts and lists of parts.
---@param nested table
---@param into? Part[]
---@return Part[]
function shapes.flat(nested, into)
  into = into or {}
  for _, each in ipairs(nested) do
    if each.shape then
      into[#into + 1] = each
    else
      shapes.flat(each, into)
    end
  end
  return into
end

---Parts and their mirror images.
---@param ... Part|Part[]
---@return Part[]
function shapes.both(...)
  local parts = shapes.flat({ ... })
  for i = 1, #parts do
    local twin = {}
    for field, value in pairs(parts[i]) do
      twin[field] = value
    end
    twin.at = { -twin.at[1], twin.at[2], twin.at[3] }
    twin.turn = twin.turn and { twin.turn[1], -twin.turn[2], -twin.turn[3] }
    parts[#parts + 1] = twin
  end
  return parts
end

---Parts at even steps round a circle, of which `make` is given the sine, the cosine and the degrees.
---@param count integer
---@param make fun(sin: number, cos: number, degrees: number): Part|Part[]
---@return Part[]
function shapes.ring(count, make)
  local parts = {}
  for i = 1, count do
    local degrees = tidy((i - 1) * 360 / count)
    parts[i] = make(math.sin(math.rad(degrees)), math.cos(math.rad(degrees)), degrees)
  end
  return shapes.flat(parts)
end

---Makes parts circle a point, as seen from the front.
---@param pivot number[]
---@param speed number # Degrees a second.
---@param parts Part[]
---@return Part[]
function shapes.orbit(pivot, speed, parts)
  for _, part in ipairs(parts) do
    part.pivot, part.spin = pivot, speed
  end
  return parts
end

---@param at number[] # Of the right one.
---@param color? string
---@return Part[]
function shapes.eyes(at, color)
  return shapes.both(shapes.box({ 0.08, 0.11, 0.06 }, at, color or "#2b2533"))
end

---Two stumpy legs.
---@param color? string
---@return Part[]
function shapes.legs(color)
  return shapes.both(shapes.box({ 0.2, 0.24, 0.26 }, { 0.16, 0.12, 0.02 }, color))
end

-- For rarities 2 to 6: x, z, height and lean.
local ROOTED = {
  { 0.46, 0.3, 0.22, -16 },
  { -0.46, 0.3, 0.26, 16 },
  { 0.56, 0.14, 0.32, -24 },
  { -0.58, 0.14, 0.34, 24 },
  { 0.32, 0.44, 0.18, -8 },
}

---Adds a crystal for each rarity above common. They grow from the ground, and from ancient on they circle in the air.
---@param body table # Parts and lists of parts, up to 55 in all.
---@return Part[]
function shapes.with_crystals(body)
  local crystals = {}
  for i, spot in ipairs(ROOTED) do
    crystals[i] = shapes.spike({ 0.13, spot[3], 0.13 }, { spot[1], spot[3] / 2, spot[2] }, nil, { 0, 0, spot[4] })
  end
  local floating = shapes.ring(4, function(sin, cos, degrees)
    return shapes.spike({ 0.1, 0.16, 0.1 }, { 0.64 * sin, 0.72 + 0.64 * cos, -0.2 }, nil, { 0, 0, -degrees })
  end)
  shapes.flat(shapes.orbit({ 0, 0.72, -0.2 }, 40, floating), crystals)
  for i, crystal in ipairs(crystals) do
    crystal.rank = i + 1
  end
  return shapes.flat({ body, crystals })
end

return shapes
