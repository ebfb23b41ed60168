-- Widgets that several screens show.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local widgets = {}

local SECTIONS = {
  { screen = "market", label = "browse.title", icon = "search" },
  { screen = "market.sell", label = "sell.title", icon = "coins" },
  { screen = "market.listings", label = "mine.title", icon = "scroll" },
}

---Every digit: a price is never rounded.
---@param amount integer
---@return Text
function widgets.cash(amount)
  return gm.t("cash", { amount = amount })
end

---@param text Words
---@return Widget
function widgets.note(text)
  return ui.text(text, { style = "muted" })
end

---@param label Words
---@param amount integer
---@return Widget
function widgets.sum(label, amount)
  return ui.column({ widgets.note(label), ui.text(widgets.cash(amount), { style = "strong" }) })
end

---A player's name, with their server where there is more than one.
---@param name string
---@param server string
---@return Words
function widgets.trader(name, server)
  return server == gm.market.status().server and name or gm.t("trader", { name = name, server = server })
end

---@param listing Listing
---@return Widget
function widgets.card(listing)
  return golems.card(listing.golem, {
    key = listing.id,
    screen = "market.listing",
    args = { listing = listing.id },
    children = {
      ui.badge(gm.t("amount", { amount = listing.price }), { icon = "coins" }),
      golems.is_resting(listing.golem) and ui.icon("clock", { tooltip = gm.t("listing.resting") }) or nil,
    },
  })
end

---@param golem Golem
---@return Widget
function widgets.guide(golem)
  local guide = gm.market.guide(golem.species, golem.rarity)
  if not guide then
    return widgets.note(gm.t("guide.none"))
  end
  local points = {}
  for i, price in ipairs(guide.prices) do
    points[i] = { i, price }
  end
  return ui.column({
    ui.grid({
      columns = 3,
      widgets.sum(gm.t("guide.low"), guide.low),
      widgets.sum(gm.t("guide.median"), guide.median),
      widgets.sum(gm.t("guide.high"), guide.high),
    }),
    ui.chart({ series = { { points = points, color = golem.figure.accent } }, x_label = gm.t("guide.sales") }),
  })
end

---The window around each of the market's screens.
---@param title Words
---@param current string # The screen of the section that it is in.
---@param content Widget
---@return Widget
function widgets.window(title, current, content)
  local sections = {}
  for i, section in ipairs(SECTIONS) do
    sections[i] = ui.button({
      label = gm.t(section.label),
      icon = section.icon,
      style = section.screen == current and "primary" or "plain",
      screen = section.screen,
    })
  end
  return ui.panel({
    title = title,
    icon = "shop",
    ui.row(sections),
    not gm.market.status().open and ui.text(gm.t("closed"), { style = "bad", key = "closed" }),
    ui.column({ key = "content", content }),
  })
end

return widgets
