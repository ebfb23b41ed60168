local gm = require("gristmill")

-- Example of gm.leaderboard, Leaderboard:set, Leaderboard:top
local darts = gm.leaderboard("darts")

gm.command("darts.throw", function(player)
  darts:set(player, gm.random(1, 180))
end)

gm.command("darts.best", function()
  return { leaders = darts:top(3) }
end)

-- Example of gm.emit_everywhere
gm.command("beacon.light", function()
  gm.emit_everywhere("beacon.lit", { color = "red" })
end)

gm.on("beacon.lit", function(event)
  gm.announce("A " .. event.data.color .. " beacon burns on " .. event.server .. ".")
end)
