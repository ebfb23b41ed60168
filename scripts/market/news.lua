-- Tells players of purchases, sales and returns, and keeps count of what sells while they are away.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local widgets = require("widgets")

local MOST_CASH = 2 ^ 53 - 1
local away = gm.store("away") -- for each player, "sales" → { count, cash }

gm.on("market.bought", function(event)
  event.player:toast(gm.t("news.bought", { what = golems.name(event.sale.listing.golem) }), "good")
end)

gm.on("market.sold", function(event)
  local player, sale = event.player, event.sale
  if player:is_online() then
    player:toast(
      gm.t("news.sold", { what = golems.name(sale.listing.golem), cash = widgets.cash(sale.payout) }),
      "good"
    )
    return
  end
  local before = away:of(player):get("sales") or { count = 0, cash = 0 }
  away:of(player):set("sales", { count = before.count + 1, cash = math.min(before.cash + sale.payout, MOST_CASH) })
end)

gm.on("market.returned", function(event)
  local news = gm.t("news." .. event.by, { what = golems.name(event.listing.golem) })
  if event.by == "remove" or not event.player:is_online() then
    event.player:mail({ subject = news, body = event.reason })
  else
    event.player:toast(news)
  end
end)

gm.command("market.seen", function(player)
  away:of(player):set("sales", nil)
end)

gm.screen("market.away", { hud = "top" }, function(player)
  local sales = away:of(player):get("sales")
  return sales
    and ui.panel({
      title = gm.t("news.away"),
      icon = "shop",
      ui.text(gm.t("news.away_sales", { count = sales.count, cash = widgets.cash(sales.cash) })),
      ui.button({ label = gm.t("news.see"), command = "market.seen", screen = "market.listings" }),
    })
end)
