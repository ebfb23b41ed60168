local testing = require("gristmill.testing")
local trader = require("spec.trader")

describe("the market's screens", function()
  local world, ada, bia

  local function prices(screen)
    local found = {}
    for i, badge in ipairs(screen:find_all({ type = "badge" })) do
      found[i] = tonumber((badge.text:gsub("%D", "")))
    end
    return found
  end

  before_each(function()
    world = testing.world({ config = { ["market.listings"] = 30 } })
    ada, bia = world:player("Ada"), world:player("Bia", { cash = 150000 })
  end)

  it("sell from Inspect with the fee shown, and tell an absent seller", function()
    local uid = trader.grant(ada, "magma:common:0.9137")
    ada:call("quarry.enter")
    local offer = ada:open("golems.inspect", { golem = uid }):press("Sell"):submit("Continue", { price = 100000 })
    assert.shows(offer, "Price\n100,000 cash\nFee\n10,000 cash\nYou get\n90,000 cash")
    assert.equal(10000, offer:find({ label = "List it" }).args.fee)
    assert.shows(offer:press("List it"), "100,000")
    ada:disconnect()

    local listing = bia:open("market"):press({ label = "Common Magma" })
    assert.shows(listing, "Float\n0.9137")
    assert.shows(listing, "Sold by Ada")
    assert.shows(listing:press("Buy"), "Nothing like that is for sale.")
    assert.same({ [uid] = "wallet" }, trader.places(bia))

    world:advance("1h")
    ada:connect()
    ada:events("toast")
    ada:call("quarry.enter")
    local report = ada:open("welcome")
    assert.shows(report, "A golem of yours sold. You got 90,000 cash.")
    assert.same({}, ada:events("toast"))
    assert.shows(report:press("See what sold"), "To Bia on 2026-01-05, for 100,000 cash")
  end)

  it("tell a seller once of what sold in an absence too short for a report", function()
    trader.sell(ada, bia, trader.grant(ada), 10000)
    ada:events("toast")
    ada:call("quarry.enter")
    assert.equal("A golem of yours sold. You got 9,000 cash.", ada:events("toast")[1].text)
    ada:call("colony.create", { name = "Oakvale" })
    for _, toast in ipairs(ada:events("toast")) do
      assert.is_nil(toast.text:find("sold"))
    end
  end)

  it("say in the quote that a price is too low, without the floor", function()
    local screen = ada:open("market.price", { golem = trader.grant(ada, "stone:rare:0.5") })
    local offer = screen:submit("Continue", { price = 50000 })
    assert.shows(offer, "50,000 cash is too low a price for this golem.")
    assert.is_not.shows(offer, "You get")
    assert.is_not.shows(offer, "62,370")
    assert.shows(offer:press("Change the price"):submit("Continue", { price = 62370 }), "You get")
  end)

  it("warn before a favourite is sold, and before a resting golem is bought", function()
    local uid = trader.grant(ada)
    ada:give("cash", 11050)
    ada:call("breed.start", { a = uid, b = trader.grant(ada) })
    ada:call("golem.favourite", { golem = uid })
    local offer = ada:open("market.offer", { golem = uid, price = 5000 })
    assert.matches("one of your favourites", offer:find({ label = "List it" }).confirm)
    offer:press("List it")
    local listing = bia:open("market"):press({ label = "Common Stone" })
    assert.shows(listing, "Resting. It can breed in")
    assert.matches("still resting", listing:find({ label = "Buy" }).confirm)
    world:advance("8m")
    assert.equal("Buy Common Stone for 5,000 cash?", listing:find({ label = "Buy" }).confirm)
  end)

  it("filter and number the pages of what can be sold", function()
    world:admin("grant", { player = ada.id, golem = "sand:1:0", count = 199 })
    trader.grant(ada, "magma:1:0")
    local screen = ada:open("market.sell")
    assert.equal(9, screen:find({ type = "list" }).pages)
    assert.equal(1, #screen:filter({ species = "magma" }):find_all({ type = "item" }))
  end)

  it("keep their filter through a purchase", function()
    for _, golem in ipairs({ "sand:1:0", "sand:1:0", "stone:1:0" }) do
      trader.list(ada, 5000, golem)
    end
    local screen = bia:open("market"):filter({ species = "sand" }):press({ label = "Common Sand" }):press("Buy")
    assert.same({ 5000 }, prices(screen))
  end)

  it("filter, and page both ways by price", function()
    for i = 25, 1, -1 do
      trader.list(ada, 100000 + i, i % 5 == 0 and "sand:uncommon:0.99" or "stone:common:0.1")
    end
    local screen = bia:open("market")
    assert.equal(100012, prices(screen)[12])
    screen:turn("next")
    screen:turn("next")
    assert.same({ 100025 }, prices(screen))
    assert.equal(3, screen:find({ type = "list" }).page)
    screen:turn("previous")
    assert.equal(100013, prices(screen)[1])
    local sand = { 100005, 100010, 100015, 100020, 100025 }
    assert.same(sand, prices(screen:filter({ species = "sand" })))
    assert.same(sand, prices(bia:open("market", { rarity = 2, finish = "flawless" })))
    assert.same({}, prices(bia:open("market", { species = "sand", finish = "rustic" })))
  end)

  it("follow a listing that is taken back, removed or runs out", function()
    local first = trader.list(ada, 5000)
    local watching = bia:open("market.listing", { listing = first })
    ada:open("market.listings"):press("Take back")
    assert.shows(watching, "That golem is no longer for sale.")
    world:admin("market.remove", { listing = trader.list(ada, 5000), reason = "Reported as stolen." })
    world:advance("1s")
    trader.list(ada, 5000)
    ada:disconnect()
    world:advance("7d")
    local mail = world:admin("player.show", { player = ada.id }).mail
    assert.equal("Your Common Stone did not sell, and is back.", mail[1].subject)
    assert.equal("An admin took your Common Stone off the market.", mail[2].subject)
    assert.equal("Reported as stolen.", mail[2].body)
  end)

  it("show a guide once eight accounts have traded, without wash trades", function()
    local players, uids = {}, {}
    for i = 1, 8 do
      players[i] = world:player("Trader" .. i)
    end
    local screen = ada:open("market.price", { golem = trader.grant(ada) })
    for i = 1, 4 do
      assert.shows(screen, "Too few players")
      uids[i] = trader.grant(players[i])
      trader.sell(players[i], players[i + 4], uids[i], i * 10000)
    end
    local guide = "up to\n10,000 cash\n50% went for up to\n20,000 cash\n75% went for up to\n30,000 cash"
    assert.shows(screen, guide)
    assert.shows(screen, "Suggested: 20,000 cash")

    -- The same two again, either way round.
    trader.sell(players[1], players[5], trader.grant(players[1]), 9000000)
    trader.sell(players[6], players[2], trader.grant(players[6]), 9000000)
    assert.equal(4, #screen:find({ type = "chart" }).series[1].points)
    -- Round a ring, only the sale that closes it is left out.
    world:advance("6h")
    trader.sell(players[7], bia, uids[3], 25000)
    world:advance("6h")
    trader.sell(bia, players[3], uids[3], 9000000)
    assert.same({ 5, 25000 }, table.remove(screen:find({ type = "chart" }).series[1].points))

    world:advance("6h")
    local listing = players[3]:call("market.list", { golem = uids[3], price = 5000 }).listing
    assert.shows(ada:open("market.listing", { listing = listing }), "25,000 cash\nTrader7\nBia")
    world:advance("30d")
    assert.shows(ada:open("market.price", { golem = trader.grant(ada) }), "Too few players")
  end)

  it("group digits as the reader does", function()
    trader.list(ada, 2 ^ 53 - 1)
    bia:call("player.set_locale", { locale = "pt-BR" })
    assert.shows(bia:open("market"), "9.007.199.254.740.991")
  end)
end)
