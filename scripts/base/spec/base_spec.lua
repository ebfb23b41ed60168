local testing = require("gristmill.testing")

describe("the base screens", function()
  local world, ada

  before_each(function()
    world = testing.world()
    ada = world:player("Ada")
  end)

  it("show cash and items as they arrive", function()
    local purse, backpack = ada:open("purse"), ada:open("backpack")
    assert.shows(backpack, "Nothing else yet.")
    ada:give("cash", 250)
    ada:give("wood", 7)
    assert.shows(purse, "250")
    assert.shows(backpack, "Wood\n7")
    assert.is_not.shows(backpack, "Nothing else yet.")
  end)

  it("keep what does not fit in the mailbox until there is room", function()
    local most = 9007199254740991
    world:admin("grant", { player = "Ada", item = "wood", count = most - 1 })
    ada:give("wood", 5)
    local purse, mailbox = ada:open("purse"), ada:open("mailbox")
    assert.shows(purse, "1 letter")
    assert.equal("no_room", ada:refused("mail.claim", mailbox:find({ label = "Take it" }).args).code)

    world:admin("take", { player = "Ada", item = "wood", count = most })
    mailbox:press("Take it")
    assert.equal(4, ada:count("wood"))
    assert.same({}, mailbox:find({ type = "list" }).children)
  end)

  it("report the letters that came while the player was away, and lead to the mailbox", function()
    local colony = ada:call("colony.create", { name = "Oak" }).colony
    ada:disconnect()
    world:advance("1h")
    world:admin("grant", { player = "Ada", item = "wood", count = 9007199254740991 })
    ada:give("wood", 5)
    ada:connect()
    ada:call("colony.enter", { colony = colony })
    local report = ada:open("welcome")
    assert.shows(report, "What you had no room for")
    assert.shows(report:press("Open the mailbox"), "Take it")
  end)

  it("follow the player's language", function()
    local backpack = ada:open("backpack")
    ada:call("player.set_locale", { locale = "pt-BR" })
    assert.shows(backpack, "Mochila")
    assert.equal("Isso exige o cargo admin.", ada:refused("reload").message)
  end)
end)
