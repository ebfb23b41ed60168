-- The way to the quarry, a short walk south of each colony's Mill.
local gm = require("gristmill")

gm.prop("golems.trail", { label = gm.t("base.go"), size = 2 }, function(player)
  player:enter_quarry()
end)

gm.on("room.entered", function(event)
  if event.room.kind == "colony" and #event.room:props("golems.trail") == 0 then
    event.room:place("golems.trail", { x = 35, y = 41, within = 20 })
  end
end)
