local link = require("gristmill.testing.link")

---An open screen.
---@class testing.Screen
---@field view? table # The tree of widgets, as the client has it.
---@field error? testing.Refusal # In its place, if it could not be drawn.
---@field args table # Those that it was last opened with.
---@field private name string
---@field opener? testing.Screen # The screen that led to it.
---@field private player testing.Player
local Screen = {}
Screen.__index = Screen

local READABLE = { "title", "label", "text", "count", "caption", "submit" }
local STEPS = { next = 1, previous = -1 }

---@param source table?
---@return table
local function copy(source)
  local result = {}
  for name, value in pairs(source or {}) do
    result[name] = value
  end
  return result
end

---@param widget table?
---@param into? table[]
---@return table[]
local function flatten(widget, into)
  into = into or {}
  into[#into + 1] = widget
  for _, child in ipairs(widget and widget.children or {}) do
    flatten(child, into)
  end
  return into
end

---@param player testing.Player
---@param name string
---@return testing.Screen
function Screen.new(player, name)
  return setmetatable({ player = player, name = name, args = {} }, Screen)
end

---All that it says, on every tab and page, with a line for each text.
---@return string
function Screen:text()
  local lines, items = { self.error and self.error.message }, self.player:call("catalog.show").items
  for _, widget in ipairs(flatten(self.view)) do
    if widget.item and not widget.label then
      lines[#lines + 1] = items[widget.item] and items[widget.item].name or widget.item
    end
    for _, field in ipairs(READABLE) do
      lines[#lines + 1] = widget[field]
    end
    if widget.empty and #widget.children == 0 then
      lines[#lines + 1] = widget.empty
    end
  end
  return table.concat(lines, "\n")
end

---Each widget that has these fields, such as `{ type = "row" }`.
---@param fields table<string, string|number|boolean>
---@return table[]
function Screen:find_all(fields)
  local found = {}
  for _, widget in ipairs(flatten(self.view)) do
    local matches = true
    for name, value in pairs(fields) do
      matches = matches and widget[name] == value
    end
    found[#found + 1] = matches and widget or nil
  end
  return found
end

---The first of those, which must be there.
---@param fields table<string, string|number|boolean>
---@return table
function Screen:find(fields)
  local found = self:find_all(fields)[1]
  if not found then
    link.fail(("no widget has %s; the screen shows:\n%s"):format(link.encode(fields), self:text()))
  end
  return found
end

---@private
---@param widget table
---@param args? table
---@return any
function Screen:act(widget, args)
  if widget.disabled then
    link.fail("that is disabled")
  end
  local result = widget.command and self.player:call(widget.command, args)
  if widget.command and widget.done then
    self.player:receive("toast", { text = widget.done, style = "good" })
  end
  if not widget.screen then
    return result
  end
  local given = args
  if widget.command then
    given = widget.screen_args
  elseif widget.screen == self.name then
    given = args or {}
  end
  return self:go(widget.screen, given)
end

---Goes on to a screen, or back to one that led here. Given no arguments, that one keeps those that it had.
---@private
---@param name string
---@param args? table
---@return testing.Screen
function Screen:go(name, args)
  ---@type testing.Screen?
  local earlier = self
  while earlier and earlier.name ~= name do
    earlier = earlier.opener
  end
  ---@type testing.Screen?
  local opener = self
  if earlier then
    opener, args = earlier.opener, args or earlier.args
  end
  local screen = self.player:open(name, args)
  screen.opener = opener
  return screen
end

---Presses a button, and says yes if it asks. Gives the screen that it opens, or else its command's result.
---@param which string|table # Its label, or fields as for `find`.
---@return any
function Screen:press(which)
  local widget = self:find(type(which) == "table" and which or { type = "button", label = which })
  return self:act(widget, widget.args)
end

---Turns a list that the server draws a page at a time.
---@param way "next"|"previous"|integer # Or a page's number.
function Screen:turn(way)
  for _, list in ipairs(self:find_all({ type = "list" })) do
    local args, page = list[way], STEPS[way] and (list.page or 1) + STEPS[way] or way
    if list.pages and page >= 1 and page <= list.pages then
      args = copy(self.args)
      args.page = page
    end
    if args then
      self:go(self.name, args)
      return
    end
  end
  link.fail(("no list has a %s page"):format(way))
end

---@param form table
---@param values? table
---@param applied table # What a field shows if it has no `value`.
---@return table
local function filled(form, values, applied)
  local args, fields = copy(form.args), {}
  for _, field in ipairs(flatten(form)) do
    if field.name then
      local shown = field.value
      if shown == nil then
        shown = applied[field.name]
      end
      if shown == nil and field.type == "checkbox" then
        shown = false
      elseif shown == nil and field.type == "select" then
        shown = field.options[1] and field.options[1].value
      end
      fields[field.name], args[field.name] = true, shown
    end
  end
  for name, value in pairs(values or {}) do
    if not fields[name] then
      link.fail(("this form has no field %q"):format(name))
    end
    args[name] = value
  end
  return args
end

---Fills in a form and sends it. Fields that are not given keep what they show.
---@param label string # Of its button.
---@param values? table
---@return any
function Screen:submit(label, values)
  local form = self:find({ type = "form", submit = label })
  local is_filter = form.screen == self.name and not form.command
  return self:act(form, filled(form, values, is_filter and self.args or {}))
end

---Changes fields of the first form that leads to this same screen. The others keep what they show.
---@param values table
---@return testing.Screen
function Screen:filter(values)
  for _, form in ipairs(self:find_all({ type = "form", screen = self.name })) do
    if not form.command then
      return self:go(self.name, filled(form, values, self.args))
    end
  end
  link.fail("this screen has no filter")
  return self
end

return Screen
