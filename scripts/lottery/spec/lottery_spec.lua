local testing = require("gristmill.testing")

describe("the lottery", function()
  local world, ada

  before_each(function()
    world = testing.world()
    ada = world:player("Ada", { cash = 1200 })
  end)

  it("sells tickets at 100 each", function()
    assert.same({ sold = 2 }, ada:call("lottery.buy", { tickets = 2 }))
    assert.equal(1000, ada:count("cash"))
  end)

  it("sells nothing to a player who is short", function()
    ada:call("lottery.buy", { tickets = 10 })
    assert.equal("not_enough", ada:refused("lottery.buy", { tickets = 3 }).code)
    assert.same({ sold = 12 }, ada:call("lottery.buy", { tickets = 2 }))
  end)

  it("tells everyone about ten tickets at once", function()
    local bram = world:player("Bram")
    ada:call("lottery.buy", { tickets = 1 })
    ada:call("lottery.buy", { tickets = 10 })
    assert.same({ { text = "Ada feels lucky" } }, bram:events("announcement"))
  end)

  it("mails four fifths of the takings to one buyer, once", function()
    local bram, cleo = world:player("Bram", { cash = 300 }), world:player("Cleo")
    ada:call("lottery.buy", { tickets = 2 })
    bram:call("lottery.buy", { tickets = 3 })
    world:advance("3d")
    for _, player in ipairs({ ada, bram, cleo }) do
      local mailbox = player:open("mailbox")
      for _ = 1, #mailbox:find_all({ command = "mail.claim" }) do
        mailbox:press("Take it")
      end
    end
    assert.equal(1000 + 400, ada:count("cash") + bram:count("cash"))
    assert.equal(0, cleo:count("cash"))
  end)

  it("keeps its screen up to date, and starts afresh each day", function()
    local screen = ada:open("lottery")
    screen:press("Buy one")
    world:advance("23h59m")
    assert.shows(screen, "Tickets sold: 1")
    world:advance("1m")
    assert.shows(screen, "Tickets sold: 0")
  end)
end)
