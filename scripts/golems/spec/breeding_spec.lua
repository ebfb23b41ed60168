local miner = require("spec.miner")

describe("breeding", function()
  local world, ada, bia

  local function start(config)
    world, ada, bia = miner.world(config)
    ada:give("cash", 10 ^ 12)
  end

  local function pair(a, b)
    return { a = miner.grant(ada, a or "stone:common:0"), b = miner.grant(ada, b or "stone:common:0") }
  end

  local function hatch(parents)
    local egg = ada:call("breed.start", parents).egg
    ada:give("instant_hatch")
    return ada:call("breed.hatch_now", { egg = egg }).golem
  end

  before_each(start)

  it("shows its terms, charges them, hatches on time and rests the parents", function()
    local parents = pair("stone:common:0.2", "sand:rare:0.8")
    local screen = ada:open("golems.inspect", { golem = parents.a }):press("Breed")
    screen:press("Choose a parent"):press({ label = "Rare Sand" })
    assert.shows(screen, "Cost\n192K\nHatches in\n10 min\nParents rest\n15 min\nMutation\n7.5%")
    assert.shows(screen, "Common 51.6%\nUncommon 8.4%\nRare 34.4%\nEpic 5.6%")
    assert.equal(world:now() + 600, screen:press("Breed").ready_at)
    assert.equal(10 ^ 12 - 191607, ada:count("cash"))
    world:advance("599s")
    assert.equal(2, #ada:call("golem.list").golems)
    world:advance("1s")
    assert.equal(3, #ada:call("golem.list").golems)
    assert.shows(screen, "Your egg has hatched!")
    assert.equal("cooling_down", ada:refused("breed.start", parents).code)
    world:advance("300s")
    screen:press("Breed")
  end)

  it("refuses one golem twice, another's, a carried one, a poor player and a full collection", function()
    local parents = pair()
    assert.equal("same_golem", ada:refused("breed.start", { a = parents.a, b = parents.a }).code)
    assert.equal("not_owned", bia:refused("breed.start", parents).code)
    local theirs = { a = miner.grant(bia, "sand:1:0"), b = miner.grant(bia, "sand:1:0") }
    assert.equal("not_enough", bia:refused("breed.start", theirs).code)
    assert.equal(0, miner.golem(bia, theirs.a).cooldown_until)
    ada:call("quarry.carry", { golem = parents.a })
    assert.equal("golem_busy", ada:refused("breed.start", parents).code)
    ada:call("golem.stow", { golem = parents.a })
    miner.grant(ada, "sand:1:0", 198)
    assert.equal("golem_cap", ada:refused("breed.start", parents).code)
  end)

  it("keeps a slot for the egg, and hatches it once after the server was down", function()
    ada:call("breed.start", pair())
    miner.grant(ada, "sand:1:0", 198)
    assert.equal(199, #ada:call("golem.list").golems)
    world:restart("2d")
    world:restart()
    world:advance("1h")
    ada:connect()
    assert.equal(200, #ada:call("golem.list").golems)
    assert.shows(ada:open("golems.moment"), "Your egg has hatched!")
  end)

  it("has one slot, or three and a shorter rest with Breeder's Crest", function()
    ada:call("breed.start", pair())
    local second = pair()
    assert.equal("no_free_slot", ada:refused("breed.start", second).code)
    ada:give("breeders_crest")
    ada:call("breed.start", second)
    assert.equal(world:now() + 315, miner.golem(ada, second.a).cooldown_until)
    ada:call("breed.start", pair())
    assert.equal("no_free_slot", ada:refused("breed.start", pair()).code)
  end)

  it("takes ten Instant Hatches in a UTC day", function()
    for _ = 1, 10 do
      hatch(pair())
    end
    world:advance("23h59m")
    local egg = { egg = ada:call("breed.start", pair()).egg }
    ada:give("instant_hatch", 2)
    assert.equal("hatch_limit", ada:refused("breed.hatch_now", egg).code)
    world:advance("1m")
    ada:open("golems.breeding"):press("Hatch now")
    assert.equal("no_such_egg", ada:refused("breed.hatch_now", egg).code)
    assert.equal(1, ada:count("instant_hatch"))
  end)

  it("shows a pity only once its egg has hatched", function()
    start({ ["golem.promotion.base"] = 0, ["golem.mutation.base"] = 0 })
    local parents = pair("stone:1:0", "sand:1:0")
    local screen = ada:open("golems.breeding", parents)
    screen:press("Breed")
    assert.shows(screen, "Eggs since a promotion: 0. Since a mutation: 0.")
    world:advance("5m")
    assert.shows(screen, "Eggs since a promotion: 1. Since a mutation: 1.")
  end)

  it("tells of a recipe only after it has hatched", function()
    start({ ["golem.mutation.base"] = 1 })
    local parents = pair("eclipse:9:0.5", "eclipse:9:0.5")
    local screen = ada:open("golems.breeding", parents)
    screen:press("Breed")
    assert.is_not.shows(screen, "Genesis")
    world:advance("150m")
    assert.shows(screen, "A mutation makes Genesis")
    assert.shows(screen, "Eclipse + Eclipse → Genesis")
  end)

  it("gives a child a family tree that outlives its forebears", function()
    local elders = pair("magma:1:0.1234", "sand:1:0.0007")
    local parent = hatch(elders)
    local child = hatch({ a = parent, b = miner.grant(ada, "iron:epic:1") })
    ada:call("golem.dissolve", { golems = { elders.a, elders.b, parent } })
    local screen = bia:open("golems.inspect", { golem = child })
    assert.shows(screen, "Generation\n2")
    for _, float in ipairs({ "0.1234", "0.0007", "1.0000" }) do
      assert.shows(screen, "Float " .. float)
    end
    assert.same({}, screen:find_all({ type = "button" }))
  end)
end)
