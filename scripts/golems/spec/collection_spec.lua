local miner = require("spec.miner")

describe("the collection", function()
  local world, ada

  local function names(screen)
    local labels = {}
    for i, card in ipairs(screen:find_all({ type = "item" })) do
      labels[i] = card.label
    end
    return labels
  end

  before_each(function()
    world, ada = miner.world()
  end)

  it("sorts and filters, and shows the float only in Inspect", function()
    miner.grant(ada, "magma:common:0.9137")
    miner.grant(ada, "sand:epic:0.1")
    miner.mount(ada, "sand:rare:0.5")
    local screen = ada:open("golems")
    assert.same({ "Epic Sand", "Rare Sand", "Common Magma" }, names(screen))
    assert.is_not.shows(screen, "9137")
    assert.shows(screen:press({ label = "Common Magma" }), "Float\n0.9137\nFinish\nPrismatic")
    assert.same({ "Common Magma", "Rare Sand", "Epic Sand" }, names(screen:filter({ sort = "float" })))
    assert.same({ "Epic Sand" }, names(screen:filter({ species = "sand", show = "wallet" })))
    assert.shows(screen:filter({ rarity = 1 }), "No golem matches.")
  end)

  it("turns pages through a full collection", function()
    miner.grant(ada, "sand:1:0", 200)
    local screen = ada:open("golems")
    for _ = 1, 8 do
      screen:turn("next")
    end
    assert.equal(8, #names(screen))
    assert.equal(8, screen:press("Dissolve these (8)").dust)
  end)

  it("dissolves only the page that is shown, or every page of one rarity", function()
    local kept = miner.grant(ada, "magma:legendary:0.5")
    miner.grant(ada, "sand:1:0", 60)
    local screen = ada:open("golems")
    screen:turn("next")
    assert.is_not.shows(screen, "every page")
    screen:press("Dissolve these (24)")
    assert.equal(24, ada:count("dust"))
    screen:filter({ rarity = 1 }):press("Dissolve every page (36)")
    assert.same({ kept, 1 }, { ada:call("golem.list").golems[1].uid, #ada:call("golem.list").golems })
  end)

  it("keeps its filter while one golem is inspected and dissolved", function()
    miner.grant(ada, "magma:legendary:0.5")
    miner.grant(ada, "sand:1:0", 3)
    local screen = ada:open("golems"):filter({ rarity = 1 }):press({ label = "Common Sand" }):press("Dissolve")
    assert.same({ "Common Sand", "Common Sand" }, names(screen))
    screen:press("Dissolve these (2)")
    assert.same({ "Legendary Magma" }, names(screen:filter({ rarity = 0 })))
  end)

  it("sells one upgrade for one price shown", function()
    ada:give("cash", 100000)
    ada:give("dust", 100)
    local shown = ada:open("golems.base"):find({ type = "button", label = "Add one" }).args
    ada:call("quarry.upgrade", shown)
    assert.equal("price_changed", ada:refused("quarry.upgrade", shown).code)
    assert.equal("price_changed", ada:refused("quarry.upgrade", { what = "pedestal", price = 24000, dust = 5 }).code)
    assert.equal("price_changed", ada:refused("quarry.rebirth", { price = 1 }).code)
    assert.same({ 98000, 95 }, { ada:count("cash"), ada:count("dust") })
  end)

  it("has words for the success of each button that sends a command", function()
    local spare = miner.grant(ada, "sand:1:0")
    local mounted = miner.mount(ada, "sand:1:0")
    local answered = 0
    for _, opened in ipairs({
      { "golems" },
      { "golems.status" },
      { "golems.inspect", { golem = mounted } },
      { "golems.pedestal", { base = 1, pedestal = 1 } },
      { "golems.breeding", { a = spare, b = mounted } },
    }) do
      for _, widget in ipairs(ada:open(opened[1], opened[2]):find_all({})) do
        assert.is_true(not widget.command or widget.done ~= nil, widget.command)
        answered = answered + (widget.command and 1 or 0)
      end
    end
    assert.equal(9, answered)
  end)

  it("dissolves in bulk, but never a favourite or a mounted golem", function()
    local kept, mounted = miner.grant(ada, "magma:epic:0.5"), miner.mount(ada, "sand:epic:0.5")
    local spare = miner.grant(ada, "sand:rare:0.5", 3)
    ada:open("golems.inspect", { golem = kept }):press("Favourite")
    assert.equal("golem_favourite", ada:refused("golem.dissolve", { golems = { spare, kept } }).code)
    assert.equal("golem_busy", ada:refused("golem.dissolve", { golems = { spare, mounted } }).code)
    assert.equal("not_owned", ada:refused("golem.dissolve", { golems = { spare, spare } }).code)
    local screen = ada:open("golems")
    screen:press("Dissolve these (3)")
    assert.equal(24, ada:count("dust"))
    assert.same({ "Epic Magma", "Epic Sand" }, names(screen))
    assert.shows(ada:open("golems.inspect", { golem = spare }), "That golem is gone.")
  end)

  it("speaks Portuguese", function()
    local uid = miner.grant(ada, "stone:legendary:0.95")
    ada:call("player.set_locale", { locale = "pt-BR" })
    assert.shows(ada:open("golems.inspect", { golem = uid }), "Pétreo Lendário\nFloat\n0,9500\nAcabamento\nImaculado")
    assert.shows(ada:open("golems"), "1,36K")
  end)

  it("has a shape of its own for each species, with a crystal for each rarity above common", function()
    local seen, count = {}, 0
    for species in pairs(require("looks.secret")) do
      miner.grant(ada, species .. ":primordial:0")
    end
    for name, parts in pairs(ada:call("catalog.show").looks) do
      if name:find("^golem%.") then
        local outline, ranks = {}, {}
        for i, part in ipairs(parts) do
          outline[i], ranks[#ranks + 1] = part.shape .. table.concat(part.size, " "), part.rank
        end
        assert.same({ 2, 3, 4, 5, 6, 7, 8, 9, 10 }, ranks)
        assert.is_nil(seen[table.concat(outline)])
        seen[table.concat(outline)], count = name, count + 1
      end
    end
    assert.equal(33, count)
  end)

  it("takes a version 1 save once, and mails what does not fit", function()
    miner.grant(ada, "sand:1:0", 197)
    local save = { saveVersion = 1, cash = 1200, monsters = { 1, 1, 3, 5 } }
    local result = world:admin("golem.import", { player = "Ada", save = save })
    assert.is_false(world:admin("golem.import", { player = "Ada", save = save }).imported)
    assert.same({ 1200, 1, 200 }, { ada:count("cash"), result.mailed, #ada:call("golem.list").golems })
    local best = miner.golem(ada, result.uids[1])
    assert.same({ "stone", 5, 4000, "legacy", 750 }, { best.species, best.rarity, best.float, best.origin, best.power })
    assert.equal(1, ada:call("golem.list").dex_multiplier)
    ada:call("golem.dissolve", { golems = { result.uids[3] } })
    ada:open("mailbox"):press("Take it")
    assert.equal(1, miner.golem(ada, result.uids[4]).power)
  end)
end)
