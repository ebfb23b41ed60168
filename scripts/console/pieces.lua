local gm = require("gristmill")
local ui = gm.ui
local pieces = {}

local REFRESH_SECONDS = 5

---For what changes without anything being written.
function pieces.keep_fresh()
  gm.redraw_at(gm.now() + REFRESH_SECONDS)
end

---Opens the console with other arguments.
---@param label Words
---@param args table
---@param chosen? boolean
---@return Widget
function pieces.link(label, args, chosen)
  return ui.button({
    label = label,

    style = chosen and "primary" or "plain",
    screen = "admin",
    args = args,
  })
end

---With its thousands marked.
---@param amount number
---@return Text
function pieces.amount(amount)
  return gm.t("amount", { amount = amount })
end

---@param bytes integer
---@return string
function pieces.size(bytes)
  return bytes < 2 ^ 20 and ("%.0f KiB"):format(bytes / 2 ^ 10) or ("%.1f MiB"):format(bytes / 2 ^ 20)
end

---@param time_ms integer
---@return Text
function pieces.ago(time_ms)
  local minutes = math.floor(math.max(gm.now() - time_ms / 1000, 0) / 60)
  if minutes < 120 then
    return gm.t("ago.minutes", { count = minutes })
  end
  local hours = math.floor(minutes / 60)
  return hours < 48 and gm.t("ago.hours", { count = hours }) or gm.t("ago.days", { count = math.floor(hours / 24) })
end

---Its headings are the locale's `PREFIX.NAME`. A cell that is no widget is shown as text.
---@generic T
---@param prefix string
---@param names string[]
---@param list T[]
---@param cells_of fun(each: T): any[]
---@return Widget
function pieces.table(prefix, names, list, cells_of)
  local fields = { columns = {}, empty = gm.t("nothing") }
  for i, name in ipairs(names) do
    fields.columns[i] = gm.t(prefix .. "." .. name)
  end
  for i, each in ipairs(list) do
    local cells = cells_of(each)
    for column, cell in ipairs(cells) do
      cells[column] = type(cell) == "table" and cell.type and cell or ui.text(cell)
    end
    fields[i] = ui.row(cells)
  end
  return ui.table(fields)
end

return pieces
