local testing = require("gristmill.testing")

local function start(config)
  local world = testing.world({ config = config })
  local ada, bia = world:player("Ada"), world:player("Bia")
  ada:call("quarry.enter")
  bia:call("quarry.enter")
  return world, ada, bia
end

local function find(player, kind)
  return player:actors(kind)[1]
end

local function swing(player, rock)
  player.world:advance("500ms")
  return player:call("quarry.mine", { rock = rock })
end

local function rocks_broken(player)
  return player.world:admin("player.show", { player = player.id }).quarry.rocks
end

describe("a weak spot", function()
  it("doubles the damage of a miner who steps onto it, and then moves", function()
    local _, ada = start({ ["quarry.bare_damage"] = 2 })
    ada:walk_to(4.5, 16.5)
    assert.equal(2, swing(ada, "0").damage)
    assert.equal(2, swing(ada, "0").damage)
    local spot = find(ada, "quarry.weak_spot")
    ada:walk_to(spot.x, spot.y)
    assert.same({ damage = 4, health = 8 }, swing(ada, "0"))
    assert.equal(2, swing(ada, "0").damage)
    for _ = 1, 2 do
      spot = find(ada, "quarry.weak_spot")
      ada:walk_to(spot.x, spot.y)
      assert.equal(4, swing(ada, "0").damage)
    end
    assert.equal(40, ada:count("cash"))
    assert.is_nil(find(ada, "quarry.weak_spot"))
  end)
end)

describe("a rich vein", function()
  it("gives each miner rocks of their own best zone, faster together, until it ends", function()
    local world, ada, bia = start({ ["golem.drops.chance"] = 1 })
    assert.equal("no_such_rock", ada:refused("quarry.mine", { rock = "vein" }).code)
    world:advance("2m")
    local vein = find(ada, "quarry.vein")
    assert.equal("too_far", ada:refused("quarry.mine", { rock = "vein" }).code)
    ada:walk_to(vein.x, vein.y + 1)
    bia:walk_to(vein.x + 1, vein.y)
    assert.same({ damage = 4, health = 12 }, swing(ada, "vein"))
    assert.same({ damage = 5, health = 11 }, swing(bia, "vein"))
    assert.same({ damage = 5, health = 7 }, swing(ada, "vein"))
    swing(ada, "vein")
    local won = swing(ada, "vein")
    assert.same({ 40, "string", 1, 0 }, { won.cash, type(won.golem), rocks_broken(ada), rocks_broken(bia) })
    world:advance("1s")
    assert.same({ damage = 4, health = 12 }, swing(ada, "vein"))
    world:advance("30s")
    assert.equal("no_such_rock", ada:refused("quarry.mine", { rock = "vein" }).code)
    world:advance("2m")
    assert.is_table(find(ada, "quarry.vein"))
  end)

  it("shares the rocks' swing rate", function()
    local world, ada = start({ ["quarry.reach"] = 100 })
    world:advance("2m")
    ada:call("quarry.mine", { rock = "0" })
    ada:call("quarry.mine", { rock = "vein" })
    assert.equal("too_soon", ada:refused("quarry.mine", { rock = "vein" }).code)
  end)
end)

describe("the boulder", function()
  it("yields only to several miners, and pays each who helped", function()
    local world, ada, bia = start({ ["quarry.reach"] = 100, ["mods.quarry.boulder_swings"] = 8 })
    local cid = world:player("Cid")
    cid:call("quarry.enter")
    world:advance("5m")
    for _ = 1, 3 do
      assert.same({ damage = 0, health = 8 }, swing(ada, "boulder"))
    end
    local calls_for_help = 0
    for _, effect in ipairs(ada:events("effect")) do
      calls_for_help = calls_for_help + (effect.type == "float" and 1 or 0)
    end
    assert.equal(1, calls_for_help)
    swing(cid, "boulder")
    for _ = 1, 3 do
      swing(bia, "boulder")
      swing(ada, "boulder")
    end
    assert.equal(0, ada:count("cash"))
    assert.same({ damage = 1, health = 0 }, swing(bia, "boulder"))
    assert.same({ 400, 400, 0 }, { ada:count("cash"), bia:count("cash"), cid:count("cash") })
    assert.same({ 10, 10, 0 }, { rocks_broken(ada), rocks_broken(bia), rocks_broken(cid) })
    assert.equal("no_such_rock", ada:refused("quarry.mine", { rock = "boulder" }).code)
  end)

  it("does not come for a player who is alone", function()
    local world, ada, bia = start()
    bia:disconnect()
    world:advance("5m")
    assert.is_nil(find(ada, "quarry.boulder"))
  end)
end)
