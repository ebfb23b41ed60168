-- Tells players what has become of their orders. They are often away, paying, so it is by letter if they are.
local gm = require("gristmill")

local SLOW_SECONDS = 10

---@param event event.shop.order_changed
---@return string?
local function news_of(event)
  if event.change ~= 0 then
    return event.change < 0 and "taken" or event.was == "paid" and "returned" or "delivered"
  end
  return event.order.state == "pending" and "pending"
    or event.order.state == "failed" and event.was ~= "opening" and "failed"
    or nil
end

gm.on("shop.order_changed", function(event)
  local news = news_of(event)
  local words = news and gm.t("news." .. news, { what = event.order.name })
  if words and event.player:is_online() and news ~= "taken" then
    event.player:toast(words, event.change > 0 and "good" or "info")
  elseif words then
    event.player:mail({ subject = words, body = gm.t("news.order", { id = event.order.id }) })
  end
end)

-- Whoever has waited this long for a checkout may have closed the shop.
gm.on("shop.order_changed", function(event)
  local order = event.order
  if event.was == "opening" and order.state == "open" and gm.now() - order.created_at >= SLOW_SECONDS then
    event.player:toast(gm.t("news.ready", { what = order.name }), "good")
  end
end)
