// A mod that uses every widget.
import { mod } from "../support/server.mjs";

export const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

/** `banner` is Lua for a widget to go above everything else in the window. */
export function bazaar(banner = "false") {
  return mod(
    "bazaar",
    `
local ui = gm.ui
local state = gm.store("state")

gm.item("bazaar.purse", { name = "Purse", icon = "coins" })

local function bells()
  return state:get("bells") or 0
end

gm.command("bazaar.ring", {}, function(player)
  state:set("bells", bells() + 1)
  player:toast("Ding!")
end)

gm.command("bazaar.order", {
  stall = gm.text(20),
  note = gm.text(60),
  count = gm.integer(1, 99),
  size = gm.integer(1, 3),
  wrapped = gm.boolean(),
}, function(player, args)
  player:spend("cash", args.count)
  state:set("order", table.concat({ args.stall, args.note, args.count, args.size, tostring(args.wrapped) }, "|"))
end)

local function goods()
  return ui.tab({
    label = "Goods",
    icon = "shop",
    ui.row({
      align = "between",
      ui.column({ ui.text("Bells rung", { style = "muted" }), ui.text(tostring(bells()), { style = "figure" }) }),
      ui.badge("Open today", { icon = "sun", color = "#3fa85a", tooltip = "Until dusk" }),
      ui.icon("crown", { color = "#e0a020" }),
      ui.countdown({ label = "Closes in", to = 4102444800 }),
    }),
    ui.grid({
      columns = 4,
      ui.item({ item = "wood", count = 1200, caption = "Dry oak", screen = "bazaar.ledger", args = { page = 2 } }),
      ui.item({ item = "stone", count = 3, selected = true, ui.badge("Rare", { color = "#9b6be0" }) }),
      ui.item({ item = "food", ui.progress({ value = 0.4, color = "#f0476c" }) }),
      ui.item({ item = "bazaar.purse", count = 50 }),
    }),
    ui.divider({ label = "Town crier" }),
    ui.text("${MARKUP}"),
    ui.row({
      ui.button({ label = "Ring", icon = "bell", command = "bazaar.ring" }),
      ui.button({ label = "Ring loudly", style = "danger", command = "bazaar.ring", confirm = "Wake the town?" }),
      ui.button({ label = "Haggle", style = "plain", command = "bazaar.ring", disabled = true, tooltip = "Not today" }),
    }),
  })
end

local function order()
  return ui.tab({
    label = "Order",
    icon = "scroll",
    ui.form({
      submit = "Place order",
      command = "bazaar.order",
      args = { stall = "north" },
      reset = true,
      bells() > 0 and ui.text("The bell has rung", { style = "good" }),
      ui.input({ name = "note", label = "Note", placeholder = "For the baker", max_length = 60 }),
      ui.row({
        ui.number({ name = "count", label = "Count", value = 1, min = 1, max = 99 }),
        ui.select({
          name = "size",
          label = "Size",
          options = { { value = 1, label = "Small" }, { value = 3, label = "Large" } },
        }),
        ui.checkbox({ name = "wrapped", label = "Gift wrap" }),
      }),
    }),
    ui.text("Last order: " .. (state:get("order") or "none")),
  })
end

local function stalls()
  local list = { page_size = 3 }
  for number = 1, 7 do
    list[number] = ui.row({ align = "between", ui.item({ item = "wood", label = "Stall " .. number }), ui.badge("Open") })
  end
  return ui.tab({ label = "Stalls", ui.list(list) })
end

local function prices()
  local day = 86400
  return ui.tab({
    label = "Prices",
    icon = "chart",
    ui.chart({
      x_is_time = true,
      y_label = "Cash",
      series = {
        { label = "Wood", points = { { 20000 * day, 4 }, { 20003 * day, 9 }, { 20005 * day, 7 }, { 20008 * day, 12 } } },
        { label = "Stone", points = { { 20000 * day, 11 }, { 20004 * day, 14 }, { 20008 * day, 6 } } },
      },
    }),
    ui.table({
      columns = { "Item", "Price" },
      ui.row({ ui.item({ item = "wood" }), ui.text("12", { style = "good" }) }),
      ui.row({ ui.item({ item = "stone" }), ui.text("6", { style = "bad" }) }),
    }),
    ui.panel({ title = "Harvest fair", icon = "wheat", ui.progress({ label = "Stalls let", value = 7, max = 10 }) }),
  })
end

gm.screen("bazaar", { menu = { label = "Bazaar", icon = "shop", key = "z" } }, function()
  return ui.panel({ title = "Bazaar", icon = "shop", ${banner}, ui.tabs({ goods(), order(), stalls(), prices() }) })
end)

gm.screen("bazaar.ledger", { menu = false, args = { page = gm.integer(1, 3, { default = 1 }) } }, function(_, args)
  return ui.panel({
    title = "Ledger",
    ui.list({
      previous = args.page > 1 and { page = args.page - 1 } or nil,
      next = args.page < 3 and { page = args.page + 1 } or nil,
      ui.text("Folio " .. args.page),
    }),
  })
end)

gm.screen("bazaar.bell", { hud = "right" }, function()
  return ui.panel({ title = "Belfry", icon = "bell", ui.text("Rung " .. bells() .. " times") })
end)
`,
  );
}
