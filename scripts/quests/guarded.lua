-- One quest's bug must not stop the others.
local gm = require("gristmill")

-- A listener's error is counted and shown like any other, and undoes nothing else.
gm.on("quests.failed", function(event)
  error(event.message, 0)
end)

---Calls a function for a quest. If that fails, it is reported and gives `nil`.
---@param callback function
---@param ... any
---@return any
return function(callback, ...)
  local succeeded, result = pcall(callback, ...)
  if succeeded then
    return result
  end
  local message = type(result) == "table" and result.message or result
  -- A screen cannot emit.
  if not pcall(gm.emit, "quests.failed", { message = tostring(message) }) then
    gm.log.error(tostring(message))
  end
  return nil
end
