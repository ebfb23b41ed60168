local gm = require("gristmill")

---@type fun(player: Player, dex: Dex)[]
local followers = {}

local function listener(event)
  local dex = event.player:dex()
  for _, follow in ipairs(followers) do
    follow(event.player, dex)
  end
end

gm.on("player.joined", listener)
gm.on("breed.hatched", listener)
gm.on("golem.gained", { where = { by = "mining", first = true } }, listener)

---Calls `follow` whenever a player's Dex may have changed, and as they connect, for what this mod was not there to see.
---@param follow fun(player: Player, dex: Dex)
return function(follow)
  followers[#followers + 1] = follow
end
