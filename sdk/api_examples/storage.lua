local gm = require("gristmill")

-- Example of gm.store, Store:get, Store:set
local homes = gm.store("homes")

gm.command("home.paint", { color = gm.choice({ "red", "blue" }) }, function(player, args)
  local home = homes:get(player.id) or { coats = 0 }
  home.color, home.coats = args.color, home.coats + 1
  homes:set(player.id, home) -- get gave a copy, so store it again
  return home
end)

-- Example of Store:add, Store:of
local tallies = gm.store("tallies")

gm.command("bell.ring", function(player)
  return { everyone = tallies:add("rings", 1), you = tallies:of(player):add("rings", 1) }
end)

-- Example of Store:scan
local laps = gm.store("laps")

gm.command("lap.record", { ms = gm.integer(1) }, function(player, args)
  laps:set({ "forest", args.ms, player.id }, player) -- keys sort part by part
  local fastest = laps:scan({ prefix = { "forest" }, limit = 1 })[1]
  return { best_ms = fastest.key[2], by = fastest.value.name }
end)
