-- A scripted player, who does in one sitting what a sensible one would.
local sites = require("spec.sites")
local player = {}

local BY_HAND = { tree = "wood", rock = "stone", bush = "food" }
-- In order of need. She builds each once the colony has that many colonists, and its level, and can pay.
-- stylua: ignore
local PLAN = {
  { "house", 0 }, { "tavern", 0 }, { "farm", 0 }, { "camp", 0 }, { "house", 0 }, { "watchtower", 2 }, { "sawmill", 3 },
  { "house", 5 }, { "bakery", 5 }, { "camp", 6 }, { "watchtower", 6 }, { "smithy", 6 }, { "market", 6 },
  { "ice_hut", 5 }, { "house", 8 }, { "farm", 8 }, { "pasture", 6 }, { "weaver", 7 }, { "mine", 8 }, { "house", 11 },
  { "watchtower", 11 }, { "smelter", 9 }, { "tailor", 10 }, { "depot", 11 }, { "toolsmith", 11 }, { "house", 14 },
  { "camp", 14 }, { "weaver", 18 }, { "pasture", 18 },
  { "bakery", 17 }, { "manor", 14 }, { "ballista", 14 }, { "greenhouse", 14 }, { "guildhall", 14 },
  { "manor", 24 },
}
local BELTS = { { "camp", "sawmill" }, { "farm", "bakery" }, { "smelter", "toolsmith" } }
local ORDERED = { "wood", "stone", "planks", "cloth", "iron", "tools", "coats" }

---The colony, with its props. Asking is slow, so `was`, if given, stands in unless something has been done since.
function player.look(who, was)
  if was and not who.has_acted then
    return was
  end
  local map = who:call("colony.show")
  map.props, who.has_acted = who.props, false
  return map
end

local function act(who, op, args)
  local result = who:try(op, args)
  who.has_acted = who.has_acted or result ~= nil
  return result
end

---Gathers by hand, at the real pace, until the Mill has `wanted`. Gives the seconds that it took.
local function gather(world, who, map, wanted)
  local began = world:now()
  local was_stale = who.has_acted
  map = player.look(who, map)
  who.has_acted = was_stale
  for _, node in ipairs(map.nodes) do
    local resource = BY_HAND[node.kind]
    for _ = 1, resource and node.left or 0 do
      if map.stock[resource] < math.min(wanted[resource] or 0, map.capacity, 200) then
        who:walk_to(node.x, node.y)
        world:advance("1s")
        local got = act(who, "colony.harvest", { node = node.id })
        map.stock[resource] = map.stock[resource] + (got and got.amount or 0)
      end
    end
  end
  return world:now() - began
end

local function kinds_of(who)
  who.kinds = who.kinds or who:call("catalog.show").colony.buildings
  return who.kinds
end

---Builds it where she would, or else near that place. A depot gets its road. Gives it, unless that was refused.
function player.place(who, id, near, map)
  map = player.look(who, map)
  local site = sites.find(map, id, kinds_of(who)[id], near or (id == "depot" and sites.last(map, "mine") or nil))
  if not act(who, "colony.place_building", site) then
    return nil
  end
  site.width, site.height = kinds_of(who)[id].width, kinds_of(who)[id].height
  if id == "depot" then
    act(who, "colony.place_road", { tiles = sites.line(player.look(who), site) })
  end
  return site
end

local function repair(world, who, map)
  for _, building in ipairs(map.buildings) do
    if building.damaged then
      gather(world, who, map, kinds_of(who)[building.kind].cost)
      act(who, "colony.repair", { x = building.x, y = building.y })
    end
  end
  for _, wall in ipairs(map.walls) do
    if wall[4] then
      return act(who, "colony.repair", { x = wall[1], y = wall[2] })
    end
  end
end

local function can_pay(map, cost)
  for resource, amount in pairs(cost) do
    if map.stock[resource] < amount and not (amount <= 200 and (resource == "wood" or resource == "stone")) then
      return false
    end
  end
  return true
