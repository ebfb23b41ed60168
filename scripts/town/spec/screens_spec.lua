local testing = require("gristmill.testing")

describe("the colony's screens", function()
  local world, ada, colony

  before_each(function()
    world = testing.world()
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    world:admin("colony.grant", { colony = colony, stock = { wood = 170, stone = 100 }, xp = 80 })
    ada:call("colony.place_building", { kind = "house", x = 25, y = 25 })
    ada:call("colony.place_building", { kind = "farm", x = 34, y = 34 })
    ada:call("colony.place_building", { kind = "sawmill", x = 25, y = 34 })
    world:admin("colony.recruit", { colony = colony, name = "Wren", traits = { "green_thumb" } })
    world:advance("5s")
  end)

  it("warn a member in the quarry of a raid, before, during and after it", function()
    local function toasts()
      local texts = {}
      for i, toast in ipairs(ada:events("toast")) do
        texts[i] = toast.text
      end
      return texts
    end
    ada:call("quarry.enter")
    local status = ada:open("colony.status")
    assert.shows(status, "Goblins at Oakvale in")
    world:advance("37m")
    toasts()
    world:advance("1m")
    assert.same({ "Goblins are about to reach Oakvale. Hurry home!" }, toasts())
    world:advance("2m")
    assert.same({ "Goblins are raiding Oakvale!" }, toasts())
    for _ = 1, 10 do
      world:advance("30s")
    end
    assert.same({ "The goblins have robbed Oakvale." }, toasts())
    assert.is_nil(status.view)
  end)

  it("show rates, the bottleneck, and whether the food will last", function()
    local screen = ada:open("colony")
    assert.shows(screen, "268 food is missing for the winter")
    -- 59 ticks of work with a green thumb, and 5 each way, bring 2 food. One is eaten each 150 s.
    assert.shows(screen, "Food\n20\n313\n24\n+289")

    world:admin("colony.recruit", { colony = colony, name = "Piet" })
    world:admin("colony.grant", { colony = colony, stock = { wood = -100, food = 600 } })
    world:advance("1m")
    assert.shows(ada:open("colony"), "1 colonist is held up. ")
    assert.shows(ada:open("colony"), "There is food for the winter")
  end)

  it("assign a job from the building or the colonist", function()
    ada:open("colony.building", { x = 26, y = 35 }):submit("Put to work here")
    local wren = ada:open("colony.colonist", { colonist = "1" })
    assert.shows(wren, "Green thumb")
    assert.same({ x = 25, y = 34 }, wren:find({ type = "select" }).value)
    wren:press("Let them choose")
    assert.equal("farm", ada:call("colony.show").colonists[1].job)
  end)

  it("enlarge the Mill and place orders", function()
    world:admin("colony.grant", { colony = colony, stock = { wood = 100, stone = 100 } })
    local mill = ada:open("colony.building", { x = 31, y = 31 })
    mill:press("Enlarge to 500")
    mill:press({ item = "food", caption = "Kept" })
    assert.shows(mill, "holds 500 of each")
    assert.is_true(mill:find({ item = "food", caption = "Delivering" }).selected)
  end)

  it("keep a log that every member reads in their own language", function()
    local bia = world:player("Bia")
    bia:call("colony.join", ada:call("colony.invite"))
    bia:call("player.set_locale", { locale = "pt-BR" })
    for _, node in ipairs(ada:call("colony.show").nodes) do
      if node.kind == "rock" and world:now() < 1767571210 then
        ada:walk_to(node.x, node.y)
        ada:call("colony.harvest", { node = node.id })
        world:advance("1s")
      end
    end
    assert.shows(ada:open("colony.log"), "Ada gathered 10 Stone.")
    assert.shows(bia:open("colony.log"), "Ada construiu: Serraria.")
  end)
end)
