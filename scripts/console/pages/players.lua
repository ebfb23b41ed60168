local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local profile = require("profile")

---@param viewer Player
---@param args ConsoleArgs
---@return Widget
return function(viewer, args)
  if args.player then
    return profile(viewer, args)
  end
  local found = gm.query("player.search", { name = args.search })
  local rows = { page_size = 10, empty = gm.t("players.nobody") }
  for i, player in ipairs(found.players) do
    rows[i] = ui.row({
      key = player.id,
      align = "between",
      ui.button({
        label = player.name,
        icon = "user",
        style = "plain",
        screen = "admin",
        args = { player = player.id },
      }),
      ui.badge(pieces.amount(player:count("cash")), { icon = "coins" }),
    })
  end
  return ui.column({
    ui.form({
      screen = "admin",
      ui.input({ name = "search", label = gm.t("players.name"), value = args.search, max_length = 100 }),
    }),
    ui.divider({ label = args.search and gm.t("players.found") or gm.t("players.online", { count = found.online }) }),
    ui.list(rows),
  })
end
