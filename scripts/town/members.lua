-- The tab about who belongs, with the founder's powers.
local gm = require("gristmill")
local ui = gm.ui

---@param member Player
---@param colony Colony
---@param by_founder boolean
---@return Widget
local function member_row(member, colony, by_founder)
  local is_founder, about = member == colony.founder, { member = member }
  return ui.row({
    key = member.id,
    align = "between",
    ui.text(member.name, { style = "strong" }),
    is_founder and ui.badge(gm.t("members.founder"), { icon = "crown" }),
    by_founder and not is_founder and ui.row({
      ui.button({
        label = gm.t("members.hand_over"),
        style = "plain",
        command = "colony.hand_over",
        args = { player = member.id },
        confirm = gm.t("members.hand_over_sure", about),
      }),
      ui.button({
        label = gm.t("members.remove"),
        style = "danger",
        command = "colony.remove_member",
        args = { player = member.id },
        confirm = gm.t("members.remove_sure", about),
      }),
    }),
  })
end

---@param colony Colony
---@return Widget
local function webhook(colony)
  if colony:status().has_webhook then
    return ui.row({
      align = "between",
      ui.text(gm.t("discord.on"), { style = "good" }),
      ui.button({ label = gm.t("discord.remove"), style = "plain", command = "colony.set_webhook" }),
    })
  end
  return ui.form({
    command = "colony.set_webhook",
    submit = gm.t("discord.connect"),
    reset = true,
    ui.input({
      name = "url",
      label = gm.t("discord.url"),
      required = true,
      placeholder = "https://discord.com/api/webhooks/…",
    }),
  })
end

---@param colony Colony
---@return Widget
local function language(colony)
  local options = {}
  for i, locale in ipairs(gm.locales()) do
    options[i] = { value = locale.id, label = locale.name }
  end
  return ui.form({
    command = "colony.set_language",
    submit = gm.t("members.save"),
    ui.select({ name = "language", label = gm.t("members.language"), options = options, value = colony.language }),
  })
end

---@param player Player
---@param colony Colony
---@return Widget
return function(player, colony)
  local by_founder, rows = player == colony.founder, {}
  for i, member in ipairs(colony:members()) do
    rows[i] = member_row(member, colony, by_founder)
  end
  return ui.tab({
    label = gm.t("members.title"),
    icon = "crown",
    ui.list(rows),
    ui.row({
      ui.button({
        label = gm.t("raid.call"),
        icon = "sword",
        command = "colony.call_raid",
        confirm = gm.t("raid.call_sure"),
      }),
      by_founder and ui.button({ label = gm.t("members.revoke"), style = "plain", command = "colony.revoke_invite" }),
      not by_founder and ui.button({
        label = gm.t("members.leave"),
        style = "danger",
        command = "colony.leave",
        confirm = gm.t("members.leave_sure"),
      }),
    }),
    by_founder and language(colony),
    by_founder and ui.divider({ label = "Discord" }),
    by_founder and webhook(colony),
  })
end
