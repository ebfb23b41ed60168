local testing = require("gristmill.testing")

local function buy(player, product)
  player:call("shop.test_pay", { order = player:call("shop.buy", { product = product }).order })
end

---The latest of an event, among those since the last look.
local function latest(player, name)
  local events = player:events(name)
  return assert(events[#events], "no " .. name)
end

describe("styles", function()
  local world, ada, bia, colony

  before_each(function()
    world = testing.world()
    ada, bia = world:player("Ada"), world:player("Bia")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    bia:call("colony.join", ada:call("colony.invite"))
  end)

  it("are pictured in the shop, and refused to whoever has not bought them", function()
    local product = ada:open("premium"):press("In the shop: Costume Trunk")
    assert.shows(product, "Knight")
    assert.shows(product, "changes no rate, odds, cap or reward")
    assert.equal("not_owned", ada:refused("premium.set_outfit", { style = "fox" }).code)
    assert.equal("not_owned", ada:refused("premium.set_skin", { style = "castle" }).code)
    assert.equal("not_owned", ada:refused("premium.set_land", { style = "dunes" }).code)
    assert.equal("not_owned", ada:refused("colony.create", { name = "Oasis", land = "dunes" }).code)
    buy(ada, "costume_trunk")
    assert.equal("no_such_style", ada:refused("premium.set_outfit", { style = "castle" }).code)
    assert.equal("already_owned", ada:refused("shop.buy", { product = "costume_trunk" }).code)
  end)

  it("dress a player for all to see, across a restart, until a refund", function()
    world:admin("shop.grant", { player = "Ada", product = "costume_trunk", receipt = "steam-1" })
    ada:open("premium"):press({ command = "premium.set_outfit" })
    assert.same({ look = "outfit.knight" }, latest(bia, "avatar.wears").wears.outfit)
    world:restart()
    for _, player in ipairs({ ada, bia }) do
      player:connect()
      player:call("colony.enter", { colony = colony })
    end
    assert.same({ look = "outfit.knight" }, latest(bia, "avatar.wears").wears.outfit)
    world:admin("shop.revoke", { receipt = "steam-1" })
    assert.is_nil(latest(bia, "avatar.wears").wears.outfit)
  end)

  it("let any member skin the buildings, for as long as they stay", function()
    buy(bia, "pattern_book")
    bia:call("premium.set_skin", { style = "castle" })
    assert.equal("building.house.castle", latest(ada, "theme").theme.looks["building.house"])
    assert.shows(ada:open("colony.log"), "Bia gave the colony a new look.")
    bia:call("colony.leave")
    assert.is_nil(latest(ada, "theme").theme)
  end)

  it("open a land to every member while the founder has the map", function()
    buy(ada, "far_lands")
    ada:open("premium"):submit("Found it there", { name = "Oasis", land = "dunes" })
    bia:call("colony.join", ada:call("colony.invite"))
    assert.equal("node.tree.dunes", latest(bia, "theme").theme.looks["node.tree"])
    assert.equal("not_founder", bia:refused("premium.set_land").code)
    ada:call("colony.hand_over", { player = bia.id })
    assert.is_nil(latest(ada, "theme").theme)
    buy(bia, "far_lands")
    assert.is_table(latest(ada, "theme").theme.ground)
  end)
end)

describe("purchases", function()
  local USES = {
    { product = "costume_trunk", command = "premium.set_outfit", style = "monarch" },
    { product = "pattern_book", command = "premium.set_skin", style = "gingerbread" },
    { product = "far_lands", command = "premium.set_land", style = "blossom" },
    { product = "hunters_luck" },
    { product = "breeders_crest" },
    { product = "instant_hatch_5" },
  }

  ---The first evening of one colony, with the purchases whose bits are set.
  local function play(bits)
    local world = testing.world({ seed = 7 })
    local ada = world:player("Ada")
    local colony = ada:call("colony.create", { name = "Oakvale" }).colony
    for i, use in ipairs(USES) do
      if math.floor(bits / 2 ^ (i - 1)) % 2 == 1 then
        buy(ada, use.product)
        if use.command then
          ada:call(use.command, { style = use.style })
        end
      end
    end
    world:admin("colony.grant", { colony = colony, stock = { wood = 400, stone = 200 }, xp = 80 })
    for i, kind in ipairs({ "tavern", "house", "house", "farm", "camp", "watchtower" }) do
      local x = 28
      while not ada:try("colony.place_building", { kind = kind, x = x, y = 18 + 3 * i }) do
        assert(x < 60)
        x = x + 1
      end
    end
    for _, name in ipairs({ "Wren", "Piet", "Odo" }) do
      world:admin("colony.recruit", { colony = colony, name = name })
    end
    local outcome, names = { quests = {} }, {}
    for _, wait in ipairs({ "30m", "90m", "1h" }) do
      world:advance(wait)
      for _, visitor in ipairs(ada:call("colony.show").visitors) do
        outcome.quests[#outcome.quests + 1], names[#names + 1] = visitor.quest, visitor.name
        ada:try("colony.deliver", { visitor = visitor.id })
      end
    end
    local map = ada:call("colony.show")
    outcome.stock, outcome.xp, outcome.raids_won = map.stock, map.xp, map.raids_won
    outcome.colonists, outcome.cash, outcome.buildings = #map.colonists, ada:count("cash"), map.buildings
    return outcome, table.concat(names, ", ")
  end

  it("change no stock, XP, raid or visitor's quest, in any combination", function()
    local plain, plain_names = play(0)
    assert.equal(1, plain.raids_won)
    assert.is_true(#plain.quests > 0)
    for _, bits in ipairs({ 1, 2, 3, 4, 5, 6, 7, 63 }) do
      local outcome, names = play(bits)
      assert.same(plain, outcome)
      assert.equal(math.floor(bits / 4) % 2 == 1, names ~= plain_names)
    end
  end)
end)
