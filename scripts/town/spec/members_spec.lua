local testing = require("gristmill.testing")

describe("a colony's members", function()
  local world, ada, bia, colony

  local function toasts(player)
    local texts = {}
    for i, toast in ipairs(player:events("toast")) do
      texts[i] = toast.style .. ": " .. toast.text
    end
    return table.concat(texts, "\n")
  end

  local function assert_told(player, text)
    assert.matches(text, toasts(player), 1, true)
  end

  before_each(function()
    world = testing.world({ config = { ["colony.max_founded"] = 1 } })
    ada, bia = world:player("Ada"), world:player("Bia")
    colony = ada:call("colony.create", { name = "Okavale" }).colony
    bia:call("colony.join", ada:call("colony.invite"))
  end)

  it("see a new name at once, which only an unmuted founder can give", function()
    ada:open("colony"):submit("Rename", { name = "Oakvale" })
    assert_told(bia, "Ada renamed Okavale to Oakvale.")
    assert.equal("Oakvale", table.remove(bia:events("colony.changed")).name)
    assert.equal("not_founder", bia:refused("colony.rename", { name = "Mine" }).code)
    world:admin("player.mute", { player = "Ada", duration = "1h" })
    assert.equal("muted", ada:refused("colony.rename", { name = "Rude" }).code)
  end)

  it("are told when it is deleted, which frees its founding only so many times a day", function()
    assert.equal("not_founder", bia:refused("colony.delete", { name = "Okavale" }).code)
    assert.equal("wrong_colony_name", ada:refused("colony.delete", { name = "Oakvale" }).code)
    assert.equal("too_many_founded", ada:refused("colony.create", { name = "Oakvale" }).code)
    local invite = ada:call("colony.invite")
    ada:open("colony"):press("Delete the colony"):submit("Delete for good", { name = "Okavale" })
    assert.same({ { colony = colony } }, bia:events("colony.removed"))
    assert.shows(bia:open("mailbox"), "Ada deleted Okavale.")
    assert.equal("bad_invite", bia:refused("colony.join", invite).code)
    assert.equal("no_such_room", bia:refused("colony.enter", { colony = colony }).code)

    ada:call("colony.create", { name = "Oakvale" })
    assert.equal("last_member", ada:refused("colony.leave").code)
    ada:call("colony.delete", { name = "Oakvale" })
    assert.equal("too_many_founded_today", ada:refused("colony.create", { name = "Again" }).code)
    world:advance("2d")
    ada:call("colony.create", { name = "Again" })
  end)

  it("inherit it from a founder who leaves, whose founding is freed when they delete it", function()
    ada:open("colony"):press("Leave")
    assert_told(bia, "Ada made Bia the founder.")
    assert.equal("too_many_founded", ada:refused("colony.create", { name = "Oakvale" }).code)
    bia:call("colony.delete", { name = "Okavale" })
    ada:call("colony.create", { name = "Oakvale" })
  end)

  it("can take over two weeks after the founder was last there", function()
    local function wait(duration)
      bia:call("room.leave")
      world:advance(duration)
      bia:call("colony.enter", { colony = colony })
    end
    ada:call("room.leave")
    wait("13d")
    assert.shows(bia:open("colony"), "A member can take over in")
    ada:call("colony.enter", { colony = colony })
    ada:disconnect()
    wait("13d")
    assert.equal("founder_active", bia:refused("colony.take_over").code)
    wait("1d")
    bia:open("colony"):press("Take over")
    bia:call("colony.revoke_invite")
    ada:connect()
    assert.shows(ada:open("mailbox"), "Bia took over as founder of Okavale")
  end)

  it("can take over at once from a founder who is banned for good, but not for a day", function()
    local screen = bia:open("colony")
    world:admin("player.ban", { player = "Ada", duration = "1d" })
    assert.equal("founder_active", bia:refused("colony.take_over").code)
    world:admin("player.ban", { player = "Ada" })
    screen:press("Take over")
    bia:call("colony.revoke_invite")
  end)

  it("are not offered a raid while too few are there to call it", function()
    local screen = ada:open("colony")
    assert.is_falsy(screen:find({ command = "colony.call_raid" }).disabled)
    bia:call("room.leave")
    local call = screen:find({ command = "colony.call_raid" })
    assert.same({ true, "It takes 2 members here to call a raid." }, { call.disabled, call.tooltip })
  end)

  it("are made founder by an admin at once", function()
    world:admin("player.ban", { player = "Ada" })
    world:admin("colony.set_founder", { colony = colony, player = "Bia" })
    assert_told(bia, "An admin made Bia the founder.")
    bia:call("colony.remove_member", { player = "Ada" })
  end)

  it("are answered and told of a revoked link, a language, a called raid and a removal", function()
    local screen = ada:open("colony")
    screen:press("Revoke the invite link")
    screen:submit("Save")
    screen:press("Call the raid")
    for _, player in ipairs({ ada, bia }) do
      assert.matches("revoked the invite link.*chose the colony's language.*called the raid.*urgent: ", toasts(player))
    end
    bia:call("quarry.enter")
    world:advance("31s")
    assert_told(ada, "urgent: Goblins! Strike")
    assert_told(bia, "urgent: Goblins are raiding Okavale!")
    screen:press("Remove")
    assert_told(ada, "Ada removed Bia.")
    assert_told(bia, "Ada removed you from Okavale.")
    assert.shows(bia:open("mailbox"), "Ada removed you from Okavale.")
  end)

  it("gather at a full Mill, towards the next delivery", function()
    world:admin("colony.grant", { colony = colony, stock = { wood = 169 } })
    local harvests = 0
    for _, node in ipairs(bia:call("colony.show").nodes) do
      if node.kind == "tree" and harvests < 3 then
        bia:walk_to(node.x, node.y)
        world:advance("1s")
        assert.equal(3, bia:call("colony.harvest", { node = node.id }).amount)
        harvests = harvests + 1
      end
    end
    assert.equal(200, bia:call("colony.show").stock.wood)
    assert.equal(8, bia:open("colony"):find({ label = "Next delivery" }).value)
    assert.shows(bia:open("colony.log"), "Bia gathered 9 Wood.")
    assert.equal(1, select(2, toasts(bia):gsub("The Mill is full of Wood", "")))
  end)
end)
