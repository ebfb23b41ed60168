local testing = require("gristmill.testing")

local function open_piece(player, uid, scroll)
  return player:open("gear.piece", { item = uid, scroll = scroll })
end

describe("gear", function()
  local world, ada, bia, colony

  local function grant(item, level)
    return world:admin("grant", { player = "Ada", item = item, level = level }).uids[1]
  end

  local function start(config)
    world = testing.world({ config = config })
    ada, bia = world:player("Ada"), world:player("Bia")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    bia:call("colony.join", ada:call("colony.invite"))
  end

  before_each(start)

  it("is made at a smithy, from the colony's stock, by its level", function()
    assert.equal("no_smithy", ada:refused("gear.craft", { item = "iron_sword" }).code)
    world:admin("colony.grant", { colony = colony, stock = { planks = 45, stone = 70 }, xp = 250 })
    ada:call("colony.place_building", { kind = "smithy", x = 25, y = 25 })
    assert.equal("level_too_low", ada:refused("gear.craft", { item = "steel_sabre" }).code)
    assert.equal("no_recipe", ada:refused("gear.craft", { item = "955" }).code)
    assert.equal("price_changed", ada:refused("gear.craft", { item = "iron_sword", cost = { planks = 1 } }).code)
    ada:open("gear"):press("Smithy"):press("Make")
    assert.shows(ada:open("gear"), "Iron Sword\nGrade D · Attack 2")
    local stock = ada:call("colony.show").stock
    assert.same({ 5, 5 }, { stock.planks, stock.stone })
    assert.equal("not_enough", ada:refused("gear.craft", { item = "iron_sword" }).code)
    assert.equal(1, #world:admin("player.show", { player = "Ada" }).gear)
  end)

  it("shows the true chance and the cost of failing, and rolls only after the suspense", function()
    local sword = grant("dawnbringer", 4)
    ada:give("959", 2)
    ada:give("955", 1)
    world:admin("vip.grant", { player = "Ada", tier = "gold", duration = "1h" })
    local screen = open_piece(ada, sword):press({ item = "959" })
    assert.is_not.shows(screen, "Weapon Scroll (D)")
    assert.shows(screen, "30% chance\nWith VIP gold")
    assert.shows(screen, "Success: +5, Attack 47.\nFailure: it breaks into 2276 Crystal (S).")
    screen:press("Enchant")
    assert.equal(2, ada:count("959"))
    assert.equal(
      "under_way",
      ada:refused("enchant.begin", { item = sword, scroll = "959", level = 4, chance = 30 }).code
    )
    world:advance("2s")
    assert.equal(1, ada:count("959"))
    local outcome = world:admin("enchant.log").attempts[1].outcome
    assert.shows(screen, outcome == "success" and "Success! It is now +5." or "+4 Dawnbringer has shattered.")
  end)

  it("spends nothing if the chance changes during the suspense", function()
    ada:give("959", 1)
    world:admin("vip.grant", { player = "Ada", tier = "gold", duration = "1s" })
    local screen = open_piece(ada, grant("dawnbringer", 4), "959")
    screen:press("Enchant")
    world:advance("2s")
    assert.shows(screen, "The chance is 25% now.")
    assert.equal(1, ada:count("959"))
  end)

  it("is announced at +5 in each reader's language, and glows on the avatar", function()
    local sword = grant("iron_sword", 4)
    bia:call("player.set_locale", { locale = "pt-BR" })
    ada:call("gear.equip", { item = sword })
    local before = table.remove(bia:events("avatar.wears")).wears.hand.glow
    ada:give("6575", 100)
    repeat
      local result = ada:call("enchant.attempt", { item = sword, scroll = "6575", level = 4 })
    until result.level == 5
    assert.same({ { text = "Ada made +5 Iron Sword shine" } }, ada:events("announcement"))
    assert.same({ { text = "Ada fez Espada de Ferro +5 brilhar" } }, bia:events("announcement"))
    assert.is_true(table.remove(bia:events("avatar.wears")).wears.hand.glow > before)
    ada:call("gear.gift", { item = sword, to = "Bia" })
    assert.is_nil(table.remove(bia:events("avatar.wears")).wears.hand)
  end)

  it("can be given only to a fellow member, as scrolls can", function()
    local ring = grant("copper_ring", 2)
    world:player("Cy")
    ada:give("956", 3)
    ada:give("cash", 5)
    assert.equal("not_a_fellow", ada:refused("gear.gift", { item = ring, to = "Cy" }).code)
    assert.equal("not_giftable", ada:refused("enchant.gift", { item = "cash", count = 1, to = "Bia" }).code)
    open_piece(ada, ring):press("Give or throw away"):submit("Give")
    ada:open("gear"):submit("Give", { count = 2 })
    assert.shows(bia:open("gear"), "+2 Copper Ring")
    assert.same({ 1, 2 }, { ada:count("956"), bia:count("956") })
    assert.equal("not_owned", ada:refused("gear.gift", { item = ring, to = "Bia" }).code)
  end)

  it("breaks into crystals that buy scrolls, at the price that was shown", function()
    ada:give("1458", 700)
    local offer = { scroll = "955", crystal = "1458", price = 1 }
    assert.equal("no_offer", ada:refused("enchant.buy", offer).code)
    ada:open("enchant.trade"):press("Buy for 600")
    assert.same({ 100, 1 }, { ada:count("1458"), ada:count("955") })
    assert.equal("You bought 1 × Weapon Scroll (D).", table.remove(ada:events("toast")).text)
  end)

  it("answers when it is worn or thrown away, and tells of a gift to someone who is away", function()
    local screen = open_piece(ada, grant("copper_ring", 2))
    screen:press("Equip")
    assert.equal("You wear +2 Copper Ring.", table.remove(ada:events("toast")).text)
    screen:press("Give or throw away"):press("Throw away")
    assert.equal("You threw away +2 Copper Ring.", table.remove(ada:events("toast")).text)
    bia:disconnect()
    ada:call("gear.gift", { item = grant("iron_sword", 1), to = "Bia" })
    bia:connect()
    assert.shows(bia:open("mailbox"), "Ada gave you +1 Iron Sword.")
  end)

  it("gets scrolls from deliveries, of the grade that is worn, up to a daily cap", function()
    start({ ["mods.enchant.order_percent"] = 100, ["colony.orders.first"] = 1, ["colony.orders.step"] = 1 })
    ada:call("gear.equip", { item = grant("ember_blade", 0) })
    world:admin("colony.grant", { colony = colony, stock = { wood = 5000, food = 5000, stone = 100 } })
    ada:call("colony.place_building", { kind = "house", x = 25, y = 25 })
    ada:call("colony.place_building", { kind = "farm", x = 34, y = 34 })
    world:admin("colony.recruit", { colony = colony, name = "Wren" })
    ada:call("colony.set_order", { resource = "food", on = true })
    world:advance("30m")
    assert.equal(3, ada:count("947"))
    assert.equal(3, bia:count("955") + bia:count("956"))
  end)
end)
