local testing = require("gristmill.testing")
local trader = require("spec.trader")

describe("the market's rules", function()
  local world, ada, bia

  local function begin(config)
    world = testing.world({ config = config })
    ada, bia = world:player("Ada"), world:player("Bia")
  end

  before_each(function()
    begin()
  end)

  it("rounds the fee up", function()
    assert.equal(9000, trader.sell(ada, bia, trader.grant(ada), 10001))
  end)

  it("taxes flips within a day, and holds a bought golem for six hours", function()
    local uid = trader.grant(ada)
    assert.equal(9000, trader.sell(ada, bia, uid, 10000))
    world:advance("5h59m")
    assert.equal(
      "That golem was bought lately. It can be listed in 1m.",
      bia:refused("market.list", { golem = uid, price = 10000 }).message
    )
    world:advance("1m")
    assert.equal(8000, trader.sell(bia, ada, uid, 10000))
    world:advance("6h")
    assert.equal(6500, trader.sell(ada, bia, uid, 10000))
    world:advance("6h")
    assert.equal(6500, trader.sell(bia, ada, uid, 10000))
    world:advance("18h")
    assert.equal(8000, trader.sell(ada, bia, uid, 10000))
    world:advance("24h")
    assert.equal(9000, trader.sell(bia, ada, uid, 10000))
  end)

  it("lets a golem that was taken back be listed at once", function()
    local listing, uid = trader.list(ada, 5000)
    ada:call("market.cancel", { listing = listing })
    assert.are_not.equal(listing, ada:call("market.list", { golem = uid, price = 6000 }).listing)
  end)

  it("allows ten listings, and sends them home after a week", function()
    for _ = 1, 10 do
      trader.list(ada, 5000)
    end
    local spare = { golem = trader.grant(ada), price = 5000 }
    assert.equal("listing_limit", ada:refused("market.list", spare).code)
    world:advance("6d23h59m")
    assert.equal(10, #bia:call("market.browse").listings)
    world:advance("1m")
    assert.same({}, bia:call("market.browse").listings)
    for _, place in pairs(trader.places(ada)) do
      assert.equal("wallet", place)
    end
    ada:call("market.list", spare)
  end)

  it("has a floor that it never names", function()
    -- Power 1.05 for 1800 seconds.
    local uid = trader.grant(ada, "stone:common:0.5")
    local refusal = ada:refused("market.list", { golem = uid, price = 1889 })
    assert.same({ "price_too_low", "That price is too low." }, { refusal.code, refusal.message })
    assert.is_nil(next(refusal.details or {}))
    assert.shows(ada:open("market.price", { golem = uid }), "Suggested: 10,000 cash")
    ada:call("market.list", { golem = uid, price = 1890 })
  end)

  it("keeps a listed golem's slot, and keeps it from any other use", function()
    begin({ ["golem.cap"] = 2 })
    local other = trader.grant(ada)
    local listing, uid = trader.list(ada, 5000)
    ada:give("cash", 1000000)
    assert.equal("golem_busy", ada:refused("golem.dissolve", { golems = { uid } }).code)
    assert.equal("golem_busy", ada:refused("breed.start", { a = uid, b = other }).code)
    assert.equal("golem_busy", ada:refused("market.list", { golem = uid, price = 5000 }).code)
    assert.equal("own_listing", ada:refused("market.buy", { listing = listing }).code)
    assert.equal("golem_cap", ada:refused("market.buy", { listing = (trader.list(bia, 5000)) }).code)
    assert.equal(1000000, ada:count("cash"))
  end)

  it("refuses a buyer who is short, and a stranger who cancels", function()
    local listing, uid = trader.list(ada, 5000)
    bia:give("cash", 4999)
    assert.equal("not_enough", bia:refused("market.buy", { listing = listing }).code)
    assert.equal("not_listed", bia:refused("market.cancel", { listing = listing }).code)
    assert.equal("not_owned", bia:refused("market.list", { golem = uid, price = 5000 }).code)
    assert.same({ [uid] = "listed" }, trader.places(ada))
  end)

  it("mails a payout that does not fit", function()
    local most = 2 ^ 53 - 1
    ada:give("cash", most - 1000)
    trader.sell(ada, bia, trader.grant(ada), 10000)
    assert.equal(most, ada:count("cash"))
    assert.same({ cash = 8000 }, world:admin("player.show", { player = ada.id }).mail[1].items)
  end)

  it("limits how fast one player trades", function()
    begin({ ["market.operations_per_minute"] = 2 })
    ada:call("market.cancel", { listing = (trader.list(ada, 5000)) })
    local offer = { golem = trader.grant(ada), price = 5000 }
    assert.equal("trading_too_fast", ada:refused("market.list", offer).code)
    world:advance("30s")
    ada:call("market.list", offer)
  end)

  describe("and theft:", function()
    local uid, pedestal

    before_each(function()
      begin({ ["quarry.theft.protection"] = 0 })
      ada:call("quarry.enter")
      bia:call("quarry.enter")
      for _, base in ipairs(ada:call("quarry.show").bases) do
        if base.owner and base.owner.id == ada.id then
          pedestal = { base = base.base, pedestal = 1 }
          ada:walk_to(base.pedestals[1].x, base.pedestals[1].y)
          bia:walk_to(base.pedestals[1].x, base.pedestals[1].y)
        end
      end
      uid = trader.grant(ada)
      ada:call("quarry.mount", { golem = uid, pedestal = 1 })
      bia:call("quarry.steal", pedestal)
    end)

    it("listing first unmounts it, and leaves the thief nothing", function()
      ada:call("market.list", { golem = uid, price = 5000 })
      world:advance("1m")
      assert.same({ [uid] = "listed" }, trader.places(ada))
      assert.same({}, trader.places(bia))
      assert.equal(0, ada:count("cash"))
    end)

    it("a golem in a thief's hands cannot be listed by either", function()
      world:advance("3s")
      assert.equal("golem_busy", ada:refused("market.list", { golem = uid, price = 5000 }).code)
      assert.equal("not_owned", bia:refused("market.list", { golem = uid, price = 5000 }).code)
    end)
  end)
end)
