-- Selling, in three steps: which golem, at what price, and what that would bring.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local widgets = require("widgets")

local PAGE_SIZE = 12
local FREE = { wallet = true, mounted = true, carrying = true }

golems.add_action({ label = gm.t("sell.title"), icon = "shop", screen = "market.price" })

---@param content Widget
---@return Widget
local function window(content)
  return widgets.window(gm.t("title"), "market.sell", content)
end

gm.screen(
  "market.sell",
  { menu = false, args = { page = gm.integer(1, 1000, { default = 1 }) } },
  function(player, args)
    local free = {}
    for _, golem in ipairs(player:golems()) do
      free[#free + 1] = FREE[golem.place] and not golem.inert and golem or nil
    end
    table.sort(free, function(a, b)
      return a.power > b.power or (a.power == b.power and a.uid < b.uid)
    end)
    local last = math.max(1, math.ceil(#free / PAGE_SIZE))
    local page, cards = math.min(args.page, last), {}
    for i = (page - 1) * PAGE_SIZE + 1, math.min(page * PAGE_SIZE, #free) do
      local golem = free[i]
      cards[#cards + 1] = golems.card(golem, {
        key = golem.uid,
        screen = "market.price",
        args = { golem = golem.uid },
        children = { golem.place == "mounted" and ui.badge(gm.t("sell.mounted")) or nil },
      })
    end
    return window(ui.list({
      empty = gm.t("sell.none"),
      next = page < last and { page = page + 1 } or nil,
      previous = page > 1 and { page = page - 1 } or nil,
      #cards > 0 and ui.grid(cards),
    }))
  end
)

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
          args = offer,
          screen = "market.listings",
          disabled = not gm.market.status().open,
        }),
        ui.button({ label = gm.t("sell.change"), style = "plain", screen = "market.price", args = offer }),
      }),
    })
  end)
)
