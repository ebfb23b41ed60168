local gm = require("gristmill")

-- Example of gm.species, gm.recipe
-- With no weight it never drops, so breeding is the one way to it.
gm.species("basalt", { name = "Basalt golem", multiplier = 1.4 })
gm.recipe({ makes = "basalt", parents = { "stone", "stone" }, min_generation = 3 })

-- Example of gm.drop_event
gm.drop_event("lucky_friday", { name = "Lucky Friday", from = "fri 18:00", to = "fri 22:00", chance = 2 })

-- Example of Player:give_golem, Player:golems
gm.command("golem.adopt", function(player)
  player:give_golem("stone:rare:0.5")
  return { golems = #player:golems() }
end)
