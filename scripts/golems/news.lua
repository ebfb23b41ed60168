-- Tells players of thefts, missed drops and great hatchings.
local gm = require("gristmill")
local pieces = require("pieces")

local PRIMORDIAL = 10

gm.on("quarry.rock_broken", function(event)
  if event.missed then
    event.player:toast(gm.t("news.missed"), "bad")
  end
end)

gm.on("quarry.theft_foiled", function(event)
  event.player:toast(gm.t("foiled." .. event.reason, { player = event.owner }), "bad")
  event.owner:toast(gm.t("news.returned", { what = pieces.name(event.golem) }), "good")
end)

gm.on("quarry.stolen", function(event)
  local what = pieces.name(event.golem)
  local loss = gm.t("news.lost", { player = event.player, what = what })
  event.player:toast(gm.t("news.yours", { what = what }), "good")
  if event.owner:is_online() then
    event.owner:toast(loss, "bad")
  else
    event.owner:mail({ subject = loss })
  end
end)

gm.on("quarry.reborn", function(event)
  event.player:toast(gm.t("news.reborn", { amount = pieces.number(event.player:keeper().rebirth_multiplier) }), "good")
end)

gm.on("breed.hatched", function(event)
  if event.golem.rarity == PRIMORDIAL or event.golem.species == "genesis" then
    gm.announce(gm.t("news.marvel", { player = event.player, what = pieces.name(event.golem) }))
  end
end)
