local gm = require("gristmill")

-- Example of gm.channel, Channel:tell
-- "/trade Wood for sale" reaches everyone who is connected.
local trade = gm.channel("trade", { label = "Trade", chat = "/trade" }, function()
  return gm.online()
end)

gm.command("stall.open", function(player)
  trade:tell(player, player.name .. " has opened a stall.")
end)
