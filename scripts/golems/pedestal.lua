-- What opens at a pedestal: its golem, and for its owner the others that could stand there.
local gm = require("gristmill")
local ui = gm.ui
local picker = require("picker")
local pieces = require("pieces")

---@param player Player
---@param args table
---@return Widget
local function candidates(player, args)
  local cards = picker.draw(player, {
    screen = "golems.pedestal",
    args = args,
    empty = gm.t("pedestal.no_spare"),
    places = { wallet = true, carrying = true },
    pick = { command = "quarry.mount", args = { pedestal = args.pedestal, swap = true }, done = gm.t("done.mounted") },
  })
  return cards
end

local ARGS = picker.args({ base = gm.integer(1, 8), pedestal = gm.integer(1, 12) })

gm.screen("golems.pedestal", { args = ARGS }, function(player, args)
  local owner = player:base_owner(args.base)
  local golem = owner and owner:mounted(args.pedestal)
  local is_theirs = owner ~= nil and owner.id == player.id
  return ui.panel({
    title = owner and gm.t("pedestal.title", { number = args.pedestal, player = owner }) or gm.t("base.free"),
    icon = "gem",
    golem and ui.row({
      align = "center",
      pieces.owned_card(golem),
      is_theirs and golem.place == "mounted" and pieces.stow_button(golem),
    }) or pieces.note(gm.t("pedestal.empty")),
    is_theirs and ui.divider({ label = gm.t(golem and "pedestal.swap" or "pedestal.mount") }),
    is_theirs and candidates(player, args),
  })
end)
