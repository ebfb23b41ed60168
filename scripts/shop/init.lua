-- The shop as players meet it. Orders and payments are the core's.
local gm = require("gristmill")
local ui = gm.ui
local effects = require("effects")
local money = require("money")
require("news")
require("payments")

local IS_TEST = gm.shop.provider() == "test"
local STATE_COLORS = { paid = "#3d9e4b", failed = "#d9534f", disputed = "#d9534f" }

---@param offer Offer
---@return Text
local function price_of(offer)
  local price = money.words(offer.price, offer)
  return offer.plus_tax and gm.t("price.plus_tax", { price = price }) or price
end

---@param title Words
---@param children table
---@return Widget
local function window(title, children)
  local notice = IS_TEST and ui.row({ ui.badge(gm.t("test.notice"), { icon = "warning", color = "#e8863a" }) })
  return ui.panel({ title = title, icon = "gift", notice, ui.column(children) })
end

---@param order Order
---@return Widget
local function order_row(order)
  local is_open = order.state == "open"
  return ui.row({
    key = order.id,
    ui.text(gm.date(order.created_at).iso),
    ui.text(order.name),
    ui.text(money.words(order.charged, order)),
    is_open and ui.button({ label = gm.t("resume"), screen = "shop.checkout", args = { order = order.id } })
      or ui.badge(gm.t("state." .. order.state), { color = STATE_COLORS[order.state], tooltip = order.id }),
  })
end

local menu = gm.shop.provider()
  and { label = gm.t(IS_TEST and "test.title" or "title"), icon = "gift", key = "p", color = "#f27db4", order = 110 }

gm.screen("shop", { menu = menu or false }, function(player)
  local cards = { columns = 3 }
  local orders = { columns = { gm.t("day"), gm.t("product"), gm.t("price.title"), "" }, empty = gm.t("no_orders") }
  for i, offer in ipairs(player:offers()) do
    cards[i] = ui.item({
      key = offer.id,
      item = offer.item,
      label = offer.name,
      count = offer.count > 1 and offer.count or nil,
      caption = offer.refusal and gm.t(offer.refusal) or price_of(offer),
      screen = "shop.product",
      args = { product = offer.id },
    })
  end
  for i, order in ipairs(player:orders()) do
    orders[i] = order_row(order)
  end
  return window(gm.t("title"), {
    ui.tabs({
      ui.tab({
        label = gm.t("on_sale"),
        cards[1] and ui.grid(cards) or ui.text(gm.t("closed"), { style = "muted" }),
        effects.promise(),
      }),
      ui.tab({ label = gm.t("purchases"), ui.table(orders) }),
    }),
  })
end)

---Stripe may take a while to open a checkout, and the player may have left one open.
---@param player Player
---@param offer Offer
---@return Widget?
local function checkout_under_way(player, offer)
  for _, order in ipairs(player:orders()) do
    if order.product == offer.id and order.state == "opening" then
      return ui.text(gm.t("outcome.opening"), { style = "strong" })
    elseif order.product == offer.id and order.state == "open" then
      return ui.button({
        label = gm.t("go_to_checkout"),
        style = "plain",
        screen = "shop.checkout",
        args = { order = order.id },
      })
    end
  end
end

gm.screen("shop.product", { args = { product = gm.id() } }, function(player, args)
  for _, offer in ipairs(player:offers()) do
    if offer.id == args.product then
      return window(offer.name, {
        effects.of(offer),
        effects.promise(),
        ui.row({
          align = "end",
          not offer.refusal and checkout_under_way(player, offer),
          offer.refusal and ui.badge(gm.t(offer.refusal), { icon = "check" }) or ui.button({
            label = gm.t("buy", { price = price_of(offer) }),
            command = "shop.buy",
            args = { product = offer.id, price = offer.price },
            screen = "shop.checkout",
          }),
        }),
      })
    end
  end
  return window(gm.t("title"), { ui.text(gm.t("not_offered"), { style = "muted" }) })
end)

---Asking again for a product reopens its checkout, so the one in hand need not be the newest.
local in_hand = gm.store("in_hand") -- a player's id → an order's

gm.on("shop.checkout_asked", function(event)
  in_hand:set(event.player.id, event.order)
end)

gm.on("player.deleted", function(event)
  in_hand:set(event.player.id, nil)
end)

---@param order Order
---@return Widget
local function next_step(order)
  if order.state ~= "open" then
    return ui.text(gm.t("outcome." .. order.state), { style = order.state == "paid" and "good" or "strong" })
  elseif order.url then
    return ui.column({
      ui.text(gm.t("leaving"), { style = "muted" }),
      ui.link({ label = gm.t("pay"), icon = "lock", url = order.url }),
    })
  end
  return ui.button({ label = gm.t("test.pay"), command = "shop.test_pay", args = { order = order.id } })
end

gm.screen("shop.checkout", { menu = false, args = { order = gm.id({ optional = true }) } }, function(player, args)
  local id = args.order or in_hand:get(player.id)
  for _, order in ipairs(player:orders()) do
    if order.id == id then
      local offer, price = player:offers()[1], money.words(order.charged, order)
      local awaits_tax = order.state == "open" and offer and offer.plus_tax
      return window(gm.t(order.provider == "test" and "test.checkout" or "checkout"), {
        ui.list({
          ui.item({
            item = order.item,
            label = order.name,
            caption = awaits_tax and gm.t("price.plus_tax", { price = price }) or price,
          }),
        }),
        next_step(order),
      })
    end
  end
  return window(gm.t("checkout"), { ui.text(gm.t("no_orders"), { style = "muted" }) })
end)
