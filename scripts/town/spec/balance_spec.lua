local testing = require("gristmill.testing")
local player = require("spec.player")

describe("the balance", function()
  local world, ada, colony

  local function look()
    return ada:call("colony.show")
  end

  local function stay_away(duration)
    ada:call("room.leave")
    world:advance(duration)
    ada:call("colony.enter", { colony = colony })
  end

  local function begin(seed, config)
    world = testing.world({ seed = seed, config = config })
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
  end

  ---Two hours, which leave it five buildings and whatever the first six visitors asked for.
  local function first_evening()
    local seconds = player.begin(world, ada)
    for _ = 1, 6 do
      world:advance("20m")
      player.host(world, ada)
    end
    return seconds
  end

  ---A visitor may have asked for one.
  local function raze_ice_huts()
    for _, building in ipairs(look().buildings) do
      if building.kind == "ice_hut" then
        ada:call("colony.demolish", { x = building.x, y = building.y })
      end
    end
  end

  for seed = 1, 2 do
    it("gives a colony that is tended twice a day something new on each of 14 days, on map " .. seed, function()
      begin(seed)
      assert.is_true(first_evening() < 5 * 60)
      for day = 1, 14 do
        local firsts = 0
        for _ = 1, 2 do
          stay_away("12h")
          firsts = firsts + #player.tend(world, ada, day == 1 and math.huge or 1 - firsts)
          player.host(world, ada)
        end
        assert.is_true(firsts > 0, "there is nothing new on day " .. day)
        assert.is_true(day ~= 7 or look().level < 10, "the first week has unlocked everything")
      end
      local map = look()
      assert.is_true(#map.colonists >= 25 and map.level == 10 and map.raids_won >= 10)
      assert.is_nil(ada:open("colony.log"):text():find("without food"))
    end)

    it("shrinks a neglected colony in its first winter, on map " .. seed, function()
      begin(seed)
      first_evening()
      raze_ice_huts()
      stay_away("52h")
      local before = #look().colonists
      repeat
        stay_away("3h")
      until look().winter
      stay_away("11h")
      assert.is_true(before >= 4 and #look().colonists < before)
      assert.shows(ada:open("welcome"), "left hungry")
    end)
  end

  it("lets a colony that winter has caught short fish its way through", function()
    begin(1)
    first_evening()
    raze_ice_huts()
    repeat
      stay_away("3h")
    until look().winter
    local before = #look().colonists
    world:admin("colony.grant", { colony = colony, stock = { wood = 40 } })
    player.place(ada, "ice_hut")
    stay_away("12h")
    assert.is_true(before >= 4 and #look().colonists >= before)
  end)

  it("unlocks a kind of building at every level", function()
    begin(1)
    local unlocks = {}
    for _, kind in pairs(ada:call("catalog.show").colony.buildings) do
      unlocks[kind.level] = true
    end
    for level = 1, 10 do
      assert.is_true(unlocks[level], "level " .. level)
    end
  end)

  ---Two friends call the raid. Each second, each takes the step that `move` gives, and strikes what is in reach.
  local function raid(move)
    local bram = world:player("Bram")
    bram:call("colony.join", ada:call("colony.invite"))
    ada:call("colony.call_raid")
    world:advance("31s")
    local map = look()
    while map.battle do
      for _, who in ipairs({ ada, bram }) do
        move(who, map)
        for _, goblin in ipairs(map.battle.goblins) do
          who:try("colony.strike", { goblin = goblin.id })
        end
      end
      world:advance("1s")
      map = look()
    end
    return map.raids_won == 1
  end

  local function stand() end

  local function chase(who, map)
    local goblin = map.battle.goblins[1]
    return goblin and who:walk_to(goblin.x, goblin.y)
  end

  it("lets two friends win their first raid by giving chase, and not by standing still", function()
    for _, move in ipairs({ stand, chase }) do
      begin(1)
      assert.equal(move == chase, raid(move))
    end
  end)

  it("lets one unarmed player win the first raid at a walk, going for what comes near and dodging nothing", function()
    local SIGHT, ARMS_LENGTH = 7, 1.2
    begin(1)
    local pace = 0.7 * ada:call("catalog.show").colony.walk_speed
    world:advance("40m1s")
    local map = look()
    local x, y = map.door.x + 0.5, map.door.y + 0.5
    while map.battle do
      local nearest, gap = nil, SIGHT
      for _, goblin in ipairs(map.battle.goblins) do
        local distance = math.sqrt((goblin.x - x) ^ 2 + (goblin.y - y) ^ 2)
        if distance < gap then
          nearest, gap = goblin, distance
        end
      end
      if nearest then
        local share = gap > ARMS_LENGTH and math.min(pace, gap - ARMS_LENGTH) / gap or 0
        x, y = x + (nearest.x - x) * share, y + (nearest.y - y) * share
        ada:walk_to(x, y)
        ada:try("colony.strike", { goblin = nearest.id })
      end
      world:advance("1s")
      map = look()
    end
    assert.equal(1, map.raids_won)
  end)

  it("makes two friends chase a band with a chief in it, however well they are armed", function()
    for _, move in ipairs({ stand, chase }) do
      begin(1, { ["colony.fight.attack"] = 99, ["colony.fight.health"] = 999 })
      world:admin("colony.grant", { colony = colony, xp = 5000 })
      stay_away("8h")
      assert.equal(move == chase, raid(move))
    end
  end)

  it("lets an emptied colony recover", function()
    begin(1)
    first_evening()
    ada:call("colony.demolish_area", { x = 0, y = 0, width = 64, height = 64 })
    stay_away("3d12h")
    assert.same({ 0, 0 }, { #look().colonists, look().stock.food })

    for _ = 1, 3 do
      player.begin(world, ada)
      player.host(world, ada)
      stay_away("12h")
    end
    assert.is_true(#look().colonists >= 2 and look().stock.food > 100)
  end)
end)
