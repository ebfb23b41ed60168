local gm = require("gristmill")
local ui = gm.ui
local pieces = {}

local REFRESH_SECONDS = 5
pieces.RED = "#e5484d"
pieces.MOST_OPTIONS = 500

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

---In its largest unit, rounded down.
---@param ms number
---@return Text
function pieces.span(ms)
  local seconds = math.floor(ms / 1000)
  if seconds < 120 then
    return gm.t("span.seconds", { count = seconds })
  elseif seconds < 2 * 3600 then
    return gm.t("span.minutes", { count = math.floor(seconds / 60) })
  elseif seconds < 2 * 86400 then
    return gm.t("span.hours", { count = math.floor(seconds / 3600) })
  end
  return gm.t("span.days", { count = math.floor(seconds / 86400) })
end

---@param time_ms integer
---@return Text
function pieces.since(time_ms)
  return pieces.span(math.max(gm.now() * 1000 - time_ms, 0))
end

---@param time_ms integer
---@return Widget
function pieces.moment(time_ms)
  local date = gm.date(time_ms / 1000)
  local ago = gm.t("ago", { span = pieces.since(time_ms) })
  return ui.text(("%s %02d:%02d"):format(date.iso, date.hour, date.minute), { tooltip = ago })
end

---Every item by name, cash first.
---@param with_unique? boolean
---@return SelectOption[]
function pieces.item_options(with_unique)
  local options = {}
  for _, item in ipairs(gm.items()) do
    if (with_unique or not item.unique) and #options < pieces.MOST_OPTIONS then
      options[#options + 1] = { value = item.id, label = item.name }
    end
  end
  return options
end

---What the arguments of a `grant` or a `take` stand for.
---@param args table
---@return Text[]
function pieces.things_in(args)
  local things = {}
  if args.item then
    local key = (args.level or 0) > 0 and "things.levelled" or "things.counted"
    things[1] = gm.t(key, { count = args.count or 1, level = args.level, what = gm.item_name(args.item) })
  end
  things[#things + 1] = args.cash and gm.t("things.counted", { count = args.cash, what = gm.item_name("cash") })
  things[#things + 1] = args.golem and gm.t("things.golem", { count = args.count or 1 })
  return things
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
