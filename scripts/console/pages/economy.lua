-- Faucets against sinks.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local PERIODS = { day = 14, hour = 48 }
local COLORS = { faucets = "#2f9e63", sinks = "#e5484d" }
local MOST_EXACT = 2 ^ 53 - 1

---@class FlowTotal
---@field name string
---@field amount number

---@param periods table[]
---@param side "faucets"|"sinks"
---@return ChartSeries series
---@return FlowTotal[] totals # Largest first.
local function tally(periods, side)
  local points, by_name, totals = {}, {}, {}
  for i, period in ipairs(periods) do
    local sum = 0
    for name, amount in pairs(period[side]) do
      sum, by_name[name] = sum + amount, (by_name[name] or 0) + amount
    end
    points[i] = { period.from_ms / 1000, math.min(sum, MOST_EXACT) }
  end
  for name, amount in pairs(by_name) do
    totals[#totals + 1] = { name = name, amount = math.min(amount, MOST_EXACT) }
  end
  table.sort(totals, function(a, b)
    return a.amount > b.amount or a.amount == b.amount and a.name < b.name
  end)
  return { label = gm.t("economy." .. side), color = COLORS[side], points = points }, totals
end

---@param _ Player
---@param args table
---@return Widget
return function(_, args)
  local periods = gm.query("economy.flows", { asset = args.asset, by = args.by, count = PERIODS[args.by] }).periods
  local series, tables = {}, { columns = 2 }
  for i, side in ipairs({ "faucets", "sinks" }) do
    local totals
    series[i], totals = tally(periods, side)
    tables[i] = pieces.table("economy", { side, "amount" }, totals, function(total)
      return { total.name, pieces.amount(total.amount) }
    end)
  end
  return ui.column({
    ui.row({
      pieces.link(gm.t("economy.days"), { page = "economy", asset = args.asset, by = "day" }, args.by == "day"),
      pieces.link(gm.t("economy.hours"), { page = "economy", asset = args.asset, by = "hour" }, args.by == "hour"),
    }),
    ui.form({
      screen = "admin",
      args = { page = "economy", by = args.by },
      ui.select({
        name = "asset",
        label = gm.t("economy.asset"),
        options = pieces.item_options(true),
        value = args.asset,
      }),
    }),
    ui.chart({ series = series, x_is_time = true, y_label = gm.item_name(args.asset) }),
    ui.grid(tables),
  })
end
