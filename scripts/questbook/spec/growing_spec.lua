local testing = require("gristmill.testing")

describe("the quests of a growing colony", function()
  local world, ada, colony

  local function open_steps(player)
    local names = {}
    for _, quest in ipairs(player:call("quests.list").quests) do
      names[#names + 1] = not quest.claimed and quest.quest:match("^questbook%.growing%.(.*)") or nil
    end
    return names
  end

  local function claim(player, name)
    player:call("quests.claim", { quest = "questbook." .. name })
  end

  local function build(kind, x, y)
    ada:call("colony.place_building", { kind = kind, x = x, y = y })
  end

  local function settle(config)
    world = testing.world({ config = config })
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    world:admin("colony.grant", { colony = colony, stock = { wood = 170, stone = 150 } })
    require("spec.play").gather(ada, { food = 42 })
    build("house", 25, 25)
    build("tavern", 34, 25)
    world:admin("colony.recruit", { colony = colony, name = "Wren" })
    assert.same({}, open_steps(ada))
    for _, step in ipairs({ "gather", "house", "tavern", "recruit" }) do
      claim(ada, "starter." .. step)
    end
  end

  it("begin with the winter, and come as each level makes them useful", function()
    settle({ ["colony.levels"] = { 200, 400, 600 } })
    assert.same({ "ice_hut" }, open_steps(ada))
    build("ice_hut", 34, 34)
    claim(ada, "growing.ice_hut")
    assert.same({}, open_steps(ada))
    world:admin("colony.grant", { colony = colony, xp = 200 })
    assert.same({ "mill" }, open_steps(ada))
    world:admin("colony.grant", { colony = colony, xp = 400 })
    assert.same({ "mill", "market" }, open_steps(ada))
  end)

  it("teach defence to a player who was away for the raid, ahead of the step that waits for the next", function()
    settle()
    world:admin("colony.grant", { colony = colony, xp = 100 })
    assert.same({ "ice_hut" }, open_steps(ada))
    ada:call("room.leave")
    world:advance("1h")
    ada:call("colony.enter", { colony = colony })
    assert.same({ "ice_hut", "watchtower" }, open_steps(ada))
    local tracker = ada:open("quests.tracker")
    assert.shows(tracker, "Nothing grows in winter")
    assert.shows(tracker, "Build a watchtower")
    assert.is_nil(tracker:text():find("Be there for a raid"))
  end)

  it("count what was built before they came up", function()
    settle()
    world:admin("colony.grant", { colony = colony, stock = { planks = 200, stone = 60 }, xp = 10 ^ 7 })
    build("market", 34, 34)
    ada:call("colony.set_trade", { resource = "wood", sell_above = 100 })
    claim(ada, "growing.market")
    claim(ada, "growing.order")
    assert.same({ "ice_hut", "trade" }, open_steps(ada))
  end)
end)
