local testing = require("gristmill.testing")

describe("the console", function()
  local world, ada, bram

  before_each(function()
    world = testing.world()
    ada, bram = world:player("Ada"), world:player("Bram")
    world:admin("role.grant", { player = "Ada", role = "admin" })
  end)

  it("is closed to players, and shows a moderator only what they may do", function()
    assert.equal("forbidden", bram:refused("screen.open", { name = "admin" }).code)
    world:admin("role.grant", { player = "Bram", role = "moderator" })
    assert.shows(bram:open("admin", { page = "log" }), "Online: 2")
    local profile = bram:open("admin", { player = ada.id })
    assert.shows(profile, "Mute")
    assert.is_not.shows(profile, "Reset the password")
  end)

  it("finds a player by the start of their name", function()
    local found = ada:open("admin", { search = "bR" })
    assert.shows(found, "Bram")
    assert.is_not.shows(found, "Ada")
  end)

  it("gives, takes, mutes and makes a VIP, and logs each", function()
    local profile = ada:open("admin", { player = bram.id })
    profile:submit("Give", {})
    profile:submit("Take", { count = 30 })
    assert.equal(70, bram:count("cash"))
    profile:submit("Give VIP", {})
    assert.shows(profile, "End VIP")

    profile:submit("Mute", { duration = "1h", reason = "Spam" })
    assert.equal("You are muted (time left: 1h). Spam", bram:refused("chat.say", { text = "Hi" }).message)
    assert.shows(profile, "Muted")
    world:advance("1h")
    assert.is_not.shows(profile, "Muted")

    local log = ada:open("admin", { page = "log" })
    assert.shows(log, '{"player":"Bram","duration":"1h","reason":"Spam"}')
    assert.shows(log, "Command line")
  end)

  it("charts what was minted and burned in each period", function()
    world:admin("grant", { player = "Bram", cash = 500 })
    world:advance("25h")
    bram:call("lottery.buy", { tickets = 2 })
    local series = ada:open("admin", { page = "economy" }):find({ type = "chart" }).series
    local function last_two(points)
      return { points[13][2], points[14][2] }
    end
    assert.same({ { 500, 0 }, { 0, 200 } }, { last_two(series[1].points), last_two(series[2].points) })
  end)

  it("makes and revokes invites", function()
    local page = ada:open("admin", { page = "invites" })
    page:submit("Make a code", { note = "For Cleo" })
    assert.shows(page, "For Cleo")
    page:press("Revoke")
    assert.is_not.shows(page, "For Cleo")
  end)

  it("shows each mod, the services and the server, in both languages", function()
    assert.shows(ada:open("admin", { page = "mods" }), "lottery")
    assert.shows(ada:open("admin", { page = "services" }), "The outbox: 0 under way")
    ada:open("admin", { page = "server" }):submit("Announce", { text = "Back soon" })
    assert.same({ { text = "Back soon" } }, bram:events("announcement"))
    ada:call("player.set_locale", { locale = "pt-BR" })
    assert.shows(ada:open("admin", { page = "server" }), "Fazer backup agora")
  end)
end)
