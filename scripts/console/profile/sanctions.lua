-- Kicking, muting and banning.
local gm = require("gristmill")
local ui = gm.ui

---@param shown table # The result of `player.show`.
---@param kind "kick"|"mute"|"ban"
---@return Widget
local function impose(shown, kind)
  local about = { name = shown.name }
  local hint = gm.t("profile.duration_hint")
  return ui.form({
    command = "player." .. kind,
    args = { player = shown.id },
    submit = gm.t("profile." .. kind),
    style = kind == "ban" and "danger" or nil,
    confirm = kind == "ban" and gm.t("profile.sure_ban", about) or nil,
    done = gm.t("profile.done." .. kind, about),
    disabled = kind == "kick" and not shown.online,
    ui.row({
      ui.input({ name = "reason", label = gm.t("profile.reason"), max_length = 200 }),
      kind ~= "kick" and ui.input({ name = "duration", label = gm.t("profile.duration"), placeholder = hint }),
    }),
  })
end

---@param shown table
---@param kind "mute"|"ban"
---@return Widget
local function lift(shown, kind)
  local sanction = shown[kind]
  return ui.row({
    align = "between",
    ui.text(gm.t(kind == "ban" and "profile.banned" or "profile.muted"), { style = "strong" }),
    sanction.reason and ui.text(sanction.reason),
    sanction.until_ms and ui.countdown({ to = sanction.until_ms / 1000 }) or ui.text(gm.t("profile.for_good")),
    ui.button({
      label = gm.t("profile.un" .. kind),
      command = "player.un" .. kind,
      args = { player = shown.id },
      done = gm.t("profile.done.un" .. kind, { name = shown.name }),
    }),
  })
end

---@param shown table
---@return Widget
return function(shown)
  local rows = { impose(shown, "kick"), ui.divider() }
  for _, kind in ipairs({ "mute", "ban" }) do
    ---@cast kind "mute"|"ban"
    rows[#rows + 1] = shown[kind] and lift(shown, kind) or impose(shown, kind)
    rows[#rows + 1] = ui.divider()
  end
  rows[#rows + 1] = ui.text(gm.t("profile.sanctions_about"), { style = "muted" })
  return ui.column(rows)
end
