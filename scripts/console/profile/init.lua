-- One player, and all that can be done to them.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local registry = require("registry")
local account = require("profile.account")
local memberships = require("profile.memberships")
local golems = require("profile.golems")
local sanctions = require("profile.sanctions")
local things = require("profile.things")

---@param viewer Player
---@param args ConsoleArgs
---@return Widget
return function(viewer, args)
  local shown, is_admin = gm.query("player.show", { player = args.player }), viewer:has_role("admin")
  local player = gm.player(shown.id) --[[@as Player]]
  local tabs = {}
  local function add(id, label, content, more)
    tabs[#tabs + 1] = content and ui.tab({ key = id, label = label, content, more }) or nil
  end
  add("things", gm.t("profile.things"), things(shown, is_admin, args))
  add("golems", gm.t("profile.golems"), golems(player, is_admin, args))
  add("colonies", gm.t("profile.colonies"), memberships(shown, is_admin))
  for _, section in ipairs(registry.allowed(registry.sections, viewer)) do
    add("mod." .. section.id, section.label, registry.guarded(section.draw, viewer, player, args))
  end
  add("sanctions", gm.t("profile.moderate"), sanctions(shown))
  add("account", gm.t("profile.account"), is_admin and account(shown))
  return ui.column({
    key = shown.id,
    ui.row({
      align = "between",
      ui.row({
        ui.text(shown.name, { style = "heading" }),
        ui.badge(gm.t(shown.online and "profile.online" or "profile.offline")),
        shown.ban and ui.badge(gm.t("profile.banned"), { color = pieces.RED }),
        shown.mute and ui.badge(gm.t("profile.muted"), { color = pieces.RED }),
        #shown.roles > 0 and ui.badge(table.concat(shown.roles, ", "), { icon = "shield" }),
        ui.text(gm.t("profile.joined", { span = pieces.since(shown.created_ms) }), { style = "muted" }),
      }),
      ui.row({
        is_admin and pieces.link(gm.t("profile.history"), { page = "log", player = shown.id }),
        pieces.link(gm.t("pages.players"), { page = "players" }),
      }),
    }),
    ui.tabs(tabs),
  })
end
