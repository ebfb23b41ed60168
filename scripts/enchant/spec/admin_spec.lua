-- Saving writes to config/, so that is left to the system tests, which have a copy of their own.
local testing = require("gristmill.testing")

describe("the enchant panel", function()
  local world, ada
  local WHICH = { scroll = "959", target = "WEAPON" }

  before_each(function()
    world = testing.world()
    ada = world:player("Ada")
    world:admin("role.grant", { player = "Ada", role = "admin" })
  end)

  it("is for admins alone", function()
    local bia = world:player("Bia")
    for _, name in ipairs({ "enchant.admin", "enchant.log", "enchant.scroll", "enchant.row", "enchant.settings" }) do
      assert.equal("forbidden", bia:refused("screen.open", { name = name }).code)
    end
    assert.equal("forbidden", bia:refused("enchant.edit", WHICH).code)
  end)

  it("compares a draft's curve with the one in force, and changes nothing yet", function()
    local editor = ada:open("enchant.admin"):press({ item = "959" })
    ada
      :open("enchant.row", { scroll = "959", target = "WEAPON", level = "5" })
      :submit("Preview", { weaponChance = "50" })
    local series = editor:find({ type = "chart" }).series
    assert.same({ { 5, 25 }, { 5, 50 } }, { series[1].points[5], series[2].points[5] })
    assert.shows(editor, 'level 5: weaponChance "25" → "50"')
    assert.shows(editor, "+5\n20.0 → 10.0\n3.0 → 1.0")
    assert.shows(editor, "25 / 25 → 50 / 25\nDraft")
    assert.is_table(editor:find({ pinned = true }))
    assert.shows(ada:open("enchant.admin"), "Not saved yet")
    editor:press("Discard changes")
    assert.is_not.shows(editor, "Draft")
    assert.equal(1, #editor:find({ type = "chart" }).series)
  end)

  it("adds, moves and removes rows, and refuses what the file would", function()
    local editor = ada:open("enchant.scroll", WHICH)
    editor:press("Add a row"):submit("Preview", { level = "7 - 8", weaponChance = "20" })
    ada:open("enchant.row", { scroll = "959", target = "WEAPON", level = "10" }):submit("Preview", { level = "11" })
    ada:open("enchant.row", { scroll = "959", target = "WEAPON", level = "16" }):press("Remove this row")
    assert.shows(editor, 'level 7-8: added level="7-8" weaponChance="20"\nlevel 10: removed\nlevel 11: added')
    assert.shows(editor, "level 16: removed")
    assert.shows(editor, "level 11, at 25%, is easier than the level before")
    local row = { scroll = "959", target = "WEAPON", level = "8", weaponChance = "120" }
    local refusal = ada:refused("enchant.draft_row", row).message
    assert.matches('weaponChance="120" must be a percentage', refusal, 1, true)
    assert.matches("level 8 is also in the row", refusal, 1, true)
  end)

  it("warns that safeMax is a risk that players already took", function()
    local editor = ada:open("enchant.scroll", WHICH)
    editor:press("Edit the scroll"):submit("Preview", { chanceBonus = "5" })
    assert.is_not.shows(editor, "a risk that players already took")
    editor:press("Edit the scroll"):submit("Preview", { safeMax = "5" })
    assert.shows(editor, "a risk that players already took")
  end)

  it("searches the log a page at a time, and undoes an attempt", function()
    local sword = world:admin("grant", { player = "Ada", item = "iron_sword" }).uids[1]
    ada:give("6575", 8)
    local level, before = 0, 0
    for _ = 1, 8 do
      before, level = level, ada:call("enchant.attempt", { item = sword, scroll = "6575", level = level }).level
    end
    local log = ada:open("enchant.log"):submit("Search", { player = "ada" })
    log:press("Undo")
    assert.shows(log, "Undone by Ada")
    assert.equal(before, world:admin("player.show", { player = "Ada" }).gear[1].level)
    log:turn("next")
    assert.shows(log, "#2 Ada, +1 Iron Sword\nRose to +2")
    assert.is_not.shows(log, "#3")
    assert.shows(log:submit("Search from the newest", { player = "Nobody" }), "There is no player of that name.")
  end)
end)
