local testing = require("gristmill.testing")

describe("Starfall", function()
  local world, ada

  before_each(function()
    world = testing.world({
      config = {
        ["golem.drops.chance"] = 1,
        ["quarry.bare_damage"] = 1000,
        ["golem.mutation.base"] = 1,
        ["mods.quarry.vein_every"] = 0,
        ["mods.quarry.boulder_every"] = 0,
      },
    })
    ada = world:player("Ada")
  end)

  local function meteors_in_sixty_rocks()
    local rock, found = ada:call("quarry.enter").rocks[1], 0
    ada:walk_to(rock.x, rock.y)
    for _ = 1, 60 do
      world:advance("10s")
      local uid = ada:call("quarry.mine", { rock = rock.id }).golem
      for _, golem in ipairs(ada:call("golem.list").golems) do
        found = found + (golem.uid == uid and golem.species == "meteor" and 1 or 0)
      end
    end
    return found
  end

  it("drops meteors from Saturday to Sunday alone", function()
    assert.equal(0, meteors_in_sixty_rocks())
    world:advance("5d")
    local heard = {}
    for i, announcement in ipairs(ada:events("announcement")) do
      heard[i] = announcement.text
    end
    assert.matches("Starfall has begun", table.concat(heard))
    assert.is_true(meteors_in_sixty_rocks() > 0)
    world:advance("2d")
    assert.equal(0, meteors_in_sixty_rocks())
  end)

  it("breeds a comet from a meteor and a frost", function()
    local a = world:admin("grant", { player = "Ada", golem = "meteor:rare:0.5", cash = 1000000 }).uids[1]
    local b = world:admin("grant", { player = "Ada", golem = "frost:rare:0.5" }).uids[1]
    ada:call("breed.start", { a = a, b = b })
    world:advance("10m")
    local species = {}
    for _, golem in ipairs(ada:call("golem.list").golems) do
      species[golem.species] = true
    end
    assert.same({ meteor = true, frost = true, comet = true }, species)
  end)
end)
