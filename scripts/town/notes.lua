-- Writes a line in a colony's log, and tells those who are there.
local gm = require("gristmill")
local log = require("log")
local notes = {}

---Unless it is old news from a catch-up.
---@param event table
---@param words Text
---@param style "info"|"good"|"bad"|"urgent"
function notes.tell_those_there(event, words, style)
  for _, player in ipairs(gm.now() - event.time < 60 and event.colony:room():players() or {}) do
    player:toast(words, style)
  end
end

---@param event table
---@param key string
---@param values? table
---@param style? "info"|"good"|"bad" # Makes it notable, and tells those who are there.
---@return Text
function notes.add(event, key, values, style)
  values = values or {}
  values.player = event.player
  log.add(event.colony, { time = event.time, key = key, values = values, notable = style and true })
  local words = gm.t("log." .. key, values)
  if style then
    notes.tell_those_there(event, words, style)
  end
  return words
end

return notes
