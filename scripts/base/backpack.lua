local gm = require("gristmill")
local ui = gm.ui
local cards = require("cards")

local MOST_COUNTED = 99

gm.screen("purse", { hud = "top_right" }, function(player)
  local waiting = player:letter_count(MOST_COUNTED + 1)
  return ui.row({
    ui.item({ item = "cash", count = player:count("cash") }),
    waiting > 0 and ui.button({
      label = waiting > MOST_COUNTED and gm.t("mailbox.many", { count = MOST_COUNTED })
        or gm.t("mailbox.waiting", { count = waiting }),
      icon = "mail",
      screen = "mailbox",
    }),
  })
end)

gm.screen(
  "backpack",
  { menu = { label = gm.t("backpack.title"), icon = "backpack", key = "i", color = "#e3b475", order = 40 } },
  function(player)
    local items = cards(player:items())
    table.insert(items, 1, ui.item({ key = "cash", item = "cash", count = player:count("cash") }))
    return ui.panel({
      title = gm.t("backpack.title"),
      icon = "backpack",
      ui.grid(items),
      #items == 1 and ui.text(gm.t("backpack.empty"), { style = "muted" }),
    })
  end
)
