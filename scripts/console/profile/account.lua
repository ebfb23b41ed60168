-- Roles, the password, and deleting the account.
local gm = require("gristmill")
local ui = gm.ui

---@param shown table # The result of `player.show`.
---@return Widget
local function roles(shown)
  local held, buttons, options = {}, {}, {}
  for i, role in ipairs(shown.roles) do
    local about = { name = shown.name, role = role }
    held[role] = true
    buttons[i] = ui.button({
      key = role,
      label = gm.t("profile.take_role", about),
      style = "plain",
      command = "role.take",
      args = { player = shown.id, role = role },
      confirm = gm.t("profile.sure_take_role", about),
      done = gm.t("profile.done.take_role", about),
    })
  end
  -- `admin` comes last, so that it is never what a hasty press gives.
  for _, role in ipairs(gm.query("role.list").roles) do
    options[#options + 1] = role ~= "admin" and not held[role] and { value = role, label = role } or nil
  end
  options[#options + 1] = not held.admin and { value = "admin", label = "admin" } or nil
  return ui.column({
    #options > 0 and ui.form({
      command = "role.grant",
      args = { player = shown.id },
      submit = gm.t("profile.give_role"),
      confirm = gm.t("profile.sure_role", { name = shown.name }),
      done = gm.t("profile.done.give_role", { name = shown.name }),
      ui.select({ name = "role", label = gm.t("profile.role"), options = options }),
    }),
    #buttons > 0 and ui.row(buttons),
  })
end

---@param shown table
---@return Widget
return function(shown)
  local about, args = { name = shown.name }, { player = shown.id }
  return ui.column({
    roles(shown),
    ui.divider(),
    ui.row({
      align = "between",
      ui.button({
        label = gm.t("profile.reset"),
        style = "plain",
        icon = "key",
        command = "player.password",
        args = args,
        shows = "password",
        confirm = gm.t("profile.sure_reset", about),
      }),
      ui.button({
        label = gm.t("profile.delete"),
        style = "danger",
        icon = "trash",
        command = "player.delete",
        args = args,
        screen = "admin",
        screen_args = { page = "players" },
        confirm = gm.t("profile.sure_delete", about),
        done = gm.t("profile.done.delete", about),
      }),
    }),
  })
end
