-- A whole game in Lua. docs/tutorial-crypt.md builds its first room.
local gm = require("gristmill")
require("monsters")
require("screens")

if gm.has("colony") then -- Beside the town, each colony gets a door. On its own, the crypt is the game.
  gm.prop("crypt.door", { label = gm.t("enter"), size = 2 }, function(player)
    player:run("crypt.enter")
  end)
  gm.on("room.entered", function(event)
    if event.room.kind == "colony" and #event.room:props("crypt.door") == 0 then
      event.room:place("crypt.door", { x = 25, y = 37, within = 20 })
    end
  end)
else
  gm.game({ title = gm.t("title"), tagline = gm.t("tagline"), backdrop = "night", lobby = "crypt.lobby" })
end
