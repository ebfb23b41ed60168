local testing = require("gristmill.testing")

describe("the quarry's verbs", function()
  local world, ada, bia

  local function try(player, verb, actor)
    local _, refusal = player:try("quarry." .. verb, { actor = actor.id })
    return refusal and refusal.code or "ok"
  end

  local function opened(player)
    local screens = player:events("screen.show")
    return screens[#screens].name
  end

  before_each(function()
    world = testing.world({ config = { ["quarry.reach"] = 100 } })
    ada, bia = world:player("Ada"), world:player("Bia")
    ada:call("quarry.enter")
    bia:call("quarry.enter")
  end)

  it("at a pedestal differ for its owner, a visitor and a thief", function()
    local golem = world:admin("grant", { player = "Ada", golem = "stone:rare:0.4" }).uids[1]
    local pedestal = ada:actors("quarry.pedestal")[1]
    assert.equal("not_allowed_now", try(ada, "set_down", pedestal))
    ada:call("quarry.carry", { golem = golem })
    assert.same({ "ok", "ok" }, { try(ada, "set_down", pedestal), try(ada, "open_pedestal", pedestal) })
    assert.equal("golems.pedestal", opened(ada))
    assert.equal("+27.6/s", bia:actors("quarry.golem")[1].caption)
    assert.same({ "not_offered", "ok" }, { try(bia, "open_pedestal", pedestal), try(bia, "see_lock", pedestal) })
    assert.equal("base_safe", try(bia, "first_steal", pedestal))
    world:advance("30m")
    assert.same(
      { "not_offered", "not_allowed_now" },
      { try(bia, "see_lock", pedestal), try(bia, "first_steal", pedestal) }
    )
    assert.same({}, bia:actors("quarry.ward"))
    ada:disconnect()
    assert.same({ 4, 0 }, { #bia:actors("quarry.pedestal"), #bia:actors("quarry.golem") })
  end)

  it("lead from a locked zone to the base's screen, and from the gate out", function()
    assert.equal("ok", try(ada, "see_zone2", ada:actors("quarry.rock")[13]))
    assert.equal("golems.base", opened(ada))
    assert.equal("ok", try(ada, "leave", ada:actors("quarry.gate")[1]))
    assert.equal("not_in_room", ada:refused("quarry.show").code)
  end)
end)
