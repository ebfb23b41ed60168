-- A scripted player, who does in one sitting what a sensible one would.
local player = {}

local SIZES = { house = { 2, 2 }, tavern = { 3, 3 }, farm = { 3, 3 }, sawmill = { 3, 2 } }
-- In order of need. It builds each once the colony has that many colonists.
local PLAN = {
  { "house", 0 },
  { "tavern", 0 },
  { "farm", 0 },
  { "camp", 0 },
  { "house", 0 },
  { "watchtower", 2 },
  { "sawmill", 3 },
  { "house", 5 },
  { "bakery", 5 },
  { "camp", 6 },
  { "watchtower", 6 },
  { "house", 8 },
  { "farm", 8 },
  { "house", 11 },
  { "watchtower", 11 },
  { "house", 14 },
  { "farm", 14 },
  { "camp", 14 },
  { "house", 17 },
  { "bakery", 17 },
}

local function is_clear(map, x, y, width, height)
  for _, things in ipairs({ map.nodes, map.buildings, { map.door } }) do
    for _, it in ipairs(things) do
      local gap = it.kind and not it.left and 1 or 0
      if
        it.x - gap < x + width
        and x < it.x + (it.width or 1) + gap
        and it.y - gap < y + height
        and y < it.y + (it.height or 1) + gap
      then
        return false
      end
    end
  end
  return true
end

local function merit(map, kind, x, y)
  local score = -math.abs(x - 31) - math.abs(y - 32)
  for _, node in ipairs(kind == "camp" and map.nodes or {}) do
    if math.abs(node.x - x) <= 6 and math.abs(node.y - y) <= 6 then
      score = score + (node.kind == "rock" and 3 or node.kind == "tree" and 1 or 0)
    end
  end
  return score
end

local function site_for(map, kind)
  local size, best, most = SIZES[kind] or { 2, 2 }, nil, -math.huge
  for y = 20, 42 do
    for x = 20, 42 do
      local score = merit(map, kind, x, y)
      if score > most and is_clear(map, x, y, size[1], size[2]) then
        best, most = { kind = kind, x = x, y = y }, score
      end
    end
  end
  return best
end

---Gathers by hand, at the real pace, until the Mill has `wanted`. Gives the seconds that it took.
function player.gather(world, who, wanted)
  local began, map = world:now(), who:call("colony.show")
  for _, node in ipairs(map.nodes) do
    local resource = ({ tree = "wood", rock = "stone", bush = "food", vein = "ore" })[node.kind]
    for _ = 1, node.left do
      if map.stock[resource] < math.min(wanted[resource] or 0, map.capacity) then
        who:walk_to(node.x, node.y)
        world:advance("1s")
        local got = who:try("colony.harvest", { node = node.id })
        map.stock[resource] = map.stock[resource] + (got and got.amount or 0)
      end
    end
  end
  return world:now() - began
end

local function build(world, who, kind)
  local seconds = player.gather(world, who, who:call("catalog.show").colony.buildings[kind].cost)
  who:try("colony.place_building", site_for(who:call("colony.show"), kind))
  return seconds
end

---Repairs, enlarges, and builds the first `steps` of the plan as far as it can. Gives the seconds spent gathering.
function player.tend(world, who, steps)
  local seconds, counts, costs = 0, {}, who:call("catalog.show").colony.buildings
  local map = who:call("colony.show")
  if not steps and map.capacity == 200 and map.level >= 2 then
    seconds = player.gather(world, who, { wood = 150, stone = 80 })
  end
  for _, resource in ipairs(not steps and { "wood", "stone", "planks" } or {}) do
    who:try("colony.upgrade_mill")
    who:call("colony.set_order", { resource = resource, on = true })
  end
  for _, building in ipairs(map.buildings) do
    counts[building.kind] = (counts[building.kind] or 0) + 1
    if building.damaged then
      player.gather(world, who, costs[building.kind].cost)
      who:try("colony.repair", { x = building.x, y = building.y })
    end
  end
  for i = 1, steps or #PLAN do
    local kind = PLAN[i][1]
    counts[kind] = (counts[kind] or 0) - 1
    if counts[kind] < 0 and #map.colonists >= PLAN[i][2] and map.level >= costs[kind].level then
      seconds = seconds + build(world, who, kind)
      map = who:call("colony.show")
    end
  end
  return seconds
end

---Does for each visitor what can be done by hand. Raids, crowds and large piles are left to the colonists.
function player.host(world, who)
  for _, visitor in ipairs(who:call("colony.show").visitors) do
    local quest = visitor.quest
    if quest.type == "deliver" or quest.type == "stockpile" then
      player.gather(world, who, { [quest.target] = quest.amount <= 200 and quest.amount or 0 })
      who:try("colony.deliver", { visitor = visitor.id })
    end
    if visitor.ready then
      build(world, who, "house")
    end
    for _ = 1, quest.type == "build" and not visitor.ready and quest.amount or 0 do
      build(world, who, quest.target)
    end
  end
end

return player
