local gm = require("gristmill")
local ui = gm.ui
local members = require("members")

---Cash, and each item that is in use on this server.
---@param holder Player|Vault
---@return SelectOption[]
local function holdings(holder)
  local counts, options = holder:items(), {}
  for _, item in ipairs(gm.items()) do
    options[#options + 1] = (item.id == "cash" or counts[item.id]) and { value = item.id, label = item.name } or nil
  end
  return options
end

---@param holder Player|Vault
---@param recipients? SelectOption[]
---@return Widget
local function transfer_form(holder, recipients)
  return ui.form({
    command = recipients and "guilds.pay_out" or "guilds.deposit",
    submit = gm.t(recipients and "pay_out" or "deposit"),
    reset = true,
    ui.row({
      ui.select({ name = "item", label = gm.t("what"), options = holdings(holder) }),
      ui.number({ name = "count", label = gm.t("count"), min = 1 }),
      recipients and ui.select({ name = "member", label = gm.t("to"), options = recipients }),
    }),
  })
end

---@param player Player
---@param guild Guild
---@return Widget
local function bank_tab(player, guild)
  local bank, cards, recipients = members.banks:at(guild.id), {}, {}
  for i, item in ipairs(holdings(bank)) do
    cards[i] = ui.item({ key = item.value, item = item.value, count = bank:count(item.value) })
  end
  for i, member in ipairs(guild.members) do
    recipients[i] = { value = member.id, label = member.name }
  end
  return ui.tab({
    label = gm.t("bank"),
    icon = "coins",
    ui.grid(cards),
    ui.text(gm.t("bank_rules", { leader = guild.members[1] }), { style = "muted" }),
    transfer_form(player),
    player == guild.members[1] and transfer_form(bank, recipients),
  })
end

---@param player Player
---@param guild Guild
---@return Widget
local function members_tab(player, guild)
  local leads, rows = player == guild.members[1], { page_size = 6 }
  for place, member in ipairs(guild.members) do
    local is_self = member == player
    rows[place] = ui.row({
      key = member.id,
      align = "between",
      ui.row({
        ui.text(member.name, { style = member:is_online() and "strong" or "muted" }),
        place == 1 and ui.badge(gm.t("leader"), { icon = "crown" }),
      }),
      (is_self or leads) and ui.button({
        label = gm.t(is_self and "leave" or "dismiss"),
        style = "plain",
        command = is_self and "guilds.leave" or "guilds.dismiss",
        args = { member = not is_self and member.id or nil },
        confirm = gm.t(
          not is_self and "sure.dismiss" or #guild.members > 1 and "sure.leave" or "sure.last",
          { player = member }
        ),
      }),
    })
  end
  return ui.tab({
    label = gm.t("members"),
    icon = "users",
    ui.list(rows),
    ui.text(gm.t("chat_hint"), { style = "muted" }),
    leads and ui.form({
      command = "guilds.invite",
      submit = gm.t("invite"),
      done = gm.t("invited"),
      reset = true,
      ui.input({ name = "player", label = gm.t("player") }),
    }),
  })
end

---@param player Player
---@return Widget
local function welcome(player)
  local invites = { empty = gm.t("no_invites"), page_size = 4 }
  for _, row in ipairs(members.invites:of(player):scan({ reverse = true })) do
    local guild = members.guilds:get(row.key)
    invites[#invites + 1] = guild
      and ui.row({
        key = tostring(guild.id),
        align = "between",
        ui.text(gm.t("invite_from", { name = guild.name, leader = guild.members[1] })),
        ui.row({
          ui.button({ label = gm.t("join"), command = "guilds.answer", args = { guild = guild.id, join = true } }),
          ui.button({
            label = gm.t("decline"),
            style = "plain",
            command = "guilds.answer",
            args = { guild = guild.id, join = false },
          }),
        }),
      })
  end
  return ui.column({
    ui.list(invites),
    ui.form({
      command = "guilds.found",
      args = { price = members.config.price },
      submit = gm.t("found", { price = members.config.price }),
      ui.input({ name = "name", label = gm.t("name"), max_length = 24 }),
    }),
  })
end

gm.screen("guilds", { menu = { label = gm.t("title"), icon = "medal", color = "#8fe08a" } }, function(player)
  local guild = members.guild_of(player)
  return ui.panel({
    title = guild and guild.name or gm.t("title"),
    icon = "medal",
    guild and ui.tabs({ members_tab(player, guild), bank_tab(player, guild) }) or welcome(player),
  })
end)
