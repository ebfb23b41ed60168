-- What a player does, at a pace that hands could keep.
local play = {}

local RESOURCES = { tree = "wood", rock = "stone", bush = "food" }

function play.quests(player)
  local by_name = {}
  for _, line in ipairs(player:call("quests.list").quests) do
    by_name[line.quest:gsub("^questbook%.", "")] = line
  end
  return by_name
end

---Until the Mill has `wanted`. Each harvest takes two seconds, with the walk.
function play.gather(player, wanted)
  local map = player:call("colony.show")
  for _, node in ipairs(map.nodes) do
    local resource = RESOURCES[node.kind]
    for _ = 1, node.left do
      if resource and map.stock[resource] < (wanted[resource] or 0) then
        player:walk_to(node.x, node.y)
        player.world:advance("2s")
        local got = player:try("colony.harvest", { node = node.id })
        map.stock[resource] = map.stock[resource] + (got and got.amount or 0)
      end
    end
  end
end

---Cuts that much wood, whether the Mill has room for it or not.
function play.harvest(player, amount)
  for _, node in ipairs(player:call("colony.show").nodes) do
    for _ = 1, node.kind == "tree" and node.left or 0 do
      if amount > 0 then
        player:walk_to(node.x, node.y)
        player.world:advance("2s")
        amount = amount - player:call("colony.harvest", { node = node.id }).amount
      end
    end
  end
end

function play.build(player, kind)
  play.gather(player, player:call("catalog.show").colony.buildings[kind].cost)
  for y = 24, 44, 4 do
    for x = 20, 44, 4 do
      if player:try("colony.place_building", { kind = kind, x = x, y = y }) then
        return
      end
    end
  end
  error("no room for a " .. kind)
end

---Breaks rocks of a zone until `is_enough` says so, at half a second a swing and a walk between rocks.
function play.mine(player, zone, is_enough)
  local rocks = player:call("quarry.show").rocks
  for i = 0, 2000 do
    if is_enough(i) then
      return
    end
    local rock = rocks[zone * 12 - 11 + i % 12]
    player:walk_to(rock.x, rock.y)
    player.world:advance("1500ms")
    repeat
      player.world:advance("500ms")
    until (player:try("quarry.mine", { rock = rock.id }) or {}).health == 0
  end
  error("that took too many rocks")
end

function play.golems(player)
  return player:call("golem.list").golems
end

function play.gear(player)
  return player.world:admin("player.show", { player = player.id }).gear
end

function play.sword(player)
  for _, piece in ipairs(play.gear(player)) do
    if piece.item == "iron_sword" then
      return piece.uid
    end
  end
end

function play.mount(player, golem)
  for _, base in ipairs(player:call("quarry.show").bases) do
    if base.owner and base.owner.id == player.id then
      player:walk_to(base.pedestals[1].x, base.pedestals[1].y)
    end
  end
  player:call("quarry.mount", { golem = golem, pedestal = 1 })
end

---Strikes at whatever is nearest to hand until the raid is over.
function play.fight(player)
  for _ = 1, 600 do
    local battle = player:call("colony.show").battle
    if not battle then
      return
    end
    local goblin = battle.goblins[1]
    if goblin then
      player:walk_to(goblin.x, goblin.y)
      player:try("colony.strike", { goblin = goblin.id })
    end
    player.world:advance("1s")
  end
  error("the raid never ended")
end

---Does for each visitor what can be done by hand.
function play.host(player)
  for _, visitor in ipairs(player:call("colony.show").visitors) do
    local quest = visitor.quest
    if quest.type == "deliver" or quest.type == "stockpile" then
      play.gather(player, { [quest.target] = quest.amount <= 200 and quest.amount or 0 })
      player:try("colony.deliver", { visitor = visitor.id })
    end
    for _ = 1, quest.type == "build" and not visitor.ready and quest.amount or 0 do
      play.build(player, quest.target)
    end
    if visitor.ready then
      play.build(player, "house")
    end
  end
end

return play
