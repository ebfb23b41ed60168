local gm = require("gristmill")
local ui = gm.ui
local cards = require("cards")

gm.screen("purse", { hud = "top_right" }, function(player)
  local waiting = #player:letters()
  return ui.row({
    ui.item({ item = "cash", count = player:count("cash") }),
    waiting > 0 and ui.button({
      label = gm.t("mailbox.waiting", { count = waiting }),
      icon = "mail",
      screen = "mailbox",
    }),
  })
end)

gm.screen("backpack", { menu = { label = gm.t("backpack.title"), icon = "backpack", key = "i" } }, function(player)
  local items = cards(player:items())
  return ui.panel({
    title = gm.t("backpack.title"),
    icon = "backpack",
    ui.item({ item = "cash", count = player:count("cash") }),
    #items > 0 and ui.grid(items) or ui.text(gm.t("backpack.empty"), { style = "muted" }),
  })
end)
