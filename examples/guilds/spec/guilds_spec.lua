local testing = require("gristmill.testing")

describe("guilds", function()
  local world, ada, bram, eve

  local function heard(player)
    local lines = {}
    for i, line in ipairs(player:events("chat")) do
      lines[i] = line.text
    end
    return lines
  end

  before_each(function()
    world = testing.world({ config = { ["mods.guilds.size"] = 2 } })
    ada, bram = world:player("Ada", { cash = 1000 }), world:player("Bram", { cash = 500, wood = 7 })
    eve = world:player("Eve", { cash = 1000 })
    local screen = ada:open("guilds")
    screen:submit("Found it for 1,000", { name = "Millers" })
    screen:submit("Invite", { player = "Bram" })
    bram:open("guilds"):press("Join")
    heard(ada)
  end)

  it("admits only those who are invited, while there is room", function()
    assert.shows(bram:open("guilds"), "Millers\nMembers\nAda\nLeader\nBram")
    assert.equal("not_invited", eve:refused("guilds.answer", { guild = 1, join = true }).code)
    assert.equal("not_leader", bram:refused("guilds.invite", { player = "Eve" }).code)
    ada:call("guilds.invite", { player = "Eve" })
    assert.equal("guild_full", eve:refused("guilds.answer", { guild = 1, join = true }).code)
    assert.equal("guild_name_taken", eve:refused("guilds.found", { name = " millers " }).code)
  end)

  it("has a channel that outsiders and the muted cannot use", function()
    bram:say("/g Hello")
    assert.same({ { "Hello" }, {} }, { heard(ada), heard(eve) })
    assert.equal("not_in_channel", eve:refused("chat.say", { text = "/g Hello" }).code)
    world:admin("player.mute", { player = "Bram" })
    assert.equal("muted", bram:refused("chat.say", { text = "/g Hello" }).code)
  end)

  it("lets members pay in, and only the leader pay out", function()
    bram:open("guilds"):submit("Put it in", { count = 500 })
    local payment = { member = bram.id, item = "cash", count = 200 }
    assert.equal("not_leader", bram:refused("guilds.pay_out", payment).code)
    ada:open("guilds"):submit("Pay it out", payment)
    assert.equal(200, bram:count("cash"))
    assert.same({ "Bram put 500 Cash in the bank.", "The bank paid 200 Cash to Bram." }, heard(ada))
    assert.equal("not_enough", ada:refused("guilds.pay_out", { member = ada.id, item = "cash", count = 301 }).code)
    assert.equal("not_enough", bram:refused("guilds.deposit", { item = "iron_sword", count = 1 }).code)
    assert.equal("not_a_member", ada:refused("guilds.pay_out", { member = eve.id, item = "cash", count = 1 }).code)
  end)

  it("passes to the next member when the leader leaves, and gives the last one the bank", function()
    bram:call("guilds.deposit", { item = "wood", count = 7 })
    ada:open("guilds"):press("Leave")
    assert.equal("Bram", world:admin("vault.list").vaults[1].stakes[1].player.name)
    bram:open("guilds"):press("Leave")
    assert.equal(7, bram:count("wood"))
    assert.same({}, world:admin("vault.list").vaults)
    eve:call("guilds.found", { name = "Millers" })
  end)

  it("forgets a deleted member, and keeps a leader until the bank is settled", function()
    bram:call("guilds.deposit", { item = "cash", count = 500 })
    assert.same({ guild = "Millers", is_leader = false }, bram:call("account.export").mods.guilds)
    world:admin("role.grant", { player = "Eve", role = "admin" })
    eve:call("player.delete", { player = "Bram" })
    assert.is_not.shows(ada:open("guilds"), "(deleted)")
    assert.equal("still_staked", eve:refused("player.delete", { player = "Ada" }).code)
    eve:say("/disband millers")
    assert.equal(500, ada:count("cash"))
    eve:call("player.delete", { player = "Ada" })
  end)
end)
