local gm = require("gristmill")

---Calls `follow` whenever a player's Dex may have changed, and as they connect, for what this mod was not there to see.
---@param follow fun(player: Player, dex: Dex)
return function(follow)
  local function listener(event)
    follow(event.player, event.player:dex())
  end
  gm.on("player.joined", listener)
  gm.on("breed.hatched", listener)
  gm.on("golem.gained", { where = { by = "mining", first = true } }, listener)
end
