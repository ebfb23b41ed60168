-- One listing in full: the golem, what such golems go for, and what this one has gone for.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local widgets = require("widgets")

---@param player Player
---@param listing Listing
---@return Widget
local function action(player, listing)
  local this, closed = { listing = listing.id }, not gm.market.status().open
  if listing.golem.owner == player.id then
    return ui.button({
      label = gm.t("mine.cancel"),
      style = "danger",
      command = "market.cancel",
      args = this,
      screen = "market.listings",
      disabled = closed,
    })
  end
  local obstacle = listing.golem.inert and "listing.foreign"
    or player:keeper().room == 0 and "listing.no_room"
    or player:count("cash") < listing.price and "listing.too_dear"
  return ui.column({
    ui.button({
      label = gm.t("listing.buy"),
      icon = "coins",
      command = "market.buy",
      args = this,
      screen = "market",
      disabled = closed or obstacle ~= false,
      confirm = gm.t(
        golems.is_resting(listing.golem) and "listing.sure_resting" or "listing.sure",
        { what = golems.name(listing.golem), price = widgets.cash(listing.price) }
      ),
    }),
    obstacle and widgets.note(gm.t(obstacle)),
  })
end

---@param uid string
---@return Widget
local function history(uid)
  local rows = {
    columns = { gm.t("history.date"), gm.t("history.price"), gm.t("history.seller"), gm.t("history.buyer") },
    empty = gm.t("history.none"),
  }
  for i, sale in ipairs(gm.market.history(uid)) do
    rows[i] = ui.row({
      ui.text(gm.date(sale.sold_at).iso),
      ui.text(widgets.cash(sale.listing.price)),
      ui.text(widgets.trader(sale.listing.seller, sale.listing.server)),
      ui.text(widgets.trader(sale.buyer, sale.server)),
    })
  end
  return ui.table(rows)
end

gm.screen("market.listing", { args = { listing = gm.id() } }, function(player, args)
  local listing = gm.market.listing(args.listing)
  if not listing then
    return widgets.window(gm.t("title"), "market", widgets.note(gm.t(listing == nil and "loading" or "listing.gone")))
  end
  local golem = listing.golem
  return widgets.window(
    golems.name(golem),
    "market",
    ui.column({
      golems.portrait(golem, player:keeper().yield),
      golems.is_resting(golem) and ui.countdown({ label = gm.t("listing.rests_for"), to = golem.cooldown_until }),
      ui.row({
        align = "between",
        ui.column({
          ui.text(widgets.cash(listing.price), { style = "heading" }),
          widgets.note(gm.t("listing.seller", { who = widgets.trader(listing.seller, listing.server) })),
        }),
        ui.countdown({ label = gm.t("mine.expires"), to = listing.expires_at }),
        action(player, listing),
      }),
      ui.tabs({
        ui.tab({ label = gm.t("guide.title"), icon = "chart", widgets.guide(golem) }),
        ui.tab({ label = gm.t("history.title"), icon = "clock", history(golem.uid) }),
        ui.tab({ label = gm.t("listing.parents"), icon = "egg", golems.family_tree(listing.parents) }),
      }),
    })
  )
end)
