-- Selling, in three steps: which golem, at what price, and what that would bring.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local widgets = require("widgets")

local FREE = { wallet = true, mounted = true, carrying = true }

golems.add_action({ label = gm.t("sell.title"), icon = "shop", screen = "market.price" })

---@param content Widget
---@return Widget
local function window(content)
  return widgets.window(gm.t("title"), "market.sell", content)
end

gm.screen("market.sell", { menu = false, args = golems.picker_args() }, function(player, args)
  local cards = golems.picker(player, {
    screen = "market.sell",
    args = args,
    empty = gm.t("sell.none"),
    places = FREE,
    pick = { screen = "market.price" },
  })
  return window(cards)
end)

---Draws `step` for a golem that the player can sell.
---@param step fun(golem: Golem, terms: SaleTerms): Widget
---@return fun(player: Player, args: table): Widget
local function for_sale(step)
  return function(player, args)
    local golem, terms = gm.golem(args.golem), gm.market.terms(args.golem, args.price)
    if not (golem and terms and golem.owner == player.id and FREE[golem.place]) then
      return window(widgets.note(gm.t("sell.gone")))
    end
    gm.redraw_at(terms.listable_at)
    return window(ui.column({
      ui.text(golems.name(golem), { style = "heading" }),
      golems.portrait(golem, player:keeper().yield),
      golem.favourite and ui.badge(gm.t("sell.favourite"), { icon = "star", color = "#f2b233" }),
      terms.listable_at > gm.now() and ui.countdown({ label = gm.t("sell.cooldown"), to = terms.listable_at })
        or step(golem, terms),
    }))
  end
end

gm.screen(
  "market.price",
  { args = { golem = gm.id(), price = gm.integer(1, nil, { optional = true }) } },
  for_sale(function(golem, terms)
    return ui.column({
      ui.form({
        screen = "market.offer",
        args = { golem = golem.uid },
        submit = gm.t("sell.continue"),
        ui.number({ name = "price", label = gm.t("history.price"), value = terms.price, min = 1, required = true }),
        widgets.note(gm.t("sell.suggested", { price = widgets.cash(terms.suggested) })),
      }),
      ui.divider({ label = gm.t("guide.title") }),
      widgets.guide(golem),
    })
  end)
)

gm.screen(
  "market.offer",
  { args = { golem = gm.id(), price = gm.integer(1) } },
  for_sale(function(golem, terms)
    local offer = { golem = golem.uid, price = terms.price }
    local change = ui.button({ label = gm.t("sell.change"), style = "plain", screen = "market.price", args = offer })
    if terms.too_low then
      local prices = { price = widgets.cash(terms.price), suggested = widgets.cash(terms.suggested) }
      return ui.column({ ui.text(gm.t("sell.too_low", prices), { style = "bad" }), ui.row({ change }) })
    end
    return ui.column({
      ui.grid({
        columns = 3,
        widgets.sum(gm.t("history.price"), terms.price),
        widgets.sum(gm.t("sell.fee"), terms.fee),
        widgets.sum(gm.t("sell.payout"), terms.payout),
      }),
      golem.place == "mounted" and widgets.note(gm.t("sell.unmounts")),
      ui.row({
        ui.button({
          label = gm.t("sell.list"),
          icon = "check",
          command = "market.list",
          args = { golem = golem.uid, price = terms.price, fee = terms.fee },
          screen = "market.listings",
          disabled = not gm.market.status().open,
          confirm = golem.favourite and gm.t("sell.sure_favourite", { what = golems.name(golem) }) or nil,
          done = gm.t("sell.listed", { what = golems.name(golem), price = widgets.cash(terms.price) }),
        }),
        change,
      }),
    })
  end)
)
