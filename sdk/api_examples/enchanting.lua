local gm = require("gristmill")

-- Example of gm.gear, Player:give_gear, Player:gear
gm.gear("smith.cleaver", { name = "Cleaver", kind = "weapon", grade = "D", power = 40 })

gm.command("smith.forge", function(player)
  player:spend("cash", 100)
  player:give_gear("smith.cleaver", 3) -- at +3
  return { pieces = #player:gear() }
end)

-- Example of gm.scroll
gm.scroll("scrolls/ember.xml", { ["9001"] = { name = "Ember Scroll", color = "#e8663a" } })
