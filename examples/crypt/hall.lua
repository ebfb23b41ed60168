-- The hall where parties meet, drawn in Tiled, and the shopkeeper who paces it.
local gm = require("gristmill")
local looks = require("looks")

local hall = gm.place("crypt.hall", {
  name = gm.t("hall"),
  map = "maps/hall.tmx",
  tiles = looks.tiles,
  sky = looks.sky,
  capacity = 24,
})

gm.command("crypt.enter", {}, function(player)
  player:enter(hall:open())
  player:close()
end)

for _, command in ipairs({ "crypt.descend", "crypt.join", "crypt.buy" }) do
  gm.before(command, function(player)
    return (player:room() or {}).kind == "crypt.hall"
  end)
end

gm.actor("crypt.keeper", {
  name = gm.t("keeper"),
  appearance = { skin = "#e8b58f", hair = "#e6e6ee", clothes = "#5b4a9e", parts = { "hat.hood", "kit.backpack" } },
  speed = 1.1,
  near = 3.5,
  dot = "#7fd165",
  on_spawn = function(keeper)
    keeper:after(0)
  end,
  on_timer = function(keeper)
    keeper:patrol(assert(keeper:room():markers("round")[1].points), { pause = "3s" })
  end,
  on_near = function(keeper, player)
    keeper:stop()
    keeper:face(player)
    keeper:say(gm.t("greeting_" .. math.random(4), { name = player.name }))
    keeper:after("7s")
  end,
})
gm.actor("crypt.descent", { size = 2, name = gm.t("stairs"), light = "#8fe3ff", dot = "#8fe3ff" })
gm.actor("crypt.stone", { size = 1, name = gm.t("board"), name_range = 5 })
gm.actor("crypt.exit", { size = 1, figure = { look = "prop.crypt.door" }, scale = 0.7, facing = 270 })

for kind, screen in pairs({ keeper = "shop", descent = "parties", stone = "board" }) do
  gm.verb("crypt.see_" .. screen, { on = "crypt." .. kind, label = gm.t(screen) }, function(player)
    player:open("crypt." .. screen)
  end)
end
gm.verb("crypt.leave", { on = "crypt.exit", label = gm.t("leave") }, function(player)
  player:leave()
end)

return hall
