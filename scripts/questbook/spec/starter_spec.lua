local play = require("spec.play")
local testing = require("gristmill.testing")

local function claim(player, step)
  return player:call("quests.claim", { quest = "questbook.starter." .. step })
end

describe("the starter quests", function()
  it("take two friends from nothing through the whole game in one evening", function()
    local world = testing.world()
    local began, ada, bia = world:now(), world:player("Ada"), world:player("Bia")
    local colony = ada:call("colony.create", { name = "Oakvale" }).colony
    bia:call("colony.join", { code = ada:call("colony.invite").code })
    local tracker = ada:open("quests.tracker")
    local function follow(title, action)
      assert.shows(tracker, title)
      action()
      tracker:press("Claim")
      assert.is_not.shows(tracker, title)
    end
    local function build(player, kind)
      return function()
        play.build(player, kind)
      end
    end

    follow("Gather 20 wood, stone or berries", function()
      play.gather(ada, { wood = 51 })
    end)
    follow("Build a house", build(bia, "house"))
    follow("Build a tavern", build(ada, "tavern"))
    local sword = play.gear(ada)[1]
    assert.equal("iron_sword", sword.item)
    follow("Take up a weapon", function()
      ada:call("gear.equip", { item = sword.uid })
    end)
    follow("Build a farm", build(bia, "farm"))
    follow("Build a camp", build(ada, "camp"))

    ada:call("quarry.enter")
    follow("Break 15 rocks in the quarry", function()
      play.mine(ada, 1, function(broken)
        return broken == 15
      end)
    end)
    follow("Mount a golem", function()
      play.mount(ada, play.golems(ada)[1].uid)
    end)
    assert.is_true(ada:count("955") >= 3)
    follow("Enchant your weapon", function()
      assert.equal("success", ada:call("enchant.attempt", { item = sword.uid, scroll = "955", level = 0 }).outcome)
    end)
    follow("Buy an upgrade", function()
      ada:call("quarry.upgrade", { what = "haul" })
    end)
    follow("Find a golem in a rock", function()
      play.mine(ada, 1, function()
        return play.quests(ada)["starter.find"].claimable
      end)
    end)
    follow("Breed two golems", function()
      local gifts = {}
      for _, golem in ipairs(play.golems(ada)) do
        gifts[#gifts + 1] = golem.origin == "grant" and golem.uid or nil
      end
      play.mine(ada, 1, function()
        return ada:try("breed.start", { a = gifts[1], b = gifts[2] })
      end)
    end)
    for _, golem in ipairs(play.golems(ada)) do
      if golem.origin == "grant" and golem.place == "wallet" then
        ada:call("market.list", { golem = golem.uid, price = 100000 })
        break
      end
    end
    claim(ada, "sell")
    assert.is_true(world:now() - began < 40 * 60, "she is home before the first raid")

    ada:call("colony.enter", { colony = colony })
    while world:now() - began < 2 * 3600 do
      play.fight(ada)
      play.host(bia)
      world:advance("30s")
    end
    for _, step in ipairs({ "hatch", "recruit", "raid" }) do
      claim(ada, step)
    end
    for name in pairs(play.quests(ada)) do
      assert.is_nil(name:find("^starter"))
    end
    assert.is_true(#ada:call("colony.show").colonists >= 3)
  end)

  it("count what a colony has built for someone who joins later, once for each account", function()
    local world = testing.world()
    local ada, bia = world:player("Ada"), world:player("Bia")
    ada:call("colony.create", { name = "Oakvale" })
    play.build(ada, "house")
    play.build(ada, "tavern")
    bia:call("colony.join", { code = ada:call("colony.invite").code })
    assert.equal("nothing_to_claim", bia:refused("quests.claim", { quest = "questbook.starter.tavern" }).code)
    play.gather(bia, { wood = 30 })
    for _, step in ipairs({ "gather", "house", "tavern" }) do
      claim(bia, step)
    end
    bia:call("colony.create", { name = "Elmfield" })
    play.build(bia, "tavern")
    assert.equal("nothing_to_claim", bia:refused("quests.claim", { quest = "questbook.starter.tavern" }).code)
    assert.equal(1, #play.gear(bia))
  end)
end)
