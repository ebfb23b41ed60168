local testing = require("gristmill.testing")

local world, ada, bia

local function start(config)
  config["golem.drops.chance"], config["quarry.bare_damage"], config["quarry.theft.protection"] = 1, 100, 0
  config["mods.quarry.vein_every"], config["mods.quarry.boulder_every"] = 0, 0
  world = testing.world({ config = config })
  ada, bia = world:player("Ada", { cash = 10 ^ 12 }), world:player("Bia", { cash = 10 ^ 12 })
  ada:call("quarry.enter")
  bia:call("quarry.enter")
end

local function grant(player, golem)
  return world:admin("grant", { player = player.id, golem = golem }).uids[1]
end

local function mine(player)
  local rock = player:call("quarry.show").rocks[1]
  world:advance("10s")
  player:walk_to(rock.x, rock.y)
  return player:call("quarry.mine", { rock = rock.id }).golem
end

local function hatch(player, a, b)
  local egg = player:call("breed.start", { a = grant(player, a), b = grant(player, b or a) })
  world:advance(egg.ready_at - world:now())
end

local function base_of(player)
  for _, base in ipairs(player:call("quarry.show").bases) do
    if base.owner and base.owner.id == player.id then
      return base
    end
  end
end

local function cells(screen, state)
  return #screen:find_all({ type = "figure", silhouette = state == "unknown", faded = state == "seen" })
end

local function multipliers(player)
  local shown = player:call("golem.list")
  return { shown.dex_multiplier, shown.rebirth_multiplier }
end

describe("the Dex", function()
  it("has a cell for each of the 311 that can be reached, and hides the secret species' names", function()
    start({})
    local screen = ada:open("dex")
    assert.equal(180, cells(screen, "unknown"))
    assert.shows(screen, "Obsidian")
    screen:press("More species")
    assert.equal(131, cells(screen, "unknown"))
    assert.is_not.shows(screen, "Eclipse")
    grant(ada, "eclipse:7:0.5")
    assert.shows(screen, "Eclipse")
    assert.equal(1, cells(screen, "seen"))
  end)

  it("gives no buff, badge or rank for bought, stolen, granted and legacy golems", function()
    start({})
    local sold, robbed = mine(bia), mine(bia)
    ada:call("market.buy", { listing = bia:call("market.list", { golem = sold, price = 10 ^ 9 }).listing })
    local pedestal, doormat = base_of(bia).pedestals[1], base_of(ada).doormat
    bia:walk_to(pedestal.x, pedestal.y)
    bia:call("quarry.mount", { golem = robbed, pedestal = 1 })
    ada:walk_to(pedestal.x, pedestal.y)
    ada:call("quarry.steal", { base = base_of(bia).base, pedestal = 1 })
    world:advance("3s")
    ada:walk_to(doormat.x + 1, doormat.y + 1)
    ada:call("quarry.move", { x = doormat.x + 1, y = doormat.y + 1 })
    world:admin("golem.import", { player = ada.id, save = { saveVersion = 1, cash = 0, monsters = { 3, 4, 5 } } })
    for _, row in ipairs(ada:open("dex"):find({ type = "table" }).children) do
      if row.key ~= "totals" then
        grant(ada, row.key .. ":mythic:0.5")
      end
    end

    local origins = {}
    for _, golem in ipairs(ada:call("golem.list").golems) do
      origins[golem.origin] = (origins[golem.origin] or 0) + 1
    end
    assert.same({ mine = 2, legacy = 3, grant = 18 }, origins)
    assert.same({ 1, 1 }, multipliers(ada))
    local screen = ada:open("dex")
    assert.same({ 0, 23 }, { cells(screen, "produced"), cells(screen, "seen") })
    assert.is_not.shows(screen, "done on")
    assert.shows(screen:press("Leaderboards"), "You are not on this board yet.")

    mine(ada)
    assert.same({ 1.01, 1 }, multipliers(ada))
    assert.equal(1, cells(screen, "produced"))
    assert.shows(screen, "Income ×1.01")
  end)

  it("adds to the rebirth multiplier for a whole rarity, and stops the Dex multiplier at 1.18", function()
    start({ ["golem.cap"] = 1000 })
    while multipliers(ada)[2] == 1 do
      mine(ada)
    end
    assert.same({ 1.18, 1.05 }, multipliers(ada))
    local screen = ada:open("dex")
    assert.shows(screen, "Of 18\n✓")
    assert.shows(screen, "Produce 25 cells: done on 2026-01-05")
  end)

  it("shows a recipe only to whoever has hatched it", function()
    start({ ["golem.mutation.base"] = 1 })
    local hers, other = ada:open("dex"), bia:open("dex")
    hatch(ada, "magma:common:0.5", "tide:common:0.5")
    assert.shows(hers, "Magma\nTide\n=\nSteam\nMade ×1")
    assert.shows(hers, "Discover a recipe: done on")
    assert.is_not.shows(other, "Steam")
  end)

  it("makes a Chungmaster of whoever produces every cell, with no buff for it", function()
    start({
      ["golem.species"] = { stone = { name = "Stone", multiplier = 1, weight = 1 } },
      ["golem.recipes"] = { { makes = "stone", parents = { "stone" }, min_generation = 9 } },
      ["golem.dex.base_species"] = { "stone" },
      ["golem.promotion"] = { base = 0, float_bonus = 0, pure = 0, pity = 0, top_chance = 0 },
    })
    for rarity = 1, 10 do
      assert.same({}, bia:events("announcement"))
      hatch(ada, ("stone:%d:0.5"):format(rarity))
    end
    assert.equal("Ada has filled the whole Golem-Dex, and is a Chungmaster!", bia:events("announcement")[2].text)
    assert.shows(ada:open("dex"), "Chungmaster\nProduce every cell: done on")
    assert.same({ 1.01, 1.5 }, multipliers(ada))
  end)
end)

describe("the leaderboards", function()
  it("announce every genesis and primordial, and count only a genesis by its recipe", function()
    start({ ["golem.mutation.base"] = 1 })
    local boards = ada:open("dex.boards")
    hatch(ada, "eclipse:9:0.5")
    assert.equal("Ada has hatched a marvel: Primordial Genesis!", bia:events("announcement")[1].text)
    assert.shows(boards, "Genesis golems hatched by their recipe.\nYou are number 1 of 1, with 1.\n1\nAda\n1")

    start({ ["golem.mutation"] = { base = 0, float_bonus = 0, rarity_bonus = 0, pity = 0 } })
    hatch(ada, "genesis:9:0.5")
    hatch(ada, "stone:10:0.5")
    hatch(ada, "stone:8:0.5")
    assert.equal(2, #bia:events("announcement"))
    assert.shows(ada:open("dex.boards"), "by their recipe.\nYou are not on this board yet.")
  end)

  it("give a player their rank below the top, shared with equals", function()
    start({})
    local last
    for i = 1, 22 do
      last = world:player("Miner " .. i)
      last:call("quarry.enter")
      mine(last)
    end
    local boards = last:open("dex.boards")
    assert.shows(boards, "You are number 1 of 22, with 1.")
    assert.is_not.shows(boards, "Miner 22")
    hatch(ada, "stone:2:0.5")
    hatch(ada, "stone:5:0.5")
    assert.shows(boards, "You are number 2 of 23, with 1.\n1\nAda\n2\n2\nMiner 1\n1")
  end)
end)
