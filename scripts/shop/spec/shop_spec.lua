local testing = require("gristmill.testing")

local function buy(player, product)
  player:call("shop.test_pay", { order = player:call("shop.buy", { product = product }).order })
end

describe("the shop", function()
  it("states the odds, and then sells a pass once, in a checkout that says it is a test", function()
    local ada = testing.world():player("Ada")
    local product = ada:open("shop"):press({ label = "Hunter's Luck" })
    assert.shows(product, "Zones 1 to 3\nA rock holds a golem\n4%\n7%\nCommon\n61.3%\n37.5%")
    assert.shows(product, "Mythic\n0.24%\n0.49%")
    local checkout = product:press("Buy for USD 5.99")
    assert.shows(checkout, "Test checkout\nTest mode: no money changes hands")
    assert.equal(0, ada:count("hunters_luck"))
    local order = checkout:find({ label = "Pretend to pay" }).args
    checkout:press("Pretend to pay")
    ada:call("shop.test_pay", order)
    assert.shows(checkout, "Paid, and delivered.")
    assert.same({}, ada:call("mail.list").letters)
    assert.equal(1, ada:count("hunters_luck"))
    assert.shows(product, "Yours already")
    assert.equal("already_owned", ada:refused("shop.buy", { product = "hunters_luck" }).code)
  end)

  it("writes prices in the currency's decimals and the reader's language", function()
    local ada = testing.world():player("Ada")
    ada:call("player.set_locale", { locale = "pt-BR" })
    assert.shows(ada:open("shop"), "Eclosão Instantânea\nUSD 0,35")
    local bia = testing.world({ config = { ["shop.currency"] = "jpy", ["shop.decimals"] = 0 } }):player("Bia")
    assert.shows(bia:open("shop"), "JPY 599")
  end)

  it("refuses a price that has changed, and another player's order", function()
    local world = testing.world()
    local ada, bia = world:player("Ada"), world:player("Bia")
    assert.equal("price_changed", ada:refused("shop.buy", { product = "cash_small", price = 99 }).code)
    local order = ada:call("shop.buy", { product = "cash_small" }).order
    assert.equal("no_such_order", bia:refused("shop.test_pay", { order = order }).code)
  end)

  it("lets ten bought Instant Hatches be used in a UTC day, and keeps the rest", function()
    local world = testing.world()
    local ada = world:player("Ada", { cash = 10 ^ 9 })
    local function lay()
      local uids = world:admin("grant", { player = ada.id, golem = "stone:9:0.5", count = 2 }).uids
      ada:give("cash", 10 ^ 9)
      return { egg = ada:call("breed.start", { a = uids[1], b = uids[2] }).egg }
    end
    for _ = 1, 3 do
      buy(ada, "instant_hatch_5")
    end
    world:advance("23h")
    for _ = 1, 10 do
      ada:call("breed.hatch_now", lay())
    end
    local egg = lay()
    assert.equal("hatch_limit", ada:refused("breed.hatch_now", egg).code)
    world:advance("1h")
    ada:call("breed.hatch_now", egg)
    assert.equal(4, ada:count("instant_hatch"))
  end)
end)

describe("with one seed", function()
  local PRODUCTS = { "hunters_luck", "breeders_crest", "instant_hatch_5", "cash_large" }
  local ROCKS, EGGS = 40, 4

  ---What each rock dropped, and each egg's odds and child, for a player who bought these.
  local function play(bought)
    local config = { ["golem.drops"] = { chance = 0.4, lucky_chance = 0.7 }, ["quarry.bare_damage"] = 100 }
    local world = testing.world({ seed = 7, config = config })
    local ada = world:player("Ada", { cash = 10 ^ 9 })
    local parents = world:admin("grant", { player = ada.id, golem = "void:rare:0.6", count = 2 * EGGS }).uids
    for _, product in ipairs(bought) do
      buy(ada, product)
    end

    local drops, eggs = {}, {}
    ada:call("quarry.enter")
    local rock = ada:call("quarry.show").rocks[1]
    ada:walk_to(rock.x, rock.y)
    for i = 1, ROCKS do
      world:advance("8s")
      drops[i] = ada:call("quarry.mine", { rock = rock.id }).golem or false
    end
    for i = 1, EGGS do
      local pair = { a = parents[2 * i - 1], b = parents[2 * i] }
      local screen = ada:open("golems.breeding", pair)
      for _, column in ipairs(screen:find_all({ type = "column" })) do
        eggs[i] = eggs[i] or column.children[1].text == "Mutation" and { odds = column.children[2].text }
      end
      ada:call("screen.close", { name = "golems.breeding" })
      ada:try("breed.hatch_now", { egg = ada:call("breed.start", pair).egg })
      world:advance("11m")
    end

    local golems, children = {}, {}
    for _, golem in ipairs(ada:call("golem.list").golems) do
      golems[golem.uid] = { float = golem.float, species = golem.species }
      children[#children + 1] = golem.origin == "breed" and golem or nil
    end
    table.sort(children, function(a, b)
      return a.created_at < b.created_at
    end)
    for i = 1, ROCKS do
      drops[i] = drops[i] and golems[drops[i]]
    end
    for i = 1, EGGS do
      eggs[i].child = { children[i].float, children[i].species, children[i].rarity }
    end
    return drops, eggs
  end

  it("every combination of products gives the same floats, mutation odds and children", function()
    local plain_drops, plain_eggs = play({})
    for combination = 1, 2 ^ #PRODUCTS - 1 do
      local bought = {}
      for i, product in ipairs(PRODUCTS) do
        bought[#bought + 1] = math.floor(combination / 2 ^ (i - 1)) % 2 == 1 and product or nil
      end
      local drops, eggs = play(bought)
      local same, extra = 0, 0
      for i = 1, ROCKS do
        if plain_drops[i] then
          assert.same(plain_drops[i], drops[i])
          same = same + 1
        elseif drops[i] then
          extra = extra + 1
        end
      end
      assert.is_true(same >= 10)
      assert.equal(bought[1] == "hunters_luck", extra > 0)
      assert.same(plain_eggs, eggs)
    end
  end)
end)
