-- Belts and depots: what each carries, and why one does not.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")

---@param belt Belt
---@return Widget
local function belt_row(belt)
  local state = belt.backed_up and "backed_up" or belt.goods == 0 and "empty" or "running"
  return ui.item({
    key = belt.id,
    item = belt.resource,
    label = gm.t("haulage.belt", { from = gm.building_name(belt.from), to = gm.building_name(belt.to) }),
    caption = gm.t("haulage." .. state, { count = belt.per_hour, what = gm.item_name(belt.resource) }),
    color = belt.backed_up and parts.BAD or nil,
  })
end

parts.screen("colony.haulage", { menu = false }, function(_, colony)
  local status, rows = colony:status(), { page_size = 8, empty = gm.t("haulage.none") }
  for _, building in ipairs(colony:buildings()) do
    rows[#rows + 1] = building.stock
      and ui.item({
        key = building.x .. " " .. building.y,
        figure = { look = "building." .. building.kind },
        label = gm.t("haulage.depot", { what = building.name, x = building.x, y = building.y }),
        caption = building.problem and parts.reason(building.problem) or gm.t("building.workers", building),
        color = building.problem and parts.BAD or nil,
        screen = "colony.building",
        args = { x = building.x, y = building.y },
      })
  end
  for _, belt in ipairs(colony:belts()) do
    rows[#rows + 1] = belt_row(belt)
  end
  return ui.panel({
    title = gm.t("haulage.title"),
    icon = "map",
    ui.text(gm.t("haulage.totals", { carted = status.carted, conveyed = status.conveyed }), { style = "muted" }),
    ui.list(rows),
  })
end)

parts.screen("colony.belt", { args = { belt = gm.id() } }, function(_, colony, args)
  for _, belt in ipairs(colony:belts()) do
    if belt.id == args.belt then
      return ui.panel({
        title = gm.building_name("conveyor"),
        icon = "map",
        ui.list({ belt_row(belt) }),
        ui.row({
          align = "between",
          ui.text(gm.t("haulage.length", belt), { style = "muted" }),
          ui.button({
            label = gm.t("building.demolish"),
            style = "danger",
            command = "colony.demolish",
            args = { x = belt.x, y = belt.y },
            confirm = gm.t("haulage.demolish_sure"),
          }),
        }),
      })
    end
  end
  return ui.panel({ title = gm.t("title"), ui.text(gm.t("building.gone"), { style = "muted" }) })
end)
