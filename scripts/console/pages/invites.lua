local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

---@return Widget
return function()
  local listed = gm.query("invite.list")
  return ui.column({
    ui.text(gm.t("invites." .. listed.sign_ups)),
    ui.form({
      command = "invite.create",
      shows = "code",
      reset = true,
      submit = gm.t("invites.create"),
      ui.row({
        ui.input({ name = "note", label = gm.t("invites.note"), max_length = 100 }),
        ui.number({ name = "uses", label = gm.t("invites.uses"), value = 1, min = 1 }),
        ui.input({ name = "duration", label = gm.t("profile.duration"), value = "7d" }),
      }),
    }),
    pieces.table("invites", { "code", "note", "uses", "ends", "" }, listed.invites, function(invite)
      local args = { code = invite.code }
      local revoke =
        ui.button({ label = gm.t("invites.revoke"), style = "plain", command = "invite.revoke", args = args })
      return { invite.code, invite.note or "", invite.uses, ui.countdown({ to = invite.expires_ms / 1000 }), revoke }
    end),
  })
end
