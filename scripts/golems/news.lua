-- Tells players of thefts, missed drops and rebirths.
local gm = require("gristmill")
local pieces = require("pieces")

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
