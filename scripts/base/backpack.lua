local gm = require("gristmill")
local ui = gm.ui
local cards = require("cards")

local MOST_COUNTED = 99
---So that a client whose clock drifts is never far out.
local RECOUNT_SECONDS = 60

gm.screen("purse", { hud = "top_right" }, function(player)
  local waiting = player:letter_count(MOST_COUNTED + 1)
  local purse = player:purse()
  if purse.growth then
    gm.redraw_at(purse.growth.from + RECOUNT_SECONDS)
  end
  return ui.row({
    ui.item({ item = "cash", count = purse.count, growth = purse.growth }),
    waiting > 0 and ui.button({
      label = waiting > MOST_COUNTED and gm.t("mailbox.many", { count = MOST_COUNTED })
        or gm.t("mailbox.waiting", { count = waiting }),
      icon = "mail",
      screen = "mailbox",
    }),
  })
end)

---@param player Player
---@return Widget[]
local function item_cards(player)
  local usable = {}
  for _, item in ipairs(gm.items()) do
    usable[item.id] = item.usable and (item.use_label or gm.t("backpack.use")) or nil
  end
  ---@param item string
  ---@param uid? string
  ---@return Widget?
  local function use_button(item, uid)
    return usable[item] and ui.button({ label = usable[item], command = "item.use", args = { item = item, uid = uid } })
  end

  local shown = cards(player:items(), use_button)
  for _, unique in ipairs(player:uniques()) do
    local caption = not gm.item_exists(unique.item) and gm.t("backpack.inert") or unique.data.caption
    shown[#shown + 1] =
      ui.item({ key = unique.uid, item = unique.item, caption = caption, use_button(unique.item, unique.uid) })
  end
  return shown
end

gm.screen(
  "backpack",
  { menu = { label = gm.t("backpack.title"), icon = "backpack", key = "i", color = "#e3b475", order = 40 } },
  function(player)
    local items = item_cards(player)
    table.insert(items, 1, ui.item({ key = "cash", item = "cash", count = player:count("cash") }))
    return ui.panel({
      title = gm.t("backpack.title"),
      icon = "backpack",
      ui.grid(items),
      #items == 1 and ui.text(gm.t("backpack.empty"), { style = "muted" }),
    })
  end
)
