local testing = require("gristmill.testing")

describe("wanderers", function()
  local world, ada

  local function population()
    return #ada:call("colony.show").colonists
  end

  before_each(function()
    world = testing.world()
    ada = world:player("Ada")
    local colony = ada:call("colony.create", { name = "Oakvale" }).colony
    world:admin("colony.grant", { colony = colony, stock = { wood = 500, stone = 500, food = 900 } })
    ada:call("colony.place_building", { kind = "tavern", x = 25, y = 25 })
  end)

  it("come within a minute, six within two hours, and then slowly", function()
    for x = 29, 35, 3 do
      ada:call("colony.place_building", { kind = "house", x = x, y = 25 })
    end
    world:advance("1m")
    assert.equal(1, population())
    world:advance("119m")
    assert.equal(6, population())
    world:advance("4h")
    assert.equal(6, population())
  end)

  it("pass by without a bed, and stop coming without a tavern", function()
    world:advance("1h")
    ada:call("colony.demolish", { x = 25, y = 25 })
    ada:call("colony.place_building", { kind = "house", x = 29, y = 25 })
    world:advance("1h")
    assert.equal(0, population())
  end)
end)
