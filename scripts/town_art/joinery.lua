-- What looks are put together from. The top of config/looks.lua explains a part.
local c = require("colors")

---@param shape string
---@param size number[]
---@param at number[]
---@param color string
---@param turn? number[]
---@return Part
local function part(shape, size, at, color, turn)
  return { shape = shape, size = size, at = at, color = color, turn = turn }
end

---One list of parts from several.
---@param ... Part[]
---@return Part[]
local function join(...)
  local parts = {}
  for _, list in ipairs({ ... }) do
    for _, each in ipairs(list) do
      parts[#parts + 1] = each
    end
  end
  return parts
end

---A copy of `parts` that moves.
---@param motion string
---@param pivot number[]?
---@param parts Part[]
---@return Part[]
local function moving(motion, pivot, parts)
  local copies = {}
  for index, each in ipairs(parts) do
    copies[index] = part(each.shape, each.size, each.at, each.color, each.turn)
    copies[index].motion, copies[index].pivot = motion, pivot
  end
  return copies
end

---@param at number[]
---@param size number
---@param color? string
---@return Part[]
local function smoke(at, size, color)
  return moving("puff", nil, { part("sphere", { size, size, size }, at, color or "#ffffff") })
end

---A fire that stands on `at`.
---@param at number[]
---@param size number
---@return Part[]
local function fire(at, size)
  return moving("flicker", at, {
    part("cone", { size, size * 1.3, size }, { at[1], at[2] + size * 0.65, at[3] }, c.FLAME),
    part("cone", { size * 0.6, size * 0.8, size * 0.6 }, { at[1], at[2] + size * 0.4, at[3] + size * 0.3 }, c.GOLD),
  })
end

---An arched door in a south wall, standing on height y.
---@param x number
---@param y number
---@param z number
---@param width number
---@param height number
---@return Part[]
local function door(x, y, z, width, height)
  return {
    part("box", { width, height, 0.1 }, { x, y + height / 2, z }, c.TIMBER),
    part("cylinder", { width, 0.1, width }, { x, y + height, z }, c.TIMBER, { 90, 0, 0 }),
    part("sphere", { 0.07, 0.07, 0.07 }, { x + width / 4, y + height * 0.6, z + 0.06 }, c.GLASS),
  }
end

---A lit window in a south wall.
---@param x number
---@param y number
---@param z number
---@param size number
---@return Part[]
local function window(x, y, z, size)
  return {
    part("box", { size + 0.1, size + 0.1, 0.06 }, { x, y, z }, c.TIMBER),
    part("box", { size, size, 0.08 }, { x, y, z }, c.GLASS),
    part("box", { 0.04, size, 0.1 }, { x, y, z }, c.TIMBER),
  }
end

---A window on the wall that faces `degrees` from south towards east, `out` from the point (x, z).
---@param degrees number
---@param out number
---@param x number
---@param y number
---@param z number
---@param size number
---@return Part[]
local function side_window(degrees, out, x, y, z, size)
  local parts = window(x + out * math.sin(math.rad(degrees)), y, z + out * math.cos(math.rad(degrees)), size)
  for _, each in ipairs(parts) do
    each.turn = { 0, degrees, 0 }
  end
  return parts
end

---One in each of the other three walls of a room, for a camera that has turned.
---@param x number
---@param y number
---@param z number
---@param width number
---@param depth number
---@param size number
---@return Part[]
local function side_windows(x, y, z, width, depth, size)
  return join(
    side_window(90, width / 2, x, y, z, size),
    side_window(180, depth / 2, x, y, z, size),
    side_window(270, width / 2, x, y, z, size)
  )
end

---A copy of `parts`, scaled about the origin and then moved to `to`.
---@param parts Part[]
---@param scale number
---@param to number[]
---@return Part[]
local function placed(parts, scale, to)
  local copies = {}
  for index, each in ipairs(parts) do
    local size, at = {}, {}
    for axis = 1, 3 do
      size[axis], at[axis] = each.size[axis] * scale, each.at[axis] * scale + to[axis]
    end
    copies[index] = part(each.shape, size, at, each.color, each.turn)
    copies[index].accent = each.accent
  end
  return copies
end

---The parts that `make(side)` gives for the west (-1) and the east (1).
---@param make fun(side: integer): Part[]
---@return Part[]
local function both(make)
  return join(make(-1), make(1))
end

---A roof whose ridge runs east to west, in two courses a side. `eaves` is the middle of its underside.
---@param eaves number[]
---@param length number
---@param span number
---@param rise number
---@param lower string
---@param upper string
---@return Part[]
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
  return join(slopes, { part("box", { length + 0.14, 0.15, 0.15 }, { x, y + rise + 0.08, z }, c.TIMBER, { 45, 0, 0 }) })
end

---`make(x, z, index)` for each of `count` places on a circle about the origin.
---@param count integer
---@param radius number
---@param make fun(x: number, z: number, index: integer): Part[]
---@return Part[]
local function around(count, radius, make)
  local parts = {}
  for index = 1, count do
    local angle = 2 * math.pi * index / count
    parts = join(parts, make(radius * math.sin(angle), radius * math.cos(angle), index))
  end
  return parts
end

---A spoked wheel that faces south, and turns at `spin` degrees a second if that is given.
---@param hub number[]
---@param size number
---@param color string
---@param spin? number
---@return Part[]
local function wheel(hub, size, color, spin)
  local parts = { part("cylinder", { size * 0.22, 0.14, size * 0.22 }, hub, c.GOLD, { 90, 0, 0 }) }
  for index = 1, 8 do
    local angle, out = math.rad(index * 45), size * 0.44
    local at = { hub[1] + out * math.cos(angle), hub[2] + out * math.sin(angle), hub[3] }
    parts[#parts + 1] = part("box", { size * 0.12, size * 0.42, 0.09 }, at, color, { 0, 0, index * 45 })
  end
  for index = 1, 2 do
    parts[#parts + 1] = part("box", { size * 0.9, size * 0.08, 0.05 }, hub, color, { 0, 0, index * 90 })
  end
  for _, each in ipairs(parts) do
    each.spin, each.pivot = spin, spin and hub
  end
  return parts
end

return {
  part = part,
  join = join,
  moving = moving,
  smoke = smoke,
  fire = fire,
  door = door,
  window = window,
  side_window = side_window,
  side_windows = side_windows,
  placed = placed,
  both = both,
  long_roof = long_roof,
  around = around,
  wheel = wheel,
}
