local testing = require("gristmill.testing")

local WELL = [[
local gm = require("gristmill")
local wishes, bell = gm.store("wishes"), gm.timer("well.bell", function() end)
gm.command("well.wish", function(player)
  for i = 1, 25 do
    wishes:set(i, "wish " .. i)
  end
  wishes:of(player):set("secret", { pony = true })
  bell:after("1h", { rings = 3 }, "noon")
end)
]]

describe("a mod's page", function()
  local world, ada

  before_each(function()
    local files = { ["scripts/well/mod.lua"] = 'return { version = "1" }', ["scripts/well/init.lua"] = WELL }
    world = testing.world({ files = files })
    ada = world:player("Ada")
    world:admin("role.grant", { player = "Ada", role = "admin" })
    ada:call("well.wish")
  end)

  it("pages through its stores, and shows its timers and profile", function()
    local page = ada:open("admin", { page = "mods" }):press("well")
    assert.shows(page, '"wish 20"')
    page:turn("next")
    assert.shows(page, '{"pony":true}')
    assert.is_not.shows(page, '"wish 20"')
    assert.shows(page:press("Timers"), '{"rings":3}')
    assert.shows(page:press("Profile"), "command well.wish")
    page:press("Reset")
    world:advance("6s")
    assert.is_not.shows(page, "command well.wish")
  end)

  it("shows one player's rows, and what a removed mod has left", function()
    world:reload({ ["scripts/well"] = false })
    local page = ada:open("admin", { page = "mods" }):submit("See what it left", { mod = "well" })
    assert.shows(page:press("Timers"), "Waits for its mod")
    assert.shows(page:press("Profile"), "not running")
    page = ada:open("admin.mod", { mod = "well", player = "Ada" })
    assert.shows(page, "secret")
    assert.is_not.shows(page, "wish 1")
    assert.shows(ada:open("admin.mod", { mod = "well", player = "Nobody" }), "Nobody")
  end)
end)
