local play = require("spec.play")
local testing = require("gristmill.testing")

local function of_kind(player, kind)
  local found = {}
  for name, line in pairs(play.quests(player)) do
    found[#found + 1] = line.kind == kind and name or nil
  end
  table.sort(found)
  return found
end

local function grant(player, args)
  args.player = player.id
  return player.world:admin("grant", args).uids
end

---A world in which Ada can do everything, and is in her colony.
local function veteran(config)
  config["quarry.zones"] = {}
  for i = 1, 4 do
    config["quarry.zones"][i] = { name = "Z", color = "#888888", health = 1, cash = 40 * i, respawn = "1s", price = i }
  end
  local world = testing.world({ config = config })
  local ada = world:player("Ada", { cash = 1000000, ["955"] = 5 })
  local colony = ada:call("colony.create", { name = "Oakvale" }).colony
  world:admin("colony.grant", { colony = colony, xp = 300, stock = { planks = 100, stone = 150 } })
  play.build(ada, "smithy")
  local golems, sword = grant(ada, { golem = "stone:common:0.5", count = 8 }), grant(ada, { item = "dawnbringer" })[1]
  ada:call("gear.equip", { item = sword })
  world:advance("40m")
  play.fight(ada)
  ada:call("quarry.enter")
  play.mine(ada, 1, function(broken)
    return broken == 1
  end)
  ada:call("quarry.upgrade", { what = "zone" })
  local spare = grant(ada, { item = "iron_sword" })[1]
  ada:call("colony.enter", { colony = colony })
  return world, ada, { golems = golems, sword = spare, colony = colony }
end

describe("daily and weekly quests", function()
  it("are drawn only from what a player can do", function()
    local world = testing.world({ config = { ["mods.quests.daily"] = 20 } })
    local ada = world:player("Ada")
    assert.same({}, of_kind(ada, "daily"))
    ada:call("colony.create", { name = "Oakvale" })
    assert.same({ "daily.build", "daily.pave", "daily.stone", "daily.wood" }, of_kind(ada, "daily"))
    assert.same({ "weekly.gather" }, of_kind(ada, "weekly"))
  end)

  it("are three and two from different parts of the game, and change with the day", function()
    local world, ada = veteran({})
    local sets = {}
    for _ = 1, 4 do
      world:advance("1d")
      local icons, screen = {}, ada:open("quests")
      for _, row in ipairs(screen:find({ key = "daily" }).children[2].children) do
        icons[row.children[1].children[1].icon] = true
      end
      assert.equal(3, #of_kind(ada, "daily"))
      assert.equal(2, #of_kind(ada, "weekly"))
      assert.is_truthy(next(icons, next(icons, (next(icons)))))
      sets[table.concat(of_kind(ada, "daily"))] = true
    end
    assert.is_truthy(next(sets, (next(sets))))
  end)

  it("each count their own action, and pay only dust for what a second account could do", function()
    local world, ada, has =
      veteran({ ["mods.quests.daily"] = 20, ["mods.quests.weekly"] = 20, ["golem.drops.chance"] = 1 })
    local alt = world:player("Alt", { cash = 10000 })
    assert.equal(13, #of_kind(ada, "daily"))
    assert.equal(7, #of_kind(ada, "weekly"))

    alt:call("market.buy", { listing = ada:call("market.list", { golem = has.golems[3], price = 5000 }).listing })
    ada:call("golem.dissolve", { golems = { has.golems[4], has.golems[5] } })
    for _, name in ipairs({
      "daily.list",
      "daily.trade",
      "daily.dissolve",
      "weekly.sell",
      "weekly.raids",
      "together.harvest",
    }) do
      local prizes = play.quests(ada)[name].prizes
      assert.same({ 1, "dust" }, { #prizes, prizes[1].what })
    end

    play.gather(ada, { wood = 100, stone = 150 })
    play.build(ada, "house")
    ada:call("colony.place_road", { tiles = { { x = 31, y = 35 }, { x = 32, y = 35 }, { x = 33, y = 35 } } })
    ada:call("gear.craft", { item = "copper_ring" })
    ada:call("enchant.attempt", { item = has.sword, scroll = "955", level = 0 })
    ada:call("breed.start", { a = has.golems[1], b = has.golems[2] })
    world:advance("5m")
    ada:call("quarry.enter")
    play.mine(ada, 2, function(broken)
      return broken == 3
    end)
    for name, line in pairs(play.quests(ada)) do
      local is_repeating = line.kind == "daily" or line.kind == "weekly"
      assert.is_true(not is_repeating or name == "weekly.raids" or line.progress > 0, name)
    end

    ada:call("colony.enter", { colony = has.colony })
    world:advance(ada:open("colony.status"):find_all({ type = "countdown" })[2].to - world:now() + 1)
    play.fight(ada)
    assert.equal(1, play.quests(ada)["weekly.raids"].progress)
  end)

  it("pay cash in step with the player's best zone", function()
    local _, ada = veteran({ ["mods.quests.daily"] = 20 })
    assert.equal(2 * 500, play.quests(ada)["daily.enchant"].prizes[1].count)
  end)
end)
