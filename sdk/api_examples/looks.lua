local gm = require("gristmill")

-- Example of gm.look, Player:wear
gm.look("party.balloon", {
  { shape = "sphere", size = { 0.4, 0.5, 0.4 }, color = "#e8654f", at = { 0, 0.5, 0 } },
})

gm.command("party.join", function(player)
  player:wear("overhead", { look = "party.balloon", glow = 0.3 })
end)

-- Example of Player:set_theme
gm.command("party.decorate", function(player)
  local room = player:room() or gm.refuse("not_in_room", "Go somewhere first.")
  player:set_theme(room.id, { looks = { ["building.house"] = "building.tavern" } })
end)

-- Example of gm.image, gm.model
gm.item("well.pearl", { name = "Pearl", icon = gm.image("well.pearl", "images/pearl.png") })
gm.model("item.well.pearl", { file = "models/pearl.glb" })

-- Example of gm.sound, Player:play
local splash = gm.sound("well.splash", "sounds/splash.wav")

gm.command("well.splash", function(player)
  player:play(splash)
end)

-- Example of gm.t, Player:translate, gm.locales
-- locales/en.lua has: return { caught = "A fish of {grams} g." }
gm.command("fish.boast", function(player)
  local text = gm.t("caught", { grams = 900 })
  player:toast(text) -- each reader gets it in their own language
  return { plain = player:translate(text), languages = #gm.locales() }
end)

-- Example of gm.game
gm.game({ title = "Deep Cellars", tagline = "Bring a lamp.", backdrop = "night" })
