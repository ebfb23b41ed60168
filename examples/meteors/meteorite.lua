-- What a meteor leaves behind, and what that is good for.
local gm = require("gristmill")
local config = require("config")

gm.item("meteors.stardust", {
  name = gm.t("stardust"),
  icon = "sparkles",
  color = "#ffb347",
  use_label = gm.t("wish"),
  use = function(player)
    local cash = gm.random(config.most_cash)
    player:give("cash", cash)
    player:toast(gm.t("granted", { cash = cash }), "good")
  end,
})

gm.actor("meteors.meteorite", {
  name = gm.t("meteorite"),
  radius = 0.5,
  light = "#ff8a3c",
  dot = "#ff8a3c",
  look = {
    { shape = "cylinder", size = { 1.5, 0.04, 1.5 }, at = { 0, 0.02, 0 }, color = "#4a3a36" },
    { shape = "sphere", size = { 0.85, 0.7, 0.8 }, at = { 0, 0.28, 0 }, color = "#3d3548" },
    { shape = "box", size = { 0.3, 0.3, 0.3 }, at = { 0.2, 0.5, 0.15 }, turn = { 30, 20, 45 }, color = "#ff8a3c" },
    { shape = "box", size = { 0.22, 0.22, 0.22 }, at = { -0.25, 0.42, 0.2 }, turn = { 10, 50, 30 }, color = "#ffd166" },
  },
})

gm.verb("meteors.gather", { on = "meteors.meteorite", label = gm.t("gather"), key = "E" }, function(player, meteorite)
  local colony = assert(player:colony())
  colony:give("stone", config.stone)
  player:give("meteors.stardust")
  meteorite:room():float(meteorite, gm.t("gathered", { stone = config.stone }), { color = "#ffd166" })
  meteorite:remove()
end)
