-- A scroll's curve as it is saved, beside that of the draft.
local gm = require("gristmill")
local ui = gm.ui

local KINDS = { "weapon", "magic", "armor", "full-armor", "jewel" }
local MILESTONES = { [4] = true, [5] = true, [7] = true, [10] = true, [16] = true }
local OLD_COLOR, NEW_COLOR = "#8d97a8", "#ee6a4f"

---@param curve CurvePoint[]
---@param label Text
---@param color string
---@return ChartSeries
local function line(curve, label, color)
  local points = {}
  for i, point in ipairs(curve) do
    points[i] = { point.level, point.chance }
  end
  return { label = label, color = color, points = points }
end

---@param number number?
---@return string
local function figure(number)
  if not number then
    return "–"
  end
  return (number < 100 and "%.1f" or number < 1e9 and "%.0f" or "%.2e"):format(number)
end

---@param old CurvePoint
---@param new CurvePoint
---@param field string
---@return Widget
local function cell(old, new, field)
  local before, after = figure(old[field]), figure(new[field])
  return before == after and ui.text(after) or ui.text(before .. " → " .. after, { style = "strong" })
end

---@param old CurvePoint[]
---@param new CurvePoint[]
---@return Widget
local function costs(old, new)
  local before = {}
  for _, point in ipairs(old) do
    before[point.level] = point
  end
  local rows = { columns = { gm.t("editor.to_reach"), gm.t("editor.scrolls"), gm.t("editor.items_lost") } }
  for i, point in ipairs(new) do
    if MILESTONES[point.level] or i == #new then
      local was = before[point.level] or {}
      rows[#rows + 1] =
        ui.row({ ui.text("+" .. point.level), cell(was, point, "scrolls"), cell(was, point, "items_lost") })
    end
  end
  return ui.table(rows)
end

---@param saved ScrollPreview
---@param drafted ScrollPreview
---@return Widget
return function(saved, drafted)
  local tabs = {}
  for _, kind in ipairs(KINDS) do
    local old, new = saved.curves[kind], drafted.curves[kind]
    if old then
      local series = { line(old, gm.t("editor.in_force"), OLD_COLOR) }
      series[2] = #drafted.changes > 0 and line(new, gm.t("editor.draft"), NEW_COLOR) or nil
      tabs[#tabs + 1] = ui.tab({
        key = kind,
        label = gm.t("kind." .. kind),
        ui.chart({ series = series, x_label = gm.t("editor.level"), y_label = gm.t("editor.chance") }),
        costs(old, new),
      })
    end
  end
  return ui.tabs(tabs)
end
