local gm = require("gristmill")

-- Example of gm.resource, gm.node, gm.building
gm.resource("peat", { name = "Peat", color = "#5b4636" })
gm.node("bog", { name = "Bog", resource = "peat", amount = 2, harvests = 5, respawn = "10m", count = 12 })
gm.building("peat_hut", {
  name = "Peat hut",
  width = 2,
  height = 2,
  cost = { wood = 20 },
  workers = 2,
  gathers = { "bog" },
})

-- Example of gm.trait, gm.quirk
gm.trait("long_legs", { name = "Long legs", about = "Walks faster.", walk = 125 })
gm.quirk("stargazer", { name = "Stargazer", when = "night", up = { work = 130 }, down = { work = 90 } })

-- Example of gm.goblin
gm.goblin("slinger", { health = 12, hit = 2, step = "1s", role = "archer", every = 7, level = 8 })

-- Example of gm.caravan
gm.caravan("masons", { name = "The masons", buys = { "wood" }, sells = { "stone" } })

-- Example of Player:colony, Colony:give, Colony:spend, Colony:give_xp, Colony:stock
gm.command("barter", function(player)
  local colony = player:colony() or gm.refuse("no_colony", "Go to a colony first.")
  colony:spend("wood", 2)
  colony:give("stone", 1)
  colony:give_xp(5)
  return colony:stock()
end)

-- Example of gm.visitor_quest, Colony:advance_quests
gm.visitor_quest("sing")

gm.command("sing", function(player)
  local colony = player:colony() or gm.refuse("no_colony", "Go to a colony first.")
  colony:advance_quests("sing", 1)
end)
