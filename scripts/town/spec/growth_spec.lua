local testing = require("gristmill.testing")

local TOP_LEVEL_XP = 10 ^ 7

describe("a grown colony's screens", function()
  local world, ada, colony

  local function grant(stock, xp)
    world:admin("colony.grant", { colony = colony, stock = stock, xp = xp })
  end

  local function build(kind, x, y)
    ada:call("colony.place_building", { kind = kind, x = x, y = y })
  end

  local function recruit(name, traits)
    return world:admin("colony.recruit", { colony = colony, name = name, traits = traits })
  end

  before_each(function()
    world = testing.world({ config = { ["colony.storage"] = { { capacity = 2000 } } } })
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    grant({ wood = 900, stone = 900, planks = 900 })
    build("house", 25, 25)
  end)

  it("keep quiet about goods and chains that are levels away", function()
    local screen = ada:open("colony")
    assert.shows(screen, "Tools at level 7")
    assert.same({}, screen:find_all({ item = "iron" }))
    assert.same({}, screen:find_all({ label = "Caravans" }))
  end)

  it("show each step of a chain with its rate, and name the one that holds it back", function()
    grant({ gold = 5000 }, TOP_LEVEL_XP)
    build("pasture", 34, 34)
    recruit("Wren")
    world:advance("1m")
    local screen = ada:open("colony")
    assert.matches("Pasture\n[1-9]%d+ Wool an hour\n1/%d", screen:text())
    assert.shows(screen, "Weaver\nNot built")
    assert.shows(screen, "Bottleneck\nWeaver: there is none. Build one.")
  end)

  it("say how much food is missing for the winter, until an ice hut makes it up", function()
    recruit("Wren")
    grant({ food = -20 })
    local screen = ada:open("colony.winter")
    assert.shows(screen, "288 food is missing for the winter")
    assert.shows(screen, "Build an ice hut.")
    build("ice_hut", 34, 34)
    assert.shows(screen, "There is food for the winter")
  end)

  it("warn of a short winter in the HUD and the log", function()
    build("farm", 34, 34)
    recruit("Wren")
    local hud = ada:open("colony.status")
    world:advance(math.floor(hud:find({ label = "Winter in" }).to - world:now()) - 15 * 3600)
    ada:call("colony.demolish", { x = 34, y = 34 })
    grant({ food = 100 - ada:call("colony.show").stock.food })
    world:advance("61m")
    assert.matches("Winter comes in 14 hours, and %d+ food is missing for it", ada:open("colony.log"):text())
    assert.shows(hud:press({ icon = "snowflake", type = "button" }), "food is missing for the winter")
  end)

  it("start to warn in the HUD a day before the winter, though nothing has happened", function()
    build("farm", 34, 34)
    recruit("Wren")
    local hud = ada:open("colony.status")
    local worry_at = math.floor(hud:find({ label = "Winter in" }).to) - 86400
    world:advance(worry_at - math.floor(world:now()) - 20)
    ada:call("colony.demolish", { x = 34, y = 34 })
    grant({ food = -ada:call("colony.show").stock.food })
    world:advance("10s")
    assert.same({}, hud:find_all({ icon = "snowflake" }))
    world:advance("20s")
    assert.equal(1, #hud:find_all({ icon = "snowflake" }))
  end)

  it("trade with a caravan at the price shown, and leave it a standing order", function()
    grant({}, TOP_LEVEL_XP)
    build("market", 34, 34)
    local market = ada:open("colony.market")
    assert.shows(market, "Arrives in")
    assert.is_true(market:find({ command = "colony.trade" }).disabled)
    world:advance("6m")
    assert.shows(ada:open("colony.status"), "A caravan is here")

    market:filter({ lots = 5 })
    local sale
    for _, button in ipairs(market:find_all({ command = "colony.trade" })) do
      sale = button.args.resource == "planks" and button.args.sell and button or sale
    end
    local before = ada:call("colony.show").stock
    market:press(sale.label)
    local after = ada:call("colony.show").stock
    assert.equal(("Sell 50 for %d"):format(after.gold), sale.label)
    assert.equal(before.planks - 50, after.planks)
    assert.shows(ada:open("colony.log"), ("Ada sold 50 Planks for %d gold."):format(after.gold))

    ada:open("colony.market_order", { resource = "planks" }):submit("Save", { sell_above = 100 })
    assert.shows(market, "Sell above 100")
    world:advance("6h")
    assert.matches("Standing orders sold %d+ Planks for", ada:open("colony.log"):text())
  end)

  it("have the caravan stand clear of a house by the market", function()
    grant({}, TOP_LEVEL_XP)
    build("market", 34, 34)
    world:advance("6m")
    local before = ada:call("colony.show").caravan
    local x, y = math.floor(before.x) + 1, math.floor(before.y)
    build("house", x, y)
    local after = ada:call("colony.show").caravan
    assert.is_true(after.x + 1.5 <= x or after.x - 1.5 >= x + 2 or after.y < y or after.y > y + 2)
  end)

  it("show a belt, and take it up", function()
    grant({ iron = 500, tools = 100, gold = 5000 }, TOP_LEVEL_XP)
    build("farm", 34, 34)
    build("bakery", 28, 35)
    local tiles = {}
    for x = 34, 29, -1 do
      tiles[#tiles + 1] = { x = x, y = 35 }
    end
    ada:call("colony.place_belt", { tiles = tiles })
    assert.shows(ada:open("colony"):press("Haulage"), "Farm → Bakery\nWaiting for Food.")
    ada:open("colony.belt", { belt = ada:call("colony.show").belts[1].id }):press("Demolish")
    assert.same({}, ada:call("colony.show").belts)
  end)

  it("say who is in the next raid", function()
    assert.shows(ada:open("colony.defence"), "Grunt")
  end)

  it("tell which side of a quirk is on", function()
    build("farm", 34, 34)
    recruit("Wren", { "loner" })
    world:advance("1m")
    local wren = ada:open("colony.colonist", { colonist = "1" })
    assert.shows(wren, "Things suit them just now.")
    recruit("Piet")
    world:advance("2m")
    assert.shows(wren, "Things do not suit them just now.")
  end)
end)
