-- The types of quest that other mods add to the colony's own.
local gm = require("gristmill")
local quests = {}

---@class AddedQuest
---@field about string # Tells a model what it means, in English.
---@field task fun(amount: integer): Words # What players are to do.
---@field plea fun(amount: integer): Words # How a visitor from the built-in generator asks for it.
---@field amounts fun(colony: Colony): { least: integer, most: integer }? # Nothing, to offer none now.

local FIELDS = gm.record({ about = gm.text(), task = gm.callback(), plea = gm.callback(), amounts = gm.callback() })

---By id.
---@type table<string, AddedQuest>
quests.added = {}
---In the order of their adding, so that the same colony always gets the same visitor.
---@type string[]
quests.ids = {}

---For other mods, as they load.
---@param id string
---@param quest AddedQuest
function quests.add(id, quest)
  local problem = FIELDS:problem(quest, "the quest")
  if problem then
    error(("visitors.add_quest(%q): %s"):format(tostring(id), problem), 0)
  end
  gm.visitor_quest(id)
  quests.added[id], quests.ids[#quests.ids + 1] = quest, id
end

return quests
