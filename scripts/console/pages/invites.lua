local gm = require("gristmill")
local ui = gm.ui

---@return Widget
return function()
  local listed = gm.query("invite.list")
  local rows = { page_size = 5, empty = gm.t("nothing") }
  for i, invite in ipairs(listed.invites) do
    rows[i] = ui.row({
      key = invite.code,
      align = "between",
      ui.column({
        ui.text(invite.code),
        ui.text(gm.t("invites.left", { count = invite.uses, note = invite.note or "" }), { style = "muted" }),
      }),
      ui.countdown({ to = invite.expires_ms / 1000 }),
      ui.button({
        label = gm.t("invites.revoke"),
        style = "plain",
        command = "invite.revoke",
        args = { code = invite.code },
        confirm = gm.t("invites.sure", invite),
        done = gm.t("invites.revoked"),
      }),
    })
  end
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
    ui.list(rows),
  })
end
