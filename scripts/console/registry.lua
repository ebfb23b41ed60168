-- The console's pages and the sections of a player's profile: its own, and those that other mods add.
local gm = require("gristmill")
local ui = gm.ui
local registry = {}

---@class ConsoleArgs # The arguments of the screen `admin`, which every page shares.
---@field page string
---@field player? string # A player's id.
---@field search? string
---@field filter? string
---@field before? integer
---@field after? string
---@field item_page integer
---@field golem_page integer

---@class ConsolePart
---@field id string
---@field label Words
---@field role? string # By default `admin`.

---@class ConsolePage: ConsolePart
---@field draw fun(viewer: Player, args: ConsoleArgs): Widget
---@field alert? fun(): Words? # What needs an admin's attention, shown above every page.

---@class ConsoleSection: ConsolePart
---@field draw fun(viewer: Player, player: Player, args: ConsoleArgs): Widget? # `nil` leaves the section out.

---@type ConsolePage[]
registry.pages = {}
---@type ConsoleSection[]
registry.sections = {}

local ROLE = gm.id({ optional = true })
local PAGE = gm.record({
  id = gm.id(),
  label = gm.words(),
  role = ROLE,
  draw = gm.callback(),
  alert = gm.callback({ optional = true }),
})
local SECTION = gm.record({ id = gm.id(), label = gm.words(), role = ROLE, draw = gm.callback() })

---@param list ConsolePart[]
---@param shape Type
---@param kind string
---@param part ConsolePart
local function add(list, shape, kind, part)
  local problem = shape:problem(part, kind)
  if problem then
    error(problem, 0)
  end
  for _, other in ipairs(list) do
    if other.id == part.id then
      error(('the console already has a %s "%s"'):format(kind, part.id), 0)
    end
  end
  list[#list + 1] = part
end

---@param page ConsolePage
function registry.add_page(page)
  add(registry.pages, PAGE, "page", page)
end

---@param section ConsoleSection
function registry.add_section(section)
  add(registry.sections, SECTION, "section", section)
end

---@generic T: ConsolePart
---@param parts T[]
---@param viewer Player
---@return T[]
function registry.allowed(parts, viewer)
  local allowed = {}
  for _, part in ipairs(parts) do
    if viewer:has_role(part.role or "admin") then
      allowed[#allowed + 1] = part
    end
  end
  return allowed
end

---The console is where an admin looks when a mod is broken, so a part that fails shows why and the rest stays usable.
---@param draw fun(...): Widget?
---@param ... any
---@return Widget?
function registry.guarded(draw, ...)
  local worked, result = pcall(draw, ...)
  if worked then
    return result
  end
  ---@cast result any
  local why = type(result) == "table" and result.message
    or tostring(result):gsub("^scripts/console/registry.lua:%d+: ", "")
  return ui.text(gm.t("failed", { why = why }), { style = "bad" })
end

return registry
