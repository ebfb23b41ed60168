local testing = require("gristmill.testing")

describe("the console", function()
  local world, ada, bram

  before_each(function()
    world = testing.world()
    ada, bram = world:player("Ada"), world:player("Bram")
    world:admin("role.grant", { player = "Ada", role = "admin" })
    ada:events("toast")
  end)

  it("is closed to players, and shows a moderator only what they may do", function()
    assert.equal("forbidden", bram:refused("screen.open", { name = "admin" }).code)
    world:admin("role.grant", { player = "Bram", role = "moderator" })
    assert.shows(bram:open("admin", { page = "log" }), "Online: 2")
    local profile = bram:open("admin", { player = ada.id })
    assert.shows(profile, "Joined 0 s ago")
    assert.shows(profile, "Mute")
    assert.is_not.shows(profile, "Reset the password")
  end)

  it("finds a player by the start of their name", function()
    local found = ada:open("admin", { search = "bR" })
    assert.shows(found, "Bram")
    assert.is_not.shows(found, "Ada")
  end)

  local function toasts(player)
    local texts = {}
    for i, toast in ipairs(player:events("toast")) do
      texts[i] = toast.text
    end
    return texts
  end

  it("gives and takes items by name, and tells both the admin and the player", function()
    local profile = ada:open("admin", { player = bram.id })
    profile:submit("Give", { item = "955", count = 3 })
    profile:submit("Take", { item = "955", count = 1 })
    assert.equal(2, bram:count("955"))
    assert.same({ "You gave Bram 3 × Weapon Scroll (D).", "You took 1 × Weapon Scroll (D) from Bram." }, toasts(ada))
    assert.same(
      { "An admin gave you 3 × Weapon Scroll (D).", "An admin took 1 × Weapon Scroll (D) from you." },
      toasts(bram)
    )
    ada:refused("take", { player = "Bram", cash = 5 })
    assert.same({}, toasts(bram))
  end)

  it("turns the pages of a player's items and gear", function()
    for id = 947, 962 do
      bram:give(tostring(id), 1)
    end
    world:admin("grant", { player = "Bram", item = "dawnbringer", level = 1, count = 9 })
    world:admin("grant", { player = "Bram", item = "copper_ring" })
    local function has_card(screen, item)
      return #screen:find_all({ type = "item", item = item }) == 1
    end
    local profile = ada:open("admin", { player = bram.id })
    assert.same({ false, false }, { has_card(profile, "962"), has_card(profile, "copper_ring") })
    local lists = profile:find_all({ type = "list", page = 1 })
    local items, gear = lists[1].next, lists[#lists].next
    assert.is_true(has_card(ada:open("admin", items), "962"))
    assert.is_true(has_card(ada:open("admin", gear), "copper_ring"))
  end)

  it("leaves a letter for a player who is away", function()
    bram:disconnect()
    local profile = ada:open("admin", { player = bram.id })
    profile:submit("Give", { item = "cash", count = 1500 })
    profile:submit("Give VIP", {})
    bram:connect()
    local mailbox = bram:open("mailbox")
    assert.shows(mailbox, "An admin gave you 1,500 × Cash.")
    assert.shows(mailbox, "VIP silver until 2026-02-04")
  end)

  it("takes the very piece of gear and the very golem that was picked, after asking", function()
    for _, level in ipairs({ 0, 9, 3 }) do
      world:admin("grant", { player = "Bram", item = "dawnbringer", level = level })
    end
    world:admin("grant", { player = "Bram", golem = "stone:common:0.5", count = 14 })
    world:admin("grant", { player = "Bram", golem = "stone:epic:0.5" })
    local profile = ada:open("admin", { player = bram.id })
    profile:press({ confirm = "Take +9 Dawnbringer from Bram? It is destroyed." })
    assert.is_not.shows(profile, "+9")
    assert.shows(profile, "+3 Dawnbringer")

    profile:filter({ filter = "4" })
    assert.is_not.shows(profile, "Common Stone")
    for _, button in ipairs(profile:find_all({ command = "take" })) do
      if button.args.golem then
        profile:press({ confirm = button.confirm })
      end
    end
    assert.shows(profile, "No golems.")
    assert.equal(14, #world:admin("player.show", { player = "Bram" }).golems)
  end)

  it("mutes for a time, offers only roles that exist, and deletes an account", function()
    local profile = ada:open("admin", { player = bram.id })
    profile:submit("Mute", { duration = "1h", reason = "Spam" })
    assert.same({ "Bram is muted." }, toasts(ada))
    assert.shows(profile, "Muted")
    world:advance("1h")
    assert.is_not.shows(profile, "Muted")

    local roles = profile:find({ name = "role" }).options
    assert.same({ "moderator", "admin" }, { roles[1].value, roles[2].value })
    profile:submit("Give the role", {})
    assert.shows(profile, "Take away moderator")
    profile:press("Delete the account")
    assert.same({}, world:admin("player.search", { name = "Bram" }).players)
  end)

  it("asks before whatever cannot be undone", function()
    world:admin("vip.grant", { player = "Bram", tier = "gold", duration = "1d" })
    local profile = ada:open("admin", { player = bram.id })
    local commands = { "take", "player.ban", "player.password", "player.delete", "role.grant", "vip.revoke" }
    for _, command in ipairs(commands) do
      assert.is_string(profile:find({ command = command }).confirm, command)
    end
  end)

  it("hands a colony to a member", function()
    bram:call("colony.create", { name = "Oakvale" })
    world:player("Cleo"):call("colony.join", { code = bram:call("colony.invite").code })
    local profile = ada:open("admin", { player = bram.id })
    assert.shows(profile, "Run by Bram")
    profile:submit("Hand over", {})
    assert.shows(profile, "Run by Cleo")
  end)

  it("has a log in words, with times, that can be searched, filtered and turned", function()
    ada:call("player.mute", { player = "bram", duration = "1h", reason = "Spam" })
    world:advance("90m")
    for count = 1, 13 do
      ada:call("grant", { player = "Ada", item = "955", count = count })
    end
    local log = ada:open("admin", { page = "log" })
    assert.shows(log, "2026-01-05 01:30\nAda\nGave Ada 13 × Weapon Scroll (D)")
    assert.is_not.shows(log, "Muted")
    log:turn("next")
    assert.shows(log, "2026-01-05 00:00\nAda\nMuted Bram\nfor 1h\n“Spam”")
    assert.shows(log, "Command line\nGave Ada the role admin")
    for _, args in ipairs({ { search = "spam ADA" }, { filter = "moderation" }, { player = bram.id } }) do
      args.page = "log"
      log = ada:open("admin", args)
      assert.shows(log, "Muted Bram")
      assert.is_not.shows(log, "Gave")
    end
    log:filter({ search = "goblins" })
    assert.shows(log, "Nothing found.")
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
    assert.shows(ada:open("admin", { page = "backups" }), "Fazer backup agora")
  end)
end)
