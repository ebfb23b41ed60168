-- What opens at a pedestal: its golem, and for its owner the others that could stand there.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

---@param player Player
---@param args table
---@return Widget
local function candidates(player, args)
  local golems = pieces.golems(player, function(golem)
    return (golem.place == "wallet" or golem.place == "carrying") and not golem.inert
  end)
  return pieces.pages(golems, args, gm.t("pedestal.no_spare"), function(golem)
    local mount = { pedestal = args.pedestal, golem = golem.uid, swap = true }
    return pieces.owned_card(golem, { command = "quarry.mount", args = mount })
  end)
end

local ARGS = { base = gm.integer(1, 8), pedestal = gm.integer(1, 12), page = pieces.PAGE }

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
      is_theirs and golem.place == "mounted" and ui.button({
        label = gm.t("stow"),
        style = "plain",
        command = "golem.stow",
        args = { golem = golem.uid },
      }),
    }) or pieces.note(gm.t("pedestal.empty")),
    is_theirs and ui.divider({ label = gm.t(golem and "pedestal.swap" or "pedestal.mount") }),
    is_theirs and candidates(player, args),
  })
end)
