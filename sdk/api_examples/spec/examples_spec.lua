-- Plays each example. tests/system/reference.test.mjs makes the mod that this runs in, and its command examples.unrun.
local testing = require("gristmill.testing")

describe("the reference's examples", function()
  local world, ada, bram

  local function last(player, event)
    local events = player:events(event)
    return events[#events].text
  end

  local function eval(code)
    return world:admin("eval", { mod = "examples", code = code, commit = true }).value
  end

  local function spawn(kind)
    return { actor = eval(("return gm.player('Ada'):room():spawn(%q, { x = 2.5, y = 1.5 }).id"):format(kind)) }
  end

  -- What they are paid or charged by the call.
  local function gain(op, args)
    local before = ada:count("cash")
    ada:call(op, args)
    return ada:count("cash") - before
  end

  setup(function()
    world = testing.world({ config = { ["scripts.http_hosts"] = { "weather.example" } } })
    ada, bram = world:player("Ada", { cash = 1000 }), world:player("Bram")
    world:admin("role.grant", { player = "Ada", role = "admin" })
  end)

  it("commands", function()
    assert.equal("too_far", ada:refused("bakery.buy", { buns = 2 }).code)
    ada:call("colony.create", { name = "Oakvale" })
    assert.equal("Mind the goblins.", last(ada, "chat"))
    assert.equal(-10, gain("bakery.buy", { buns = 2 }))
    assert.equal("spam", ada:refused("chat.say", { text = "FREE GOLD" }).code)
    assert.equal(2, ada:call("staff.count").online)
    assert.equal(10, gain("gift.claim_most"))
    assert.same({ seconds = 3600, count = 1 }, ada:call("notice.check", { board = "a", title = "B", kind = "wanted" }))
    assert.same({ stops = 1, wood = 4 }, ada:call("cart.plan", { route = { { x = 1, y = 2 } }, load = { wood = 4 } }))
  end)

  it("mods", function()
    ada:call("race.finish")
    assert.equal("Ada wins the race!", last(bram, "announcement"))
    assert.shows(ada:open("admin", { page = "races" }), "No race is running.")
    assert.equal(10, gain("work.shift"))
    local chest = ada:call("chest.open")
    assert.equal(chest.count, ada:count(chest.prize))
    ada:call("bug.report", { text = "In a wall" })
    assert.equal(10, ada:call("town.fame").fame)
    assert.shows(ada:open("lottery"), "The lottery is closed.")
  end)

  it("storage", function()
    ada:call("home.paint", { color = "red" })
    assert.same({ color = "blue", coats = 2 }, ada:call("home.paint", { color = "blue" }))
    bram:call("bell.ring")
    assert.same({ everyone = 2, you = 1 }, ada:call("bell.ring"))
    bram:call("lap.record", { ms = 900 })
    assert.same({ best_ms = 900, by = "Bram" }, ada:call("lap.record", { ms = 1000 }))
  end)

  it("players", function()
    ada:call("wave", { name = "Bram" })
    assert.equal("Ada waves at you.", last(bram, "chat"))
    bram:call("help.call")
    assert.equal("Bram needs help.", last(ada, "toast"))
    assert.same({ motto = "" }, world:admin("player.export", { player = "Ada" }).mods.examples)
  end)

  it("items", function()
    ada:give("orchard.apple", 1)
    ada:call("item.use", { item = "orchard.apple" })
    assert.equal("Crunch!", last(ada, "toast"))
    assert.is_true(ada:call("items.describe", { id = "wood" }).exists)
    assert.equal("price_changed", ada:refused("timber.buy", { price = 20 }).code)
    assert.equal(-30, gain("timber.buy", { price = 30 }))
    ada:call("tip", { name = "Bram", cash = 7 })
    assert.equal(7, bram:count("cash"))
    ada:call("lamp.light")
    local lamp = { uid = eval("return gm.player('Ada'):uniques('camp.lamp')[1].uid") }
    ada:call("cloakroom.leave", lamp)
    assert.equal("not_owned", bram:refused("cloakroom.fetch", lamp).code)
    ada:call("cloakroom.fetch", lamp)
    ada:call("lamp.light")
    assert.equal("not_owned", ada:refused("cloakroom.leave", lamp).code)
    bram:call("parcel.order")
    assert.equal("Your parcel", eval("return gm.player('Bram'):letters()[1].subject"))
    assert.equal(-50, gain("bank.deposit", { cash = 50 }))
    assert.equal(49, gain("bank.close"))
  end)

  it("the colony, gear, golems and the market", function()
    local stone = eval("return gm.player('Ada'):colony():stock().stone or 0")
    assert.equal(stone + 1, ada:call("barter").stone)
    ada:call("sing")
    assert.equal(1, ada:call("smith.forge").pieces)
    assert.equal(1, bram:call("golem.adopt").golems)
    ada:call("darts.throw")
    world:advance("5s")
    assert.equal(1, #ada:call("darts.best").leaders)
    ada:call("beacon.light")
    assert.matches("A red beacon", last(bram, "announcement"))
  end)

  it("looks, chat and services", function()
    for _, op in ipairs({ "party.join", "party.decorate", "well.splash", "stall.open" }) do
      ada:call(op)
    end
    assert.equal("Ada has opened a stall.", last(bram, "chat"))
    assert.equal("A fish of 900 g.", ada:call("fish.boast").plain)
    ada:call("weather.ask")
    world:respond(world:requests()[1], 200, { sky = "rain" })
    assert.equal("Tomorrow: rain", last(ada, "toast"))
  end)

  it("screens", function()
    local purse = bram:open("begging")
    purse:press("Beg")
    assert.shows(purse, "Coins: 8")
    assert.equal(8, bram:open("savings").view.count)
    ada:call("tour.start")
    assert.equal("Ada is taking the tour.", last(bram, "announcement"))
    for name, text in pairs({ day = "Midnight in", about = "Our forum", yard = "Wood", who = "Bram" }) do
      assert.shows(ada:open(name), text)
    end
    ada:open("cafe"):submit("Order", { name = "Bram", cups = 2 })
    assert.equal("2 tea for Bram", last(ada, "toast"))
    assert.equal("reveal", ada:open("prize", { attempt = "a" }).view.type)
    assert.equal("chart", ada:open("harvests").view.type)
  end)

  it("actors", function()
    ada:call("cellar.enter")
    ada:call("trap.spring")
    world:advance("1s")
    local bomb = spawn("mine.bomb")
    spawn("mine.bomb")
    ada:call("mine.defuse", bomb)
    world:advance("3s")
    assert.equal(100 - 15 - 30, eval("return gm.player('Ada'):health().health"))
    assert.same({ yours = 85, its = 30 }, ada:call("shrine.pray", spawn("shrine.spirit")))
    local rat, guard, torch = spawn("farm.rat"), spawn("keep.guard"), spawn("hall.torch")
    assert.equal(0, gain("farm.swat", rat))
    ada:call("farm.whistle")
    world:advance("500ms")
    assert.equal(5, gain("farm.swat", rat))
    ada:call("keep.halt", guard)
    ada:call("keep.dismiss", guard)
    for _, on in ipairs({ true, false }) do
      ada:call("hall.toggle", torch)
      assert.equal(on, eval("return gm.player('Ada'):room():find('hall.torch'):get('lit')"))
      ada:call("sprint", { on = on })
    end
  end)

  it("places", function()
    local room, wood = { id = eval("return gm.player('Ada'):room().id") }, ada:count("wood")
    ada:call("camp.drop_crate")
    ada:use("camp.crate")
    assert.equal(wood + 3, ada:count("wood"))
    assert.equal("cellar", ada:call("room.kind", room).kind)
    ada:walk_to(7.5, 3.5)
    world:advance("1s")
    ada:call("cellar.close_empty")
    assert.is_nil(ada:call("room.kind", room).kind)
    assert.equal(2, ada:call("maze.descend").depth)
  end)

  it("time", function()
    assert.equal("2026-01-05", ada:call("calendar.show").today)
    for _, op in ipairs({ "alarm.midnight", "alarm.off", "alarm.nap", "oven.start" }) do
      bram:call(op)
    end
    world:advance("21m")
    assert.equal("Wake up!", last(bram, "toast"))
    assert.equal(4, bram:call("inn.price").cash)
    world:advance("40m")
    assert.equal("2 loaves are ready.", last(bram, "toast"))
    assert.equal(2, bram:call("inn.price").cash)
  end)

  it("have all run, in every branch", function()
    assert.equal("", ada:call("examples.unrun").lines)
  end)
end)
