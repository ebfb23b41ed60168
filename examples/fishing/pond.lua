local gm = require("gristmill")
local rod = require("rod")

gm.prop("fishing.pond", {
  label = gm.t("pond"),
  size = 3,
  look = {
    { shape = "cylinder", size = { 3, 0.1, 3 }, at = { 0, 0.05, 0 }, color = "#e6cd96" },
    { shape = "cylinder", size = { 2.6, 0.14, 2.6 }, at = { 0, 0.07, 0 }, color = "#5cc3f0" },
    { shape = "cylinder", size = { 0.5, 0.04, 0.5 }, at = { -0.5, 0.15, 0.4 }, color = "#4fb45c" },
    { shape = "box", size = { 0.6, 0.1, 1 }, at = { 0.5, 0.2, 1.1 }, color = "#a06c44" },
  },
}, function(player)
  return rod.use(player)
end)

gm.on("room.entered", function(event)
  if event.room.kind == "colony" and #event.room:props("fishing.pond") == 0 then
    event.room:place("fishing.pond", { x = 34, y = 34, within = 20 })
  end
end)
