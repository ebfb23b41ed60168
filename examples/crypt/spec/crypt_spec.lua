local floors = require("floors")
local testing = require("gristmill.testing")

describe("the crypt", function()
  local world, ada

  local function slay(player, kind)
    for _, foe in ipairs(player:actors(kind)) do
      while player:actor(foe.id) do
        player:act("crypt.strike", foe)
        player:try("crypt.drink")
        world:advance("450ms")
      end
    end
  end

  before_each(function()
    world = testing.world()
    ada = world:player("Ada")
    ada:call("crypt.enter")
  end)

  it("has a shopkeeper who walks about, greets, and sells at the price shown", function()
    local before = ada:actors("crypt.keeper")[1]
    world:advance("6s")
    local keeper = ada:actors("crypt.keeper")[1]
    assert.not_equal(before.y, keeper.y)
    ada:walk_to(keeper.x, keeper.y)
    assert.equal("say", ada:events("effect")[1].type)
    ada:give("crypt.silver", 100)
    ada:open("crypt.shop"):press("40 silver")
    assert.equal("price_changed", ada:refused("crypt.buy", { ware = "blade", price = 40 }).code)
    assert.shows(ada:open("crypt.shop"), "Attack 5")
  end)

  it("lets a friend join an open party, and nobody one who went alone", function()
    local bram, cleo = world:player("Bram"), world:player("Cleo")
    bram:call("crypt.enter")
    cleo:call("crypt.enter")
    cleo:call("crypt.descend", { open = false })
    local parties = bram:open("crypt.parties")
    assert.shows(parties, "No party is below")
    ada:call("crypt.descend")
    parties:press("Join")
    assert.equal(ada:events("place.map")[2].room, bram:events("place.map")[2].room)
  end)

  it("hurts a knight only while it is dazed, and sends a fallen party back with its silver", function()
    ada:call("crypt.descend")
    local knight = ada:actors("crypt.knight")[1]
    assert(ada:act("crypt.strike", knight))
    assert.equal(knight.health, ada:actor(knight.id).health)
    world:advance("2s")
    ada:act("crypt.strike", knight)
    assert.equal(knight.health - 4, ada:actor(knight.id).health)
    world:advance("1m")
    assert.equal("crypt.hall", table.remove(ada:events("place.map")).kind)
  end)

  it("can be won, which pays once and goes on the board", function()
    ada:give("crypt.potion", 500)
    ada:give("crypt.silver", 1200)
    for price = 40, 200, 40 do
      ada:call("crypt.buy", { ware = "blade", price = price })
      ada:call("crypt.buy", { ware = "heart", price = price })
    end
    local cash = ada:count("cash")
    ada:call("crypt.descend")
    for depth = 1, floors.LAST do
      for _, kind in ipairs({ "crypt.rat", "crypt.archer", "crypt.knight", "crypt.king" }) do
        slay(ada, kind)
      end
      local stairs = depth < floors.LAST and table.remove(ada:events("place.tiles")).tiles or { 8, 5 }
      ada:walk_to(stairs[1] + 0.5, stairs[2] + 0.5)
    end
    world:advance("10s")
    assert.equal(cash + 500, ada:count("cash"))
    assert.shows(ada:open("crypt.board"), "Ada")
  end)

  it("beside the town, has a door in each colony, and counts gear", function()
    if ada:try("colony.create", { name = "Oakvale" }) then
      ada:use("crypt.door")
      assert.equal("crypt.hall", table.remove(ada:events("place.map")).kind)
      ada:call("gear.equip", { item = world:admin("grant", { player = ada.id, item = "iron_sword" }).uids[1] })
      assert.is_not.shows(ada:open("crypt.shop"), "Attack 4,")
    end
  end)

  it("draws floors on which everything can be reached", function()
    for seed = 1, 300 do
      math.randomseed(seed)
      local rows, seen = floors.generate(seed % 3 + 1, math.random), {}
      local function visit(x, y)
        if not seen[y * 99 + x] and not rows[y]:sub(x, x):find("[#tPb ]") then
          seen[y * 99 + x] = rows[y]:sub(x, x)
          for _, step in ipairs(seen[y * 99 + x] == "C" and {} or { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
            visit(x + step[1], y + step[2])
          end
        end
      end
      visit(7, 20)
      for y, row in ipairs(rows) do
        for x in row:gmatch("()[rakGC]") do
          assert(seen[y * 99 + x], "seed " .. seed)
        end
      end
    end
  end)
end)
