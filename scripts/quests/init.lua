-- Quests, as a library: other mods declare them with `define`. docs/quests.md is its guide.
local counting = require("counting")
local declarations = require("declarations")
require("screens")

return {
  ---@param id string
  ---@param fields QuestFields
  ---@return string id # For the next quest's `after`.
  define = function(id, fields)
    counting.listen(declarations.add(id, fields))
    return id
  end,
}
