-- What other mods have added to the report. A part that fails is left out, and the others go on.
local gm = require("gristmill")
local parts = {}

---@class Absence
---@field from number # When the player was last in a room.
---@field to number # When they came back.
---@field before? any # What this part's `snapshot` gave at `from`. Missing if the mod is newer than that.
---@field after? any # What it gave at `to`.

---@class WelcomeTask
---@field text Words # What is wrong or waiting, and what to do about it.
---@field trouble? boolean # Something is being lost, so it goes first, in red.
---@field button? Widget

---@class WelcomeSection
---@field title? Words
---@field todo? WelcomeTask[]
---@field body? Widget

---@class WelcomePart
---@field order? integer # Lower comes first.
---@field snapshot? fun(player: Player): any
---@field report fun(player: Player, absence: Absence): WelcomeSection?

---@class StoredAbsence
---@field from number
---@field to number
---@field before table<string, any> # By part.
---@field after table<string, any>

local FIELDS = gm.record({
  order = gm.integer(nil, nil, { default = 1000 }),
  snapshot = gm.callback({ optional = true }),
  report = gm.callback(),
})

---@type { id: string, order: integer, part: WelcomePart }[]
local added = {}

---@param id string
---@param part WelcomePart
function parts.add(id, part)
  local problem = gm.id():problem(id, "id") or FIELDS:problem(part, "part")
  for _, other in ipairs(added) do
    if other.id == id then
      problem = ('the report has a part "%s" already'):format(id)
    end
  end
  if problem then
    error(problem, 0)
  end
  local entry, place = { id = id, order = part.order or 1000, part = part }, #added + 1
  while place > 1 and added[place - 1].order > entry.order do
    place = place - 1
  end
  table.insert(added, place, entry)
end

---@param id string
---@param run function
---@param ... any
---@return boolean ok
---@return any result
local function attempt(id, run, ...)
  local ok, result = pcall(run, ...)
  if not ok then
    gm.log.error(('the part "%s" of the report failed: %s'):format(id, result.message or result))
  end
  return ok, ok and result or nil
end

---@param player Player
---@return table<string, any>
function parts.snapshots(player)
  local taken = {}
  for _, entry in ipairs(added) do
    if entry.part.snapshot then
      taken[entry.id] = select(2, attempt(entry.id, entry.part.snapshot, player))
    end
  end
  return taken
end

---Those that have something to say, in order.
---@param player Player
---@param stored StoredAbsence
---@return WelcomeSection[]
function parts.sections(player, stored)
  local sections = {}
  for _, entry in ipairs(added) do
    local absence =
      { from = stored.from, to = stored.to, before = stored.before[entry.id], after = stored.after[entry.id] }
    local ok, section = attempt(entry.id, entry.part.report, player, absence)
    if not ok then
      section = { body = gm.ui.text(gm.t("failed", { part = entry.id }), { style = "muted" }) }
    end
    if section and (section.body or section.todo and section.todo[1]) then
      sections[#sections + 1] = section
    end
  end
  return sections
end

return parts
