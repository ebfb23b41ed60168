-- The tab about who belongs, with the founder's powers.
local gm = require("gristmill")
local ui = gm.ui
local discord = require("discord")
local parts = require("parts")

-- Members are told of the founder's absence this long before one of them can take over.
local TAKE_OVER_NOTICE_SECONDS = 7 * 86400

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

---@param colony Colony
---@return Widget
local function rename(colony)
  return ui.form({
    command = "colony.rename",
    submit = gm.t("members.rename"),
    ui.input({ name = "name", label = gm.t("members.name"), value = colony.name, max_length = 40 }),
  })
end

---@param colony Colony
---@return Widget?
local function take_over(colony)
  local at = colony:take_over_at()
  if not at then
    return nil
  elseif gm.now() < at - TAKE_OVER_NOTICE_SECONDS then
    gm.redraw_at(at - TAKE_OVER_NOTICE_SECONDS)
    return nil
  elseif gm.now() < at then
    gm.redraw_at(at)
    return ui.countdown({ label = gm.t("members.take_over_in"), to = at })
  end
  return ui.row({
    align = "between",
    ui.text(gm.t("members.founder_away", { member = colony.founder })),
    ui.button({
      label = gm.t("members.take_over"),
      icon = "crown",
      command = "colony.take_over",
      confirm = gm.t("members.take_over_sure", { member = colony.founder }),
    }),
  })
end

---@param colony Colony
---@return Widget
local function call_raid(colony)
  local needed = colony:status().raid_callers
  local too_few = #colony:room():players() < needed
  return ui.button({
    label = gm.t("raid.call"),
    icon = "sword",
    command = "colony.call_raid",
    confirm = gm.t("raid.call_sure"),
    disabled = too_few,
    tooltip = too_few and gm.t("raid.too_few", { count = needed }) or nil,
  })
end

---@param members Player[]
---@param player Player
---@param by_founder boolean
---@return Widget?
local function leave(members, player, by_founder)
  local heir = members[1] == player and members[2] or members[1]
  return members[2]
    and ui.button({
      label = gm.t("members.leave"),
      style = "danger",
      command = "colony.leave",
      confirm = gm.t(by_founder and "members.founder_leaves_sure" or "members.leave_sure", { member = heir }),
    })
end

parts.screen("colony.delete", { menu = false }, function(_, colony)
  return ui.panel({
    title = gm.t("members.delete"),
    icon = "trash",
    ui.text(gm.t("members.delete_about", { colony = colony.name, count = #colony:members() }), { style = "bad" }),
    ui.form({
      command = "colony.delete",
      submit = gm.t("members.delete_for_good"),
      style = "danger",
      ui.input({ name = "name", label = gm.t("members.delete_name"), max_length = 40 }),
    }),
  })
end)

---@param player Player
---@param colony Colony
---@return Widget
return function(player, colony)
  local by_founder, members, rows = player == colony.founder, colony:members(), {}
  for i, member in ipairs(members) do
    rows[i] = member_row(member, colony, by_founder)
  end
  return ui.tab({
    label = gm.t("members.title"),
    icon = "crown",
    ui.list(rows),
    not by_founder and take_over(colony),
    ui.row({
      call_raid(colony),
      by_founder and ui.button({ label = gm.t("members.revoke"), style = "plain", command = "colony.revoke_invite" }),
      leave(members, player, by_founder),
      by_founder and ui.button({ label = gm.t("members.delete"), style = "danger", screen = "colony.delete" }),
    }),
    by_founder and rename(colony),
    by_founder and language(colony),
    by_founder and discord.settings(colony),
  })
end
