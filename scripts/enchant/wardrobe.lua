-- The screen of all that a player has to wear and to enchant with.
local gm = require("gristmill")
local ui = gm.ui
local gifts = require("gifts")
local looks = require("looks")
local parts = require("parts")
require("smithy")
require("trade")

local TARGETS = { "WEAPON", "ARMOR", "JEWEL" }

---@param piece Gear
---@return Widget
local function card(piece)
  return ui.item({
    key = piece.uid,
    item = piece.item,
    figure = looks.figure(piece.item, piece.level),
    label = parts.name(piece.item, piece.level),
    caption = gm.t("gear.caption", { first = parts.grade(piece.grade), second = parts.power(piece) }),
    screen = "gear.piece",
    args = { item = piece.uid },
  })
end

---@param a Gear
---@param b Gear
---@return boolean
local function best_first(a, b)
  local lead = a.attack + a.defence - b.attack - b.defence
  return lead > 0 or (lead == 0 and a.item .. a.uid < b.item .. b.uid)
end

---@param player Player
---@return Widget
local function gear_tab(player)
  local pieces, worn, spare, attack, defence = player:gear(), {}, { columns = 2 }, 0, 0
  table.sort(pieces, best_first)
  for _, piece in ipairs(pieces) do
    if piece.equipped then
      worn[piece.target], attack, defence = card(piece), attack + piece.attack, defence + piece.defence
    else
      spare[#spare + 1] = card(piece)
    end
  end
  local slots = { columns = 3 }
  for i, target in ipairs(TARGETS) do
    slots[i] = ui.column({
      ui.text(gm.t("target." .. target), { style = "strong" }),
      worn[target] or parts.note(gm.t("gear.bare")),
    })
  end
  local vip = player:vip()
  return ui.tab({
    label = gm.t("gear.title"),
    icon = "sword",
    ui.grid(slots),
    ui.row({
      ui.badge(gm.t("gear.attack", { amount = attack }), { icon = "sword", tooltip = gm.t("gear.attack_about") }),
      ui.badge(gm.t("gear.defence", { amount = defence }), { icon = "shield", tooltip = gm.t("gear.defence_about") }),
      vip and ui.countdown({ label = gm.t("vip.label", vip), to = vip.expires_at }),
      vip and vip.waiting[1] and ui.badge(gm.t("vip.then", vip.waiting[1]), { icon = "crown" }),
    }),
    ui.divider({ label = gm.t("gear.spare") }),
    #spare > 0 and ui.grid(spare) or parts.note(gm.t(#pieces > 0 and "gear.no_spare" or "gear.none")),
  })
end

---@param player Player
---@return Widget
local function scrolls_tab(player)
  local ids, counts = gifts.stacks(player)
  local cards, options, recipient = { columns = 2 }, {}, gifts.recipient(player)
  for i, id in ipairs(ids) do
    cards[i] = ui.item({ key = id, item = id, count = counts[id] })
    options[i] = { value = id, label = gm.item_name(id) }
  end
  return ui.tab({
    label = gm.t("scrolls.title"),
    icon = "scroll",
    #ids > 0 and ui.grid(cards),
    parts.note(gm.t("scrolls.about")),
    #ids > 0 and recipient and ui.form({
      command = "enchant.gift",
      submit = gm.t("gift.give"),
      confirm = gm.t("gift.sure_stack"),
      ui.row({
        ui.select({ name = "item", label = gm.t("gift.what"), options = options }),
        ui.number({ name = "count", label = gm.t("gift.count"), value = 1, min = 1 }),
        recipient,
      }),
    }),
  })
end

gm.screen(
  "gear",
  { menu = { label = gm.t("gear.title"), icon = "sword", key = "x", color = "#6fa9ee", order = 50 } },
  function(player)
    return ui.panel({
      title = gm.t("gear.title"),
      icon = "sword",
      ui.tabs({ gear_tab(player), scrolls_tab(player) }),
      ui.row({
        align = "end",
        ui.button({ label = gm.t("trade.title"), icon = "shop", style = "plain", screen = "enchant.trade" }),
        ui.button({ label = gm.building_name("smithy"), icon = "hammer", screen = "smithy" }),
      }),
    })
  end
)
