-- The tabs about what the colony makes and keeps.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")
local production = {}

---Whether the stock alone would last a whole winter, or what is left of this one.
---@param status ColonyStatus
---@param lasts number?
---@return Widget?
local function food_outlook(status, lasts)
  if not lasts then
    return ui.text(gm.t("people.nobody"), { style = "muted" })
  end
  local needed = status.winter and status.season_ends_at - status.time or status.winter_length
  local values = { lasts = parts.span(lasts), needed = parts.span(needed) }
  return ui.progress({
    label = gm.t(lasts >= needed and "food.enough" or "food.short", values),
    value = math.min(lasts / math.max(needed, 1), 1),
    color = lasts >= needed and "#4fb45c" or "#e5533d",
  })
end

---@param colony Colony
---@return Widget
function production.rates(colony)
  local report = colony:production()
  local rows = { columns = { "", gm.t("rates.made"), gm.t("rates.used"), gm.t("rates.net") } }
  for i, row in ipairs(report.resources) do
    local net = row.made - row.used
    rows[i] = ui.row({
      ui.item({ item = row.id, count = row.stock }),
      ui.text(row.made),
      ui.text(row.used),
      ui.text(net > 0 and "+" .. net or net, { style = net > 0 and "good" or net < 0 and "bad" or "muted" }),
    })
  end
  return ui.tab({
    label = gm.t("rates.title"),
    icon = "chart",
    food_outlook(colony:status(), report.food_lasts),
    report.bottleneck and ui.text(
      gm.t("rates.bottleneck", { count = report.stuck, why = parts.reason(report.bottleneck, report.needs) }),
      { style = "bad" }
    ),
    ui.table(rows),
  })
end

---@param colony Colony
---@return Widget
function production.mill(colony)
  local status, orders = colony:status(), { columns = 5 }
  local upgrade = status.upgrade
  for i, row in ipairs(colony:production().resources) do
    orders[i] = ui.item({
      key = row.id,
      item = row.id,
      caption = gm.t(row.ordered and "mill.ordered" or "mill.kept"),
      selected = row.ordered,
      command = "colony.set_order",
      args = { resource = row.id, on = not row.ordered },
    })
  end
  return ui.column({
    ui.text(gm.t("mill.holds", status)),
    upgrade and ui.row({
      align = "between",
      parts.amounts(upgrade.cost),
      ui.button({
        label = gm.t(status.level < upgrade.level and "mill.locked" or "mill.upgrade", upgrade),
        disabled = status.level < upgrade.level,
        command = "colony.upgrade_mill",
      }),
    }),
    ui.divider({ label = gm.t("mill.orders") }),
    ui.text(gm.t("mill.orders_about"), { style = "muted" }),
    ui.grid(orders),
    ui.progress({ label = gm.t("mill.delivery"), value = status.order_progress, max = status.order_size }),
  })
end

return production