end

---A `sitting` has the `seconds` spent gathering, the `firsts` that she has done, and the `most` of those to take on.
local function follow_plan(world, who, map, steps, sitting)
  local counts = {}
  map = player.look(who, map)
  for _, building in ipairs(map.buildings) do
    counts[building.kind] = (counts[building.kind] or 0) + 1
  end
  for i = 1, steps do
    local id, kind = PLAN[i][1], kinds_of(who)[PLAN[i][1]]
    local is_first = not sites.last(map, id)
    counts[id] = (counts[id] or 0) - 1
    local is_due = counts[id] < 0 and #map.colonists >= PLAN[i][2] and (not is_first or #sitting.firsts < sitting.most)
    if is_due and map.level >= kind.level and can_pay(map, kind.cost) then
      sitting.seconds = sitting.seconds + gather(world, who, map, kind.cost)
      sitting.firsts[#sitting.firsts + 1] = player.place(who, id, nil, map) and is_first and id or nil
      map = player.look(who, map)
    end
  end
  return map
end

local function lay_out(who, map, sitting)
  local firsts = sitting.firsts
  if #firsts < sitting.most and #map.walls == 0 and map.stock.stone >= 600 and map.stock.planks >= 60 then
    local walls, gates = sites.ring(map, 11)
    act(who, "colony.place_wall", { kind = "gate", tiles = gates })
    firsts[#firsts + 1] = act(who, "colony.place_wall", { tiles = walls }) and "wall" or nil
  end
  for _, ends in ipairs(#firsts < sitting.most and #map.belts == 0 and map.stock.tools > 0 and BELTS or {}) do
    local line = sites.line(map, sites.last(map, ends[1]), sites.last(map, ends[2]))
    if line and act(who, "colony.place_belt", { tiles = line }) then
      firsts[#firsts + 1] = "conveyor"
      return
    end
  end
end

---Repairs, and builds the plan's first five buildings. Gives the seconds spent gathering.
function player.begin(world, who)
  local sitting = { seconds = 0, firsts = {}, most = math.huge }
  local map = player.look(who)
  repair(world, who, map)
  follow_plan(world, who, map, 5, sitting)
  return sitting.seconds
end

---Repairs, enlarges, trades, and builds as far as she can, but takes on no more than `most` new kinds of thing.
---Gives those.
function player.tend(world, who, most)
  local map, sitting = player.look(who), { seconds = 0, firsts = {}, most = most }
  repair(world, who, map)
  if map.capacity == 200 and map.level >= 2 then
    gather(world, who, map, { wood = 150, stone = 80 })
  end
  local enlarged = most > 0 and act(who, "colony.upgrade_mill")
  sitting.firsts[1] = enlarged and "a larger Mill" or nil
  lay_out(who, follow_plan(world, who, map, #PLAN, sitting), sitting)
  for _, resource in ipairs(enlarged and ORDERED or {}) do
    who:call("colony.set_order", { resource = resource, on = true })
    who:call("colony.set_trade", { resource = resource, sell_above = math.floor(map.capacity * 0.85) })
  end
  return sitting.firsts
end

---Does for each visitor what can be done by hand. Raids, crowds and large piles are left to the colonists.
function player.host(world, who)
  local map = player.look(who)
  for _, visitor in ipairs(map.visitors) do
    local quest = visitor.quest
    if quest.type == "deliver" or quest.type == "stockpile" then
      gather(world, who, map, { [quest.target] = quest.amount <= 200 and quest.amount or 0 })
      act(who, "colony.deliver", { visitor = visitor.id })
    end
    local wanted = visitor.ready and "house" or quest.type == "build" and quest.target
    for _ = 1, visitor.ready and 1 or wanted and quest.amount or 0 do
      gather(world, who, map, kinds_of(who)[wanted].cost)
      player.place(who, wanted)
      who.has_acted = true
    end
  end
end

return player
