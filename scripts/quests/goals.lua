-- The goals that each quest has had, so that one which came down for a while has counted for players who were away.
local gm = require("gristmill")
local declarations = require("declarations")

---Each list rises: a goal is dropped when a lower one follows it.
local history = gm.store("goals") -- a quest → { goal, from }[]

gm.on("server.loaded", function()
  for _, quest in ipairs(declarations.all) do
    local goals = history:get(quest.id) or {}
    if #goals == 0 or goals[#goals].goal ~= quest.goal then
      while #goals > 0 and goals[#goals].goal >= quest.goal do
        table.remove(goals)
      end
      goals[#goals + 1] = { goal = quest.goal, from = gm.now() }
      history:set(quest.id, goals)
    end
  end
end)

---The lowest goal that a quest has been given since then, if any.
---@param id string
---@param since number
---@return integer?
return function(id, since)
  for _, each in ipairs(history:get(id) or {}) do
    if each.from >= since then
      return each.goal
    end
  end
  return nil
end
