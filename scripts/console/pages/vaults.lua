-- What mods hold, and giving back what a removed one has left.
local gm = require("gristmill")
local ui = gm.ui

local PAGE_SIZE = 5

---@param counts table<string, integer>
---@param into Widget[]
---@return Widget[]
local function add_cards(counts, into)
  local ids = {}
  for id in pairs(counts) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  for _, id in ipairs(ids) do
    into[#into + 1] = ui.item({ item = id, count = counts[id], tooltip = id })
  end
  return into
end

---@param vault table
---@param stake Stake
---@return Widget
local function stake_row(vault, stake)
  local claims = { ui.text(stake.player.name, { style = "strong" }) }
  for item, count in pairs(stake.items) do
    claims[#claims + 1] = ui.badge(gm.t("things.counted", { count = count, what = gm.item_name(item) }))
  end
  claims[#claims + 1] = #stake.uids > 0 and ui.badge(gm.t("vaults.uniques", { count = #stake.uids })) or nil
  return ui.row({
    key = stake.player.id,
    align = "between",
    ui.row(claims),
    not vault.running and ui.button({
      label = gm.t("vaults.refund"),
      command = "vault.refund",
      args = { vault = vault.id, player = stake.player.id },
      confirm = gm.t("vaults.sure", { player = stake.player }),
      done = gm.t("vaults.refunded"),
    }),
  })
end

---@param vault table
---@return Widget
local function vault_panel(vault)
  local panel = { key = vault.id, title = vault.id, ui.grid(add_cards(vault.uniques, add_cards(vault.items, {}))) }
  for _, stake in ipairs(vault.stakes) do
    panel[#panel + 1] = stake_row(vault, stake)
  end
  if not vault.running and #vault.stakes <= 1 then
    panel[#panel + 1] = ui.form({
      command = "vault.refund",
      args = { vault = vault.id, everything = true },
      submit = gm.t("vaults.give_all"),
      style = "plain",
      confirm = gm.t("vaults.sure_of_all", { vault = vault.id }),
      done = gm.t("vaults.refunded"),
      ui.input({ name = "player", label = gm.t("vaults.to"), max_length = 100 }),
    })
  end
  return ui.panel(panel)
end

---@param _ Player
---@param args ConsoleArgs
---@return Widget
local function draw(_, args)
  local mod = args.filter and args.filter:match("^[%w_.-]+$")
  local listed = gm.query("vault.list", { mod = mod, after = args.after, limit = PAGE_SIZE })
  local options = { { value = "*", label = gm.t("vaults.all") } }
  for _, each in ipairs(listed.mods) do
    options[#options + 1] = { value = each.mod, label = each.running and each.mod or gm.t("vaults.removed", each) }
  end
  local list = {
    empty = gm.t("vaults.none"),
    next = listed.next and { page = "vaults", filter = mod, after = listed.next },
    previous = args.after and { page = "vaults", filter = mod },
  }
  for i, vault in ipairs(listed.vaults) do
    list[i] = vault_panel(vault)
  end
  return ui.column({
    ui.form({
      screen = "admin",
      args = { page = "vaults" },
      ui.select({ name = "filter", label = gm.t("vaults.mod"), options = options, value = mod or "*" }),
    }),
    ui.list(list),
  })
end

---@return Words?
local function alert()
  for _, each in ipairs(gm.query("vault.list", { limit = 1 }).mods) do
    if not each.running then
      return gm.t("vaults.left_behind", each)
    end
  end
end

return { draw = draw, alert = alert }
