local testing = require("gristmill.testing")

describe("my_mod", function()
  local world, ada

  before_each(function()
    world = testing.world()
    ada = world:player("Ada")
  end)

  it("gives one gift a day", function()
    ada:call("my_mod.claim")
    assert.equal("too_soon", ada:refused("my_mod.claim").code)
    world:advance("1d")
    ada:call("my_mod.claim")
    assert.equal(200, ada:count("cash"))
  end)

  it("remembers a claim across a reload", function()
    ada:call("my_mod.claim")
    world:reload({ ["config/mods/my_mod.lua"] = "return { gift = 5 }" })
    assert.equal("too_soon", ada:refused("my_mod.claim").code)
    world:advance("1d")
    ada:call("my_mod.claim")
    assert.equal(105, ada:count("cash"))
  end)

  it("counts down to the next gift", function()
    local screen = ada:open("my_mod")
    screen:press("Claim")
    assert.shows(screen, "Next gift in")
  end)
end)
