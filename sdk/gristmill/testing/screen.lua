local link = require("gristmill.testing.link")

---An open screen.
---@class testing.Screen
---@field view? table # The tree of widgets, as the client has it.
---@field error? testing.Refusal # In its place, if it could not be drawn.
---@field private name string
---@field private player testing.Player
local Screen = {}
Screen.__index = Screen

local READABLE = { "title", "label", "text", "count", "caption", "submit" }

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
  return setmetatable({ player = player, name = name }, Screen)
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
  if widget.screen then
    return self.player:open(widget.screen, not widget.command and args or nil)
  end
  return result
end

---Presses a button, and says yes if it asks. Gives the screen that it opens, or else its command's result.
---@param which string|table # Its label, or fields as for `find`.
---@return any
function Screen:press(which)
  local widget = self:find(type(which) == "table" and which or { type = "button", label = which })
  return self:act(widget, widget.args)
end

---Follows a list's `next` or `previous`.
---@param way "next"|"previous"
function Screen:turn(way)
  for _, list in ipairs(self:find_all({ type = "list" })) do
    if list[way] then
      self.player:open(self.name, list[way])
      return
    end
  end
  link.fail(("no list has a %s page"):format(way))
end

---Fills in a form and sends it. Fields that are not given keep what they show.
---@param label string # Of its button.
---@param values? table
---@return any
function Screen:submit(label, values)
  local form, args, fields = self:find({ type = "form", submit = label }), {}, {}
  for name, value in pairs(form.args or {}) do
    args[name] = value
  end
  for _, field in ipairs(flatten(form)) do
    if field.name then
      fields[field.name], args[field.name] = true, field.value
      if field.value == nil and field.type == "checkbox" then
        args[field.name] = false
      elseif field.value == nil and field.type == "select" then
        args[field.name] = field.options[1] and field.options[1].value
      end
    end
  end
  for name, value in pairs(values or {}) do
    if not fields[name] then
      link.fail(("this form has no field %q"):format(name))
    end
    args[name] = value
  end
  return self:act(form, args)
end

return Screen
