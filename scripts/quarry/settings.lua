-- config/quarry.lua, with `play` from config/mods/quarry.lua.
local gm = require("gristmill")

local settings = gm.quarry.settings()

settings.play = gm.config({
  weak_spot_damage = gm.number(1, 100, { default = 2, doc = "Times the usual, from a rock's weak spot. 1 for none." }),
  vein_every = gm.duration({ default = "2m", doc = "From the end of one rich vein to the next. 0 for none." }),
  vein_lasts = gm.duration({ default = "30s" }),
  vein_bonus = gm.number(0, 10, { default = 0.25, doc = "More damage for each other miner at the vein." }),
  boulder_every = gm.duration({ default = "5m", doc = "From the end of one boulder to the next. 0 for none." }),
  boulder_lasts = gm.duration({ default = "90s" }),
  boulder_miners = gm.integer(1, 8, { default = 2, doc = "Who must swing together." }),
  boulder_swings = gm.integer(1, 1000, { default = 40, doc = "That break it." }),
  boulder_rocks = gm.integer(1, 20, { default = 10, doc = "That it is worth to each who helped." }),
})

return settings
