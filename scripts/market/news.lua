-- Tells players of purchases, sales and returns, and adds what sold while they were away to the welcome-back report.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local welcome = gm.import("welcome")
local widgets = require("widgets")

local MOST_CASH = 2 ^ 53 - 1
local away = gm.store("away") -- for each player, "sales" → { count, cash }, since they were last in a room

local SALE = {
  fields = {
    "player",
    "sale.payout",
    "sale.listing.golem.species",
    "sale.listing.golem.rarity",
    "sale.listing.golem.name",
    "sale.listing.golem.rarity_name",
  },
}

---@type table<string, Text>
local names = {}

---Kept for each species and rarity, since a call into another mod is slow.
---@param golem Golem
---@return Text
local function name_of(golem)
  local key = golem.species .. "/" .. golem.rarity
  names[key] = names[key] or golems.name(golem)
  return names[key]
end

gm.on("market.bought", SALE, function(event)
  event.player:toast(gm.t("news.bought", { what = name_of(event.sale.listing.golem) }), "good")
end)

gm.on("market.sold", SALE, function(event)
  local player, sale = event.player, event.sale
  if player:room() then
    player:toast(gm.t("news.sold", { what = name_of(sale.listing.golem), cash = widgets.cash(sale.payout) }), "good")
    return
  end
  local theirs = away:of(player)
  local before = theirs:get("sales") or { count = 0, cash = 0 }
  theirs:set("sales", { count = before.count + 1, cash = math.min(before.cash + sale.payout, MOST_CASH) })
end)

gm.on("market.returned", function(event)
  local news = gm.t("news." .. event.by, { what = golems.name(event.listing.golem) })
  if event.by == "remove" or not event.player:is_online() then
    event.player:mail({ subject = news, body = event.reason })
  else
    event.player:toast(news)
  end
end)

---@param sales { count: integer, cash: integer }
---@return Text
local function summary(sales)
  return gm.t("news.away_sales", { count = sales.count, cash = widgets.cash(sales.cash) })
end

-- The report's snapshot has been taken by this time.
gm.on("room.entered", function(event)
  local sales = away:of(event.player):get("sales")
  if not sales then
    return
  end
  away:of(event.player):set("sales", nil)
  if not welcome.is_reporting(event.player) then
    event.player:toast(summary(sales), "good")
  end
end)

welcome.add("market", {
  order = 30,
  snapshot = function(player)
    return away:of(player):get("sales")
  end,
  report = function(_, absence)
    local see = ui.button({ label = gm.t("news.see"), style = "plain", screen = "market.listings" })
    return absence.after
      and { title = gm.t("title"), body = ui.row({ align = "between", ui.text(summary(absence.after)), see }) }
  end,
})
