local gm = require("gristmill")
local quests = gm.import("quests")

---Declares a quest under this mod's name, with its title from the locales, unless a mod that it needs is off.
---@param name string
---@param needs string[]
---@param fields table # As for `quests.define`.
---@return string? id
return function(name, needs, fields)
  for _, mod in ipairs(needs) do
    if not gm.import(mod) then
      return nil
    end
  end
  fields.title = gm.t(name .. ".title", { count = fields.goal or 1 })
  return quests.define("questbook." .. name, fields)
end
