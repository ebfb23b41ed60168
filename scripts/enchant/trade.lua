-- Scrolls for crystals.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")

gm.command(
  "enchant.buy",
  { scroll = gm.id(), crystal = gm.id(), price = gm.integer(1), count = gm.integer(1, 1000, { default = 1 }) },
  function(player, args)
    for _, offer in ipairs(gm.scroll_offers()) do
      if offer.scroll == args.scroll and offer.crystal == args.crystal and offer.price == args.price then
        player:spend(offer.crystal, offer.price * args.count)
        player:give(offer.scroll, args.count)
        player:toast(gm.t("trade.bought", { count = args.count, what = gm.item_name(offer.scroll) }), "good")
        return
      end
    end
    gm.refuse("no_offer", gm.t("trade.gone"))
  end
)

gm.screen("enchant.trade", { menu = false }, function(player)
  local items, grades, cards = player:items(), {}, {}
  for _, offer in ipairs(gm.scroll_offers()) do
    if not cards[offer.grade] then
      grades[#grades + 1], cards[offer.grade] = offer, { columns = 2 }
    end
    table.insert(
      cards[offer.grade],
      ui.item({
        item = offer.scroll,
        count = items[offer.scroll],
        ui.button({
          label = gm.t("trade.buy", { count = offer.price }),
          icon = "gem",
          command = "enchant.buy",
          args = { scroll = offer.scroll, crystal = offer.crystal, price = offer.price },
          disabled = (items[offer.crystal] or 0) < offer.price,
        }),
      })
    )
  end
  local tabs = {}
  for i, first in ipairs(grades) do
    tabs[i] = ui.tab({
      key = first.grade,
      label = parts.grade(first.grade),
      ui.item({ item = first.crystal, count = items[first.crystal] or 0 }),
      ui.grid(cards[first.grade]),
    })
  end
  return ui.panel({ title = gm.t("trade.title"), icon = "shop", parts.note(gm.t("trade.about")), ui.tabs(tabs) })
end)
