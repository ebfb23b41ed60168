-- The tabs about what the colony makes and keeps.
local gm = require("gristmill")
local ui = gm.ui
local chains = require("chains")
local parts = require("parts")
local winter = require("winter")
local production = {}

---@param colony Colony
---@return Widget
function production.chains(colony)
  local report = colony:production()
  return ui.tab({
    key = "production",
    label = gm.t("rates.title"),
    icon = "wrench",
    winter.gauge(colony),
    report.bottleneck and ui.text(
      gm.t("rates.bottleneck", { count = report.stuck, why = parts.reason(report.bottleneck, report.needs) }),
      { style = "bad" }
    ),
    chains.view(colony),
  })
end

---@param colony Colony
---@return Widget
function production.rates(colony)
  local rows = { columns = { "", gm.t("rates.made"), gm.t("rates.used"), gm.t("rates.net") } }
  for i, row in ipairs(parts.known_resources(colony)) do
    local net = row.made - row.used
    rows[i] = ui.row({
      ui.item({ item = row.id, count = row.stock }),
      ui.text(row.made),
      ui.text(row.used),
      ui.text(net > 0 and "+" .. net or net, { style = net > 0 and "good" or net < 0 and "bad" or "muted" }),
    })
  end
  return ui.tab({ key = "rates", label = gm.t("rates.stock"), icon = "chart", ui.table(rows) })
end

---@param colony Colony
---@return Widget
function production.mill(colony)
  local status, orders = colony:status(), { columns = 5 }
  local upgrade = status.upgrade
  for _, row in ipairs(parts.known_resources(colony)) do
    orders[#orders + 1] = not row.coin
        and ui.item({
          key = row.id,
          item = row.id,
          caption = gm.t(row.ordered and "mill.ordered" or "mill.kept"),
          selected = row.ordered,
          command = "colony.set_order",
          args = { resource = row.id, on = not row.ordered },
        })
      or nil
  end
  return ui.column({
    ui.text(gm.t("mill.holds", { capacity = status.capacity })),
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

parts.screen("colony.mill", { menu = false }, function(_, colony)
  return ui.panel({ title = gm.building_name("mill"), icon = "box", production.mill(colony) })
end)

return production
