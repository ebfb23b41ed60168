-- Searching the log of attempts, and undoing one.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")

local PAGE_SIZE = 6

---@param entry Attempt
---@return Widget
local function entry_row(entry)
  local about = { player = entry.name, what = parts.name(entry.gear, entry.before), attempt = entry.attempt }
  local outcome = gm.t("log." .. entry.outcome, { level = entry.after, count = entry.crystals })
  return ui.column({
    key = entry.attempt,
    ui.row({
      align = "between",
      ui.text(gm.t("log.line", about), { style = "strong" }),
      ui.text(outcome, { style = entry.outcome == "success" and "good" or "bad" }),
    }),
    parts.note(gm.t("log.details", {
      time = parts.moment(entry.time),
      scroll = gm.item_name(entry.scroll),
      address = entry.address or "–",
      version = entry.table_version,
      row = entry.row_chance,
      vip = entry.vip_multiplier,
      bonus = entry.bonus,
      chance = entry.chance,
      shown = entry.shown_chance or "–",
      roll = entry.roll,
    })),
    ui.row({
      align = "end",
      ui.button({ label = gm.t("log.history"), style = "plain", screen = "enchant.log", args = { item = entry.item } }),
      entry.restored_by and ui.badge(gm.t("log.restored", { player = entry.restored_by })) or ui.button({
        label = gm.t("log.restore"),
        style = "plain",
        command = "enchant.restore",
        args = { attempt = entry.attempt },
        confirm = gm.t("log.restore_sure", about),
        done = gm.t("log.undone", about),
      }),
    }),
  })
end

local FILTER = {
  player = gm.text(100, { optional = true }),
  item = gm.id({ optional = true }),
  before = gm.id({ optional = true }),
}

gm.screen("enchant.log", { role = "admin", menu = false, args = FILTER }, function(_, args)
  local known = args.player and gm.player(args.player)
  local can_search = known or not args.player
  local page = can_search
      and gm.enchant.log({ player = args.player, item = args.item, before = args.before, limit = PAGE_SIZE })
    or { attempts = {} }
  local rows = {
    empty = gm.t(can_search and "log.empty" or "log.nobody"),
    next = page.next and { player = args.player, item = args.item, before = page.next },
  }
  for i, entry in ipairs(page.attempts) do
    rows[i] = entry_row(entry)
  end
  return ui.panel({
    title = gm.t("log.title"),
    icon = "book",
    ui.form({
      key = args.item,
      screen = "enchant.log",
      submit = gm.t(args.before and "log.newest" or "log.search"),
      ui.row({
        ui.input({ name = "player", label = gm.t("admin.player"), value = known and known.name or args.player }),
        ui.input({ name = "item", label = gm.t("log.item"), value = args.item }),
      }),
    }),
    ui.list(rows),
  })
end)
