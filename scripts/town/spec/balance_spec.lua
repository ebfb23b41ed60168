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
    local seconds = player.tend(world, ada, 5)
    for _ = 1, 6 do
      world:advance("20m")
      player.host(world, ada)
    end
    return seconds
  end

  for seed = 1, 2 do
    it("lets a colony that is tended twice a day grow through three winters, on map " .. seed, function()
      begin(seed)
      assert.is_true(first_evening() < 5 * 60)
      for _ = 1, 20 do
        stay_away("12h")
        player.tend(world, ada)
        player.host(world, ada)
      end
      local log = ada:open("colony.log"):text()
      assert.is_true(#look().colonists >= 15)
      assert.is_true(look().level >= 7)
      assert.is_nil(log:find("without food"))
    end)

    it("shrinks a neglected colony in its first winter, on map " .. seed, function()
      begin(seed)
      first_evening()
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

  it("lets an emptied colony recover", function()
    begin(1)
    first_evening()
    ada:call("colony.demolish_area", { x = 0, y = 0, width = 64, height = 64 })
    stay_away("3d12h")
    assert.same({ 0, 0 }, { #look().colonists, look().stock.food })

    for _ = 1, 4 do
      player.tend(world, ada, 5)
      player.host(world, ada)
      stay_away("12h")
    end
    assert.is_true(#look().colonists >= 2 and look().stock.food > 100)
  end)
end)
