-- Trading with caravans: their prices, their schedule, and the orders that are filled while nobody is there.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")

local LOTS = { 1, 5, 20, 100 }
-- A caravan that pays this many times the usual price is pointed out.
local GOOD_PRICE = 1.1

---@param market ColonyMarket
---@return Widget
local function caravan(market)
  local figure = { look = "caravan." .. market.kind }
  return ui.column({
    ui.list({ ui.item({ figure = figure, label = market.name, caption = market.about }) }),
    ui.row({
      align = "between",
      ui.countdown({
        label = gm.t(market.here and "market.leaves_in" or "market.arrives_in"),
        to = market.here and market.leaves_at or market.arrives_at or gm.now(),
      }),
      ui.badge(gm.t("market.gold", { gold = market.gold }), { icon = "coins", color = "#e0a62c" }),
    }),
  })
end

---@param colony Colony
---@param market ColonyMarket
---@param good MarketGood
---@param way "sell"|"buy"
---@param wanted integer # Lots.
---@return Widget
local function deal(colony, market, good, way, wanted)
  local lots = way == "sell" and math.max(1, math.min(wanted, math.floor(good.stock / market.lot))) or wanted
  local gold = good[way] and colony:quote(good.id, way == "sell" and -lots or lots)
  if not gold then
    return ui.text("–", { style = "muted" })
  end
  gold = math.abs(gold)
  local values = { count = lots * market.lot, gold = gold, what = gm.item_name(good.id) }
  local is_short = way == "sell" and good.stock < values.count or way == "buy" and market.gold < gold
  return ui.row({
    ui.button({
      label = gm.t("market." .. way, values),
      style = "plain",
      disabled = not market.here or is_short,
      command = "colony.trade",
      args = { resource = good.id, [way] = lots, gold = gold },
      done = gm.t(way == "sell" and "market.sold" or "market.bought", values),
    }),
    way == "sell"
      and good.sell > good.usual * GOOD_PRICE
      and ui.badge(gm.t("market.good_price"), { color = parts.GOOD }),
  })
end

---@param colony Colony
---@param market ColonyMarket
---@param lots integer
---@return Widget
local function prices(colony, market, lots)
  local rows, sizes = { columns = { "", gm.t("market.they_buy"), gm.t("market.they_sell") } }, {}
  for _, good in ipairs(market.goods) do
    rows[#rows + 1] = (good.sell or good.buy)
        and ui.row({
          key = good.id,
          ui.item({ item = good.id, count = good.stock }),
          deal(colony, market, good, "sell", lots),
          deal(colony, market, good, "buy", lots),
        })
      or nil
  end
  for i, count in ipairs(LOTS) do
    sizes[i] = { value = count, label = gm.t("number", { count = count * market.lot }) }
  end
  return ui.tab({
    label = gm.t("market.prices"),
    icon = "coins",
    ui.form({
      screen = "colony.market",
      ui.select({ name = "lots", label = gm.t("market.at_a_time"), options = sizes, value = lots }),
    }),
    ui.table(rows),
    ui.text(gm.t("market.prices_about"), { style = "muted" }),
  })
end

---@param good MarketGood
---@return Text
local function order_words(good)
  local key = good.sell_above and (good.buy_below and "both" or "sell") or good.buy_below and "buy" or "none"
  return gm.t("market.order." .. key, { above = good.sell_above, below = good.buy_below })
end

---@param market ColonyMarket
---@return Widget
local function orders(market)
  local cards = { columns = 4 }
  for _, good in ipairs(market.goods) do
    cards[#cards + 1] = (good.can_sell or good.can_buy)
        and ui.item({
          key = good.id,
          item = good.id,
          count = good.stock,
          caption = order_words(good),
          selected = (good.sell_above or good.buy_below) ~= nil,
          screen = "colony.market_order",
          args = { resource = good.id },
        })
      or nil
  end
  return ui.tab({
    label = gm.t("market.orders"),
    icon = "scroll",
    ui.text(gm.t("market.orders_about"), { style = "muted" }),
    ui.grid(cards),
  })
end

---@param market ColonyMarket
---@return Widget
local function schedule(market)
  local rows = {}
  for i, visit in ipairs(market.schedule) do
    rows[i] = ui.row({
      align = "between",
      ui.item({ figure = { look = "caravan." .. visit.kind }, label = visit.name }),
      ui.countdown({ label = gm.t("market.arrives_in"), to = visit.arrives_at }),
    })
  end
  return ui.tab({ label = gm.t("market.schedule"), icon = "calendar", ui.list(rows) })
end

local ARGS = { lots = gm.integer(1, LOTS[#LOTS], { default = 1 }) }

parts.screen("colony.market", { menu = false, args = ARGS }, function(_, colony, args)
  local market = colony:market()
  local is_open = market.open and market.kind ~= nil
  return ui.panel({
    title = gm.t("market.title"),
    icon = "shop",
    is_open and caravan(market) or ui.text(gm.t("market.closed"), { style = "muted" }),
    is_open and ui.tabs({ prices(colony, market, args.lots), orders(market), schedule(market) }),
  })
end)

---@param market ColonyMarket
---@param good MarketGood
---@return Widget
local function order_form(market, good)
  local fields = { columns = 2 }
  local function add(name, is_offered)
    local field = { name = name, label = gm.t("market." .. name, market), value = good[name], min = 0 }
    fields[#fields + 1] = is_offered and ui.number(field) or nil
  end
  add("sell_above", good.can_sell)
  add("least_price", good.can_sell)
  add("buy_below", good.can_buy)
  add("most_price", good.can_buy)
  return ui.form({
    command = "colony.set_trade",
    args = { resource = good.id },
    screen = "colony.market",
    submit = gm.t("members.save"),
    done = gm.t("market.order_saved"),
    ui.grid(fields),
  })
end

parts.screen("colony.market_order", { args = { resource = gm.id() } }, function(_, colony, args)
  local market = colony:market()
  for _, good in ipairs(market.goods) do
    if good.id == args.resource then
      return ui.panel({
        title = gm.item_name(good.id),
        icon = "scroll",
        ui.text(gm.t("market.order_about", { stock = good.stock, lot = market.lot, usual = good.usual })),
        order_form(market, good),
        (good.sell_above or good.buy_below) and ui.button({
          label = gm.t("market.cancel_order"),
          style = "plain",
          command = "colony.set_trade",
          args = args,
          screen = "colony.market",
        }),
      })
    end
  end
  return ui.panel({ title = gm.t("market.title"), ui.text(gm.t("market.not_traded"), { style = "muted" }) })
end)
