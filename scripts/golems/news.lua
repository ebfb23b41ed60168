-- Tells players of thefts, missed drops and rebirths.
local gm = require("gristmill")
local pieces = require("pieces")

-- A thief who taps E again and again does not ring the alarm each time.
local ALARM_REST_SECONDS = 5

local alarms = gm.store("alarms") -- for each player, "raised_at" → when a hold at their base last did

gm.on("quarry.rock_broken", function(event)
  if event.missed then
    event.player:toast(gm.t("news.missed"), "bad")
  end
end)

gm.on("quarry.theft_began", function(event)
  local theirs = alarms:of(event.owner)
  if gm.now() >= (theirs:get("raised_at") or 0) + ALARM_REST_SECONDS then
    theirs:set("raised_at", gm.now())
    event.owner:toast(gm.t("owner.holding", { player = event.player }), "urgent")
  end
end)

gm.on("quarry.theft_lifted", function(event)
  event.owner:toast(gm.t("owner.carrying", { player = event.player }), "urgent")
end)

gm.on("quarry.theft_foiled", function(event)
  event.player:toast(gm.t("foiled." .. event.reason, { player = event.owner }), "bad")
  event.owner:toast(gm.t("news.returned", { what = pieces.name(event.golem) }), "good")
end)

gm.on("quarry.stolen", function(event)
  local what = pieces.name(event.golem)
  event.player:toast(gm.t("news.yours", { what = what }), "good")
  if event.owner:room() then
    event.owner:toast(gm.t("news.lost", { player = event.player, what = what }), "bad")
  end
end)

gm.on("quarry.reborn", function(event)
  event.player:toast(gm.t("news.reborn", { amount = pieces.number(event.player:keeper().rebirth_multiplier) }), "good")
end)
