-- One player, and all that can be done to them.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local registry = require("registry")

---@param shown table # The result of `player.show`.
---@param command string
---@param label string
---@param fields table
---@return table
local function about(shown, command, label, fields)
  fields.command, fields.args, fields.key = command, { player = shown.id }, command .. shown.id
  fields[#fields > 0 and "submit" or "label"] = gm.t("profile." .. label)
  return fields
end

---@return Widget
local function reason()
  return ui.input({ name = "reason", label = gm.t("profile.reason"), max_length = 200 })
end

---@param shown table
---@param kind "ban"|"mute"
---@return Widget
local function sanction_tab(shown, kind)
  local sanction = shown[kind]
  local tab = { label = gm.t("profile." .. kind) }
  if sanction then
    tab[1] = ui.text(sanction.reason or "")
    tab[2] = sanction.until_ms and ui.countdown({ to = sanction.until_ms / 1000 }) or ui.text(gm.t("profile.for_good"))
    tab[3] = ui.button(about(shown, "player.un" .. kind, "un" .. kind, {}))
    return ui.tab(tab)
  end
  tab[1] = ui.form(about(shown, "player." .. kind, kind, {
    confirm = kind == "ban" and gm.t("profile.sure_ban", { name = shown.name }) or nil,
    ui.input({ name = "duration", label = gm.t("profile.duration"), placeholder = gm.t("profile.duration_hint") }),
    reason(),
  }))
  return ui.tab(tab)
end

---@param shown table
---@param command "grant"|"take"
---@return Widget
local function things_tab(shown, command)
  return ui.tab({
    label = gm.t("profile." .. command),
    ui.form(about(shown, command, command, {
      ui.input({ name = "item", label = gm.t("profile.item"), value = "cash" }),
      ui.number({ name = "count", label = gm.t("profile.count"), value = 100, min = 1 }),
    })),
  })
end

---@param shown table
---@return Widget
local function account_tab(shown)
  local held = {}
  for i, role in ipairs(shown.roles) do
    local args = { player = shown.id, role = role }
    held[i] =
      ui.button({ label = gm.t("profile.take_role", args), style = "danger", command = "role.take", args = args })
  end
  return ui.tab({
    label = gm.t("profile.account"),
    ui.form(about(shown, "role.grant", "give_role", {
      ui.input({ name = "role", label = gm.t("profile.role"), value = "moderator" }),
    })),
    ui.row(held),
    ui.button(about(shown, "player.password", "reset", {
      style = "plain",
      icon = "key",
      shows = "password",
      confirm = gm.t("profile.sure_reset", { name = shown.name }),
    })),
  })
end

---@param shown table
---@return Widget
local function belongings(shown)
  local ids, cards = {}, { ui.item({ item = "cash", count = shown.cash }) }
  for id in pairs(shown.items) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  for _, id in ipairs(ids) do
    local exists = gm.item_exists(id)
    cards[#cards + 1] =
      ui.item({ item = exists and id or nil, label = not exists and id or nil, count = shown.items[id], caption = id })
  end
  return ui.grid(cards)
end

---@param viewer Player
---@param id string
---@return Widget
return function(viewer, id)
  local shown, is_admin = gm.query("player.show", { player = id }), viewer:has_role("admin")
  local counts = { gear = #(shown.gear or {}), golems = #(shown.golems or {}), joined = pieces.ago(shown.created_ms) }
  local tabs = {
    ui.tab({ label = gm.t("profile.things"), belongings(shown) }),
    ui.tab({ label = gm.t("profile.kick"), ui.form(about(shown, "player.kick", "kick", { reason() })) }),
    sanction_tab(shown, "mute"),
    sanction_tab(shown, "ban"),
    is_admin and things_tab(shown, "grant"),
    is_admin and things_tab(shown, "take"),
    is_admin and account_tab(shown),
  }
  for _, section in ipairs(registry.allowed(registry.sections, viewer)) do
    local content = registry.guarded(section.draw, viewer, gm.player(id))
    tabs[#tabs + 1] = content and ui.tab({ key = section.id, label = section.label, content })
  end
  return ui.column({
    ui.row({
      ui.text(shown.name, { style = "heading" }),
      ui.badge(gm.t(shown.online and "profile.online" or "profile.offline")),
      shown.ban and ui.badge(gm.t("profile.banned"), { color = "#e5484d" }),
      shown.mute and ui.badge(gm.t("profile.muted"), { color = "#e5484d" }),
      #shown.roles > 0 and ui.badge(table.concat(shown.roles, ", "), { icon = "shield" }),
    }),
    ui.text(gm.t("profile.summary", counts), { style = "muted" }),
    ui.tabs(tabs),
  })
end
