local testing = require("gristmill.testing")

describe("a meteor shower", function()
  local world, ada, colony, hud

  ---As Ada finds them on walking in.
  local function meteorites()
    ada:call("room.leave")
    ada:events("actors")
    ada:call("colony.enter", { colony = colony })
    local found = {}
    for _, news in ipairs(ada:events("actors")) do
      for _, actor in ipairs(news.set or {}) do
        found[#found + 1] = actor.kind == "meteors.meteorite" and actor or nil
      end
    end
    return found
  end

  local function stone()
    return ada:call("colony.show").stock.stone
  end

  before_each(function()
    world = testing.world({ config = { ["mods.meteors.meteors"] = 3, ["mods.meteors.every"] = "10m" } })
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    hud = ada:open("meteors")
    world:advance("10m")
  end)

  it("warns, marks the ground, and lands where it marked", function()
    assert.shows(hud, "3 meteors to come")
    world:advance("10s")
    local mark = ada:events("effect")[1]
    assert.same({ "mark", {} }, { mark.type, meteorites() })
    world:advance("3s")
    assert.same({ mark.x, mark.y }, { meteorites()[1].x, meteorites()[1].y })
    assert.shows(hud, "2 meteors to come")
  end)

  it("gives stone and stardust to whoever breaks one up first, and clears the rest", function()
    world:advance("30s")
    local before, first = stone(), meteorites()[1]
    ada:walk_to(first.x, first.y)
    ada:call("meteors.gather", { actor = first.id })
    assert.equal("no_such_actor", ada:refused("meteors.gather", { actor = first.id }).code)
    assert.same({ before + 10, 1, 2 }, { stone(), ada:count("meteors.stardust"), #meteorites() })
    ada:call("item.use", { item = "meteors.stardust" })
    assert.is_true(ada:count("cash") > 0)
    world:advance("2m")
    assert.same({}, meteorites())
    assert.is_nil(hud.view)
  end)

  it("goes on through a reload and a restart", function()
    world:advance("13s")
    world:reload()
    world:restart()
    ada:connect()
    ada:call("colony.enter", { colony = colony })
    world:advance("10s")
    assert.equal(3, #meteorites())
  end)

  it("clears the ground when an admin ends it", function()
    world:advance("13s")
    assert.equal(1, #meteorites())
    world:admin("meteors.stop")
    world:advance("10s")
    assert.same({}, meteorites())
  end)

  it("clears the ground when everyone leaves, and passes over an empty colony", function()
    world:advance("13s")
    ada:call("room.leave")
    world:advance("2s")
    world:admin("meteors.start")
    world:advance("13s")
    assert.same({}, meteorites())
  end)

  it("ends quietly if the colony is deleted", function()
    world:advance("13s")
    ada:call("colony.delete", { name = "Oakvale" })
    world:advance("5m")
    assert.same({}, world.faults)
  end)
end)
