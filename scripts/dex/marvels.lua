-- Every server hears of a genesis or a primordial that hatches, and of a full Dex. Nobody gets a buff for it.
local gm = require("gristmill")
local golems = gm.import("golems")

local PRIMORDIAL = 10

gm.on("breed.hatched", function(event)
  if event.golem.rarity == PRIMORDIAL or event.golem.species == "genesis" then
    gm.emit_everywhere("dex.marvel", { name = event.player.name, what = golems.name(event.golem) })
  end
end)

gm.on("dex.badge_earned", function(event)
  if event.badge == "chungmaster" then
    gm.emit_everywhere("dex.completed", { name = event.player.name })
  end
end)

for _, news in ipairs({ "marvel", "completed" }) do
  gm.on("dex." .. news, function(event)
    local name = event.data.name
    local who = event.here and name or gm.t("of", { name = name, server = event.server })
    gm.announce(gm.t("news." .. news, { player = who, what = event.data.what }))
  end)
end
