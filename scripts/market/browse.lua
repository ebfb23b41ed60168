-- Everything for sale, cheapest first.
local gm = require("gristmill")
local ui = gm.ui
local widgets = require("widgets")

local ANY = "any"
local FINISHES = { ANY, "rustic", "polished", "chrome", "prismatic", "flawless" }
local PAGE_SIZE = 12
-- How far back Previous reaches before it goes to the first page.
local MOST_CURSORS = 50

---A secret species is offered only to those who have seen it.
---@param player Player
---@param args table
---@return Widget
local function filters(player, args)
  local any, seen = gm.t("browse.any"), player:dex().seen
  local species, rarities, finishes = { { value = ANY, label = any } }, { { value = 0, label = any } }, {}
  for _, each in ipairs(gm.all_species()) do
    species[#species + 1] = (seen[each.id] or not each.secret) and { value = each.id, label = each.name } or nil
  end
  for rank, rarity in ipairs(gm.rarities()) do
    rarities[rank + 1] = { value = rank, label = rarity.name }
  end
  for i, finish in ipairs(FINISHES) do
    finishes[i] = { value = finish, label = finish == ANY and any or gm.t("finish." .. finish) }
  end
  return ui.form({
    screen = "market",
    ui.grid({
      columns = 3,
      ui.select({ name = "species", label = gm.t("browse.species"), options = species, value = args.species }),
      ui.select({ name = "rarity", label = gm.t("browse.rarity"), options = rarities, value = args.rarity }),
      ui.select({ name = "finish", label = gm.t("browse.finish"), options = finishes, value = args.finish }),
    }),
  })
end

---The arguments of the page before, or with `cursor` of the page after.
---@param args table
---@param cursor? string
---@return table
local function turned(args, cursor)
  local cursors = {}
  for i = (cursor and #args.cursors == MOST_CURSORS) and 2 or 1, #args.cursors - (cursor and 0 or 1) do
    cursors[#cursors + 1] = args.cursors[i]
  end
  cursors[#cursors + 1] = cursor
  local page = cursors[1] and math.max(args.page + (cursor and 1 or -1), 2) or 1
  return { species = args.species, rarity = args.rarity, finish = args.finish, cursors = cursors, page = page }
end

---@param args table
---@return Widget
local function results(args)
  local page = gm.market.browse({
    species = args.species ~= ANY and args.species or nil,
    rarity = args.rarity > 0 and args.rarity or nil,
    finish = args.finish ~= ANY and args.finish or nil,
    after = args.cursors[#args.cursors],
    limit = PAGE_SIZE,
  })
  if not page then
    return widgets.note(gm.t("loading"))
  end
  local cards = {}
  for i, listing in ipairs(page.listings) do
    cards[i] = widgets.card(listing)
  end
  return ui.list({
    empty = gm.t("browse.none"),
    page = args.page,
    next = page.next and turned(args, page.next),
    previous = args.cursors[1] and turned(args),
    #cards > 0 and ui.grid(cards),
  })
end

gm.screen("market", {
  menu = { label = gm.t("title"), icon = "shop", key = "k", color = "#3fc2ad", order = 100 },
  args = {
    species = gm.id({ default = ANY }),
    rarity = gm.integer(0, 10, { default = 0 }),
    finish = gm.choice(FINISHES, { default = ANY }),
    cursors = gm.list(gm.id(), MOST_CURSORS, { default = {} }),
    page = gm.integer(1, nil, { default = 1 }),
  },
}, function(player, args)
  return widgets.window(gm.t("title"), "market", ui.column({ filters(player, args), results(args) }))
end)
