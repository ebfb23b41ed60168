-- Where a sensible player would build, and drag.
local sites = {}

local function key(x, y)
  return y * 64 + x
end

local function each_tile(x, y, width, height, visit)
  for row = y, y + height - 1 do
    for column = x, x + width - 1 do
      visit(key(column, row))
    end
  end
end

---What is on each tile: a building, or "node", "prop", "wall", "belt" or "road".
local function survey(map)
  local ground = { [key(map.door.x, map.door.y)] = "road" }
  for _, road in ipairs(map.roads) do
    ground[key(road[1], road[2])] = "road"
  end
  for _, node in ipairs(map.nodes) do
    ground[key(node.x, node.y)] = "node"
  end
  for _, prop in ipairs(map.props or {}) do
    each_tile(prop.x, prop.y, 3, 3, function(tile)
      ground[tile] = "prop"
    end)
  end
  for _, wall in ipairs(map.walls) do
    ground[key(wall[1], wall[2])] = wall[3] == "wall" and "wall" or "road"
  end
  for _, belt in ipairs(map.belts) do
    for _, tile in ipairs(belt.tiles) do
      ground[key(tile[1], tile[2])] = "belt"
    end
  end
  for _, building in ipairs(map.buildings) do
    each_tile(building.x, building.y, building.width, building.height, function(tile)
      ground[tile] = building
    end)
  end
  return ground
end

---Free, and with a way round it.
local function fits(ground, x, y, kind)
  for row = y - 1, y + kind.height do
    for column = x - 1, x + kind.width do
      local there = ground[key(column, row)]
      local is_inside = row >= y and row < y + kind.height and column >= x and column < x + kind.width
      if there and (is_inside or type(there) == "table") then
        return false
      end
    end
  end
  return true
end

local WORTH = { camp = { rock = 3, tree = 1 }, mine = { vein = 20 } }

---Near `near`, which is the door by default. A camp or a mine also wants its nodes.
function sites.find(map, id, kind, near)
  local ground, scores, best, most = survey(map), {}, nil, -math.huge
  near = near or map.door
  for _, node in ipairs(WORTH[id] and map.nodes or {}) do
    local worth, reach = WORTH[id][node.kind], kind.range - 1
    each_tile(node.x - reach, node.y - reach, worth and 2 * reach + 1 or 0, 2 * reach + 1, function(tile)
      scores[tile] = (scores[tile] or 0) + worth
    end)
  end
  for y = 1, 59 do
    for x = 1, 59 do
      local gap = math.abs(x - near.x) + math.abs(y - near.y)
      local score = (scores[key(x, y)] or 0) - gap - (id == "camp" and math.max(gap - 18, 0) * 10 or 0)
      if score > most and fits(ground, x, y, kind) then
        best, most = { kind = id, x = x, y = y }, score
      end
    end
  end
  return best
end

---The shortest drag from one building to another, or to the door.
function sites.line(map, from, to)
  local ground, after, queue = survey(map), {}, {}
  local finish = to or { x = map.door.x, y = map.door.y, width = 1, height = 1 }
  each_tile(finish.x, finish.y, finish.width, finish.height, function(tile)
    after[tile], queue[#queue + 1] = tile, tile
  end)
  for _, tile in ipairs(queue) do
    for _, beside in ipairs({
      tile - 64,
      tile + 64,
      tile % 64 > 0 and tile - 1 or tile,
      tile % 64 < 63 and tile + 1 or tile,
    }) do
      local there = ground[beside]
      if beside >= 0 and beside < 64 * 64 and not after[beside] then
        after[beside] = tile
        if type(there) == "table" and there.x == from.x and there.y == from.y then
          local line = {}
          repeat
            line[#line + 1] = { x = beside % 64, y = math.floor(beside / 64) }
            local is_last = after[beside] == beside
            beside = after[beside]
          until is_last
          return line
        end
        queue[#queue + 1] = (not there or there == "road" or (there == "belt" and not to)) and beside or nil
      end
    end
  end
end

---A square round the door: its walls, and a gate in the middle of each side and on each road.
function sites.ring(map, radius)
  local ground, walls, gates = survey(map), {}, {}
  for y = map.door.y - radius, map.door.y + radius do
    for x = map.door.x - radius, map.door.x + radius do
      if math.max(math.abs(x - map.door.x), math.abs(y - map.door.y)) == radius then
        local is_gate = x == map.door.x or y == map.door.y or ground[key(x, y)] == "road"
        table.insert(is_gate and gates or walls, { x = x, y = y })
      end
    end
  end
  return walls, gates
end

---The newest of that kind, or nil.
function sites.last(map, id)
  local found
  for _, building in ipairs(map.buildings) do
    found = building.kind == id and building or found
  end
  return found
end

return sites
