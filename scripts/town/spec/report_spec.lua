local testing = require("gristmill.testing")

describe("the colony's part of the welcome-back report", function()
  local world, ada, colony

  local function come_back(duration, to)
    world:advance(duration)
    ada:connect()
    ada:call("colony.enter", { colony = to or colony })
    return ada:open("welcome")
  end

  local function begin(config)
    world = testing.world({ config = config })
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    world:admin("colony.grant", { colony = colony, stock = { wood = 170, stone = 100 }, xp = 80 })
    ada:call("colony.place_building", { kind = "house", x = 25, y = 25 })
    ada:call("colony.place_building", { kind = "house", x = 35, y = 25 })
  end

  it("tells of a member who demolished a house, and of another who left", function()
    begin()
    local bia, cleo, invite = world:player("Bia"), world:player("Cleo"), ada:call("colony.invite")
    bia:call("colony.join", invite)
    cleo:call("colony.join", invite)
    ada:disconnect()
    bia:call("colony.demolish", { x = 25, y = 25 })
    cleo:call("colony.leave")
    bia:call("colony.place_building", { kind = "farm", x = 34, y = 34 })
    local report = come_back("8d")
    assert.equal("welcome", ada:events("screen.show")[1].name)
    assert.matches("Cleo left the colony.*Bia demolished: House.*goblins got away.*%d goblins in", report:text())
    local all = report:press(report:text():match("All %d+ happenings"))
    assert.shows(all, "Bia built: Farm")
    assert.is_not.shows(all, "Ada built")
  end)

  it("finds what mattered behind more trifles than the log keeps, but only since the player left", function()
    begin()
    local bia = world:player("Bia")
    bia:call("colony.join", ada:call("colony.invite"))
    ada:call("colony.demolish", { x = 35, y = 25 })
    ada:disconnect()
    bia:call("colony.demolish", { x = 25, y = 25 })
    for i = 1, 210 do
      world:admin("colony.grant", { colony = colony, stock = { wood = 50, stone = 50 } })
      bia:call(
        i % 2 == 1 and "colony.place_building" or "colony.demolish",
        { kind = i % 2 == 1 and "farm" or nil, x = 34, y = 34 }
      )
      world:advance("1s")
    end
    local all = come_back("1h")
    all = all:press(all:text():match("All %d+ happenings"))
    assert.shows(all, "Bia demolished: House")
    assert.is_not.shows(all, "Ada demolished")
  end)

  it("puts a friend who joined above a week of lost raids, and counts no damage where there was none", function()
    begin()
    local invite = ada:call("colony.invite")
    ada:disconnect()
    world:player("Bia"):call("colony.join", invite)
    local text = come_back("8d"):text()
    assert.matches("Bia joined.*The goblins got away with 30%% of the stock%.", text)
    assert.is_nil(text:find("0 buildings"))
  end)

  it("leads with hunger in winter and what to do, and shows the food that is there now", function()
    begin({ ["colony.winter.every"] = "14h", ["colony.raids.first"] = "2d" })
    ada:call("colony.place_building", { kind = "farm", x = 34, y = 34 })
    for _, name in ipairs({ "Wren", "Piet", "Orla", "Tam" }) do
      world:admin("colony.recruit", { colony = colony, name = name })
    end
    ada:disconnect()
    local report = come_back("6h")
    local first = report:find({ type = "text", style = "bad" })
    assert.matches("^4 colonists are hungry.*Build ice huts", first.text)
    assert.matches("^While you were away\nYou were away for 6 hours.\nTo do now\n4 colonists", report:text())
    assert.is_not.equal("#4fb45c", report:find({ text = "1 winter" }).color)
    assert.equal(0, report:find({ item = "food" }).count)

    world:admin("colony.grant", { colony = colony, stock = { bread = 200 } })
    world:advance("1m")
    assert.is_not.shows(ada:open("welcome"), "hungry")
  end)

  it("says who is waiting now and who left, and what was paid", function()
    begin({ ["colony.visitors.wait"] = "3h", ["colony.raids.escape_percent"] = 100 })
    ada:call("colony.place_building", { kind = "tavern", x = 34, y = 34 })
    world:advance("1m")
    local first = ada:call("colony.show").visitors[1].name
    ada:disconnect()
    local report = come_back("190m")
    local waiting = ada:call("colony.show").visitors
    assert.shows(report, first .. " travelled on.")
    assert.shows(report, waiting[#waiting].name .. " are waiting at the tavern.")
    assert.shows(report, "paid you 30 cash")
    assert.shows(report:press(report:text():match("All %d+ happenings")), "has come to the tavern")
  end)

  it("covers a colony that the player has not come back to", function()
    begin()
    local other = ada:call("colony.create", { name = "Elmstead" }).colony
    ada:disconnect()
    local report = come_back("1h", other)
    assert.shows(report, "Oakvale: A building is damaged.")
    report:press("Go there")
    assert.equal(colony, ada:call("colony.show").colony)
  end)
end)
