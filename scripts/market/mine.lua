-- A player's own listings, and what they have sold.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local widgets = require("widgets")

local SALES_PER_PAGE = 10

---@param player Player
---@return Widget
local function listings(player)
  local open, status = player:listings(), gm.market.status()
  table.sort(open, function(a, b)
    return a.expires_at < b.expires_at or (a.expires_at == b.expires_at and a.id < b.id)
  end)
  local cards = {}
  for i, listing in ipairs(open) do
    cards[i] = ui.column({
      key = listing.id,
      widgets.card(listing),
      widgets.note(gm.t("mine.expires")),
      ui.countdown({ to = listing.expires_at }),
      ui.button({
        label = gm.t("mine.cancel"),
        style = "plain",
        command = "market.cancel",
        args = { listing = listing.id },
        disabled = not status.open,
      }),
    })
  end
  return ui.column({
    ui.progress({ label = gm.t("mine.open"), value = #open, max = status.max_listings }),
    #cards > 0 and ui.grid(cards) or widgets.note(gm.t("mine.none")),
  })
end

---@param player Player
---@return Widget
local function sales(player)
  local rows = { empty = gm.t("mine.no_sales"), page_size = SALES_PER_PAGE }
  for i, sale in ipairs(player:sales()) do
    rows[i] = ui.row({
      key = sale.listing.id,
      align = "between",
      ui.column({
        ui.text(golems.name(sale.listing.golem), { style = "strong" }),
        widgets.note(gm.t("mine.sold_to", {
          who = widgets.trader(sale.buyer, sale.server),
          date = gm.date(sale.sold_at).iso,
          price = widgets.cash(sale.listing.price),
        })),
      }),
      ui.badge(widgets.cash(sale.payout), { icon = "coins", tooltip = gm.t("sell.payout") }),
    })
  end
  return ui.list(rows)
end

gm.screen("market.listings", { menu = false }, function(player)
  local content = ui.column({ listings(player), ui.divider({ label = gm.t("mine.sold") }), sales(player) })
  return widgets.window(gm.t("title"), "market.listings", content)
end)
