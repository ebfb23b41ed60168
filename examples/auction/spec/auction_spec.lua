local testing = require("gristmill.testing")

describe("the auction house", function()
  local world, ada, bram, cleo, sword

  local function grant_sword(player)
    return world:admin("grant", { player = player.id, item = "iron_sword", level = 3 }).uids[1]
  end

  local function gear_of(player)
    local uids = {}
    for i, piece in ipairs(world:admin("player.show", { player = player.id }).gear) do
      uids[i] = piece.uid
    end
    return uids
  end

  before_each(function()
    world = testing.world({ config = { ["enchant.gear_limit"] = 1, ["mods.auction.lots_each"] = 2 } })
    ada, bram, cleo = world:player("Ada"), world:player("Bram", { cash = 1000 }), world:player("Cleo", { cash = 1000 })
    sword = grant_sword(ada)
    ada:open("auction"):submit("Put it up", { price = 100, hours = 1 })
  end)

  it("sells the very piece to the highest bidder, and refunds the others", function()
    local house = bram:open("auction")
    assert.shows(house, "+3 Iron Sword\nLot 1, from Ada\nOpens at 100")
    house:press("Bid"):submit("Place the bid", { cash = 200 })
    assert.shows(house, "You lead with 200")
    assert.equal(800, bram:count("cash"))
    assert.equal("The next bid must be at least 210.", cleo:refused("auction.bid", { lot = 1, cash = 209 }).message)
    assert.equal("not_enough", cleo:refused("auction.bid", { lot = 1, cash = 1001 }).code)
    cleo:call("auction.bid", { lot = 1, cash = 700 })
    cleo:call("auction.bid", { lot = 1, cash = 1000 })

    world:restart("2h")
    assert.same({ sword }, gear_of(cleo))
    assert.same({ 950, 1000, 0 }, { ada:count("cash"), bram:count("cash"), cleo:count("cash") })
    assert.same({}, world:admin("vault.list").vaults)
    ada:connect()
    assert.equal("Your +3 Iron Sword was sold, and brought you 950.", ada:call("mail.list").letters[1].body)
  end)

  it("leaves a minute to answer a late bid", function()
    world:advance("59m50s")
    bram:call("auction.bid", { lot = 1, cash = 100 })
    world:advance("59s")
    cleo:call("auction.bid", { lot = 1, cash = 105 })
    world:advance("1m")
    assert.equal("lot_closed", bram:refused("auction.bid", { lot = 1, cash = 500 }).code)
    assert.same({ sword }, gear_of(cleo))
  end)

  it("returns an unsold piece, by mail if there is no room", function()
    grant_sword(ada)
    world:advance("1h")
    assert.same({ sword }, ada:call("mail.list").letters[1].uids)
  end)

  it("lets only the seller withdraw, and only before a bid", function()
    assert.equal("own_lot", ada:refused("auction.bid", { lot = 1, cash = 100 }).code)
    assert.equal("cannot_withdraw", bram:refused("auction.withdraw", { lot = 1 }).code)
    ada:open("auction"):press("Withdraw")
    assert.same({ sword }, gear_of(ada))
    ada:call("auction.sell", { piece = sword, price = 100, hours = 8 })
    bram:call("auction.bid", { lot = 2, cash = 100 })
    assert.equal("cannot_withdraw", ada:refused("auction.withdraw", { lot = 2 }).code)
    world:advance("1d")
  end)

  it("limits each seller's lots, and their length", function()
    local sale = { piece = grant_sword(ada), price = 1, hours = 2 }
    assert.equal("bad_length", ada:refused("auction.sell", sale).code)
    sale.hours = 1
    ada:call("auction.sell", sale)
    sale.piece = grant_sword(ada)
    assert.equal("too_many_lots", ada:refused("auction.sell", sale).code)
  end)

  it("holds up a bidder's deletion until an admin calls the lot off", function()
    bram:call("auction.bid", { lot = 1, cash = 300 })
    world:admin("role.grant", { player = "Cleo", role = "admin" })
    assert.equal("still_staked", cleo:refused("player.delete", { player = "Bram" }).code)
    cleo:say("/call_off 1")
    assert.same({ { sword }, 1000 }, { gear_of(ada), bram:count("cash") })
    cleo:call("player.delete", { player = "Bram" })
    world:advance("2h")
  end)
end)
