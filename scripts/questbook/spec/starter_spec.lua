local play = require("spec.play")
local testing = require("gristmill.testing")

local function claim(player, step)
  return player:call("quests.claim", { quest = "questbook.starter." .. step })
end

---Does what the tracker asks for, unless it is done already, after a minute to read it and find the way.
local function follow(player, title, action)
  local tracker = player:open("quests.tracker")
  assert.shows(tracker, title)
  player.world:advance("1m")
  for _, line in ipairs(player:call("quests.list").quests) do
    if line.title == title then
      if not line.claimable then
        action()
      end
      player:call("quests.claim", { quest = line.quest })
    end
  end
  assert.is_not.shows(tracker, title)
end

local function follow_colony_steps(player, builder)
  local function build(kind)
    return function()
      play.build(builder, kind)
    end
  end
  follow(player, "Gather 20 wood, stone or berries", function()
    play.harvest(player, 20)
  end)
  follow(player, "Build a house", build("house"))
  follow(player, "Build a tavern", build("tavern"))
  follow(player, "Take up a weapon", function()
    player:call("gear.equip", { item = play.sword(player) })
  end)
  follow(player, "Build a farm", build("farm"))
  follow(player, "Build a camp", build("camp"))
end

---They break only the rocks that a step asks for, and never mine for cash.
local function follow_quarry_steps(player)
  player:call("quarry.enter")
  follow(player, "Break 15 rocks in the quarry", function()
    play.mine(player, 1, function(broken)
      return broken == 15
    end)
  end)
  follow(player, "Mount a golem", function()
    play.mount(player, play.golems(player)[1].uid)
  end)
  follow(player, "Enchant your weapon", function()
    local attempt = { item = play.sword(player), scroll = "955", level = 0 }
    assert.equal("success", player:call("enchant.attempt", attempt).outcome)
  end)
  follow(player, "Buy an upgrade", function()
    player:open("golems.base"):press("Enlarge")
  end)
  follow(player, "Find a golem in a rock", function()
    play.mine(player, 1, function()
      return play.quests(player)["starter.find"].claimable
    end)
  end)
  follow(player, "Collect the price of an egg", error)
  local gifts = {}
  for _, golem in ipairs(play.golems(player)) do
    gifts[#gifts + 1] = golem.origin == "grant" and golem or nil
  end
  follow(player, "Breed two golems", function()
    player:open("golems.breeding", { a = gifts[1].uid, b = gifts[2].uid }):press("Breed")
  end)
  player:call("market.list", { golem = gifts[2].uid, price = 100000 })
  claim(player, "sell")
end

local function assert_story_is_over(player)
  for name in pairs(play.quests(player)) do
    assert.is_nil(name:find("^starter"))
  end
end

describe("the starter quests", function()
  it("take two friends from nothing through the whole game in one evening", function()
    local world = testing.world()
    local began, ada, bia = world:now(), world:player("Ada"), world:player("Bia")
    local colony = ada:call("colony.create", { name = "Oakvale" }).colony
    bia:call("colony.join", { code = ada:call("colony.invite").code })
    follow_colony_steps(ada, bia)
    follow_quarry_steps(ada)
    assert.is_true(world:now() - began < 40 * 60, "she has an egg, and is home before the first raid")

    ada:call("colony.enter", { colony = colony })
    while world:now() - began < 2 * 3600 do
      play.fight(ada)
      play.host(bia)
      world:advance("30s")
    end
    for _, step in ipairs({ "hatch", "recruit", "raid" }) do
      claim(ada, step)
    end
    assert_story_is_over(ada)
    assert.is_true(#ada:call("colony.show").colonists >= 3)
  end)

  it("get a founder who plays alone to an egg within an hour", function()
    local world = testing.world({ seed = 4 })
    local began, ada = world:now(), world:player("Ada")
    ada:call("colony.create", { name = "Oakvale" })
    follow_colony_steps(ada, ada)
    follow_quarry_steps(ada)
    assert.is_true(world:now() - began < 3600)
  end)

  it("can all be done by a friend who joins a week-old town with a full Mill", function()
    local world = testing.world()
    local ada = world:player("Ada")
    local colony = ada:call("colony.create", { name = "Oakvale" }).colony
    follow_colony_steps(ada, ada)
    ada:disconnect()
    world:advance("7d")
    ada:connect()
    ada:call("colony.enter", { colony = colony })
    local capacity = ada:call("colony.show").capacity
    play.gather(ada, { wood = capacity, stone = capacity })
    assert.equal(capacity, ada:call("colony.show").stock.wood)

    local began, bia = world:now(), world:player("Bia")
    bia:call("colony.join", { code = ada:call("colony.invite").code })
    follow_colony_steps(bia, bia)
    follow_quarry_steps(bia)
    assert.is_true(world:now() - began < 3600, "she has an egg within the hour")

    bia:call("colony.enter", { colony = colony })
    while not play.quests(bia)["starter.recruit"].claimable do
      assert.is_true(world:now() - began < 2 * 3600)
      play.host(bia)
      world:advance("1m")
    end
    claim(bia, "recruit")
    world:advance("5m")
    claim(bia, "hatch")
    while not play.quests(bia)["starter.raid"].claimable do
      assert.is_true(world:now() - began < 2 * 86400)
      world:advance("30m")
    end
    claim(bia, "raid")
    assert_story_is_over(bia)
  end)

  it("say what each reward was", function()
    local ada = testing.world():player("Ada")
    ada:call("colony.create", { name = "Oakvale" })
    follow_colony_steps(ada, ada)
    follow_quarry_steps(ada)
    local told = {}
    for i, toast in ipairs(ada:events("toast")) do
      told[i] = toast.text
    end
    for _, reward in ipairs({ "Iron Sword", "A golem", "Weapon Scroll (D) ×3, Dust", "Cash ×12,000" }) do
      assert.matches("”: " .. reward .. "\n", table.concat(told, "\n"), 1, true)
    end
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
