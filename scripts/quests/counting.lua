-- Turns events into progress, in the transaction of the event.
local gm = require("gristmill")
local book = require("book")
local colonies = require("colonies")
local draws = require("draws")
local guarded = require("guarded")
local periods = require("periods")
local counting = {}

---@type table<string, Quest[]>
local by_event = {}

---@param player Player
---@param quest Quest
---@param time number
---@return Entry? # That an event at that time adds to.
local function entry_for(player, quest, time)
  if quest.repeats then
    return book.get(player, quest.id, periods.at(quest.repeats, time))
  elseif book.has_finished(player, quest.id) then
    return nil
  end
  local begun = book.get(player, quest.id, periods.FOREVER)
  return begun or (quest.early or book.is_open_to(player, quest)) and book.blank(player, quest, periods.FOREVER) or nil
end

---@param player Player
---@param quest Quest
---@param amount integer
---@param time number
local function advance(player, quest, amount, time)
  local entry = entry_for(player, quest, time)
  if not entry or entry.progress >= entry.goal then
    return
  end
  entry.progress = entry.progress + amount
  if entry.progress >= entry.goal then
    book.complete(player, quest, entry)
  else
    book.put(player, entry)
  end
end

---@param quest Quest
---@param event table
---@return Player[]
local function credited(quest, event)
  if quest.players then
    return quest.players(event)
  end
  return event.player and { event.player } or event.colony and event.colony:members() or {}
end

---@param quest Quest
---@param event table
---@return boolean
local function matches(quest, event)
  for field, value in pairs(quest.where or {}) do
    if event[field] ~= value then
      return false
    end
  end
  return true
end

---@param quest Quest
---@param event table
local function count(quest, event)
  if quest.filter and not quest.filter(event) then
    return
  end
  local amount, time = not quest.count and 1 or event[quest.count], tonumber(event.time) or gm.now()
  if type(amount) ~= "number" then
    error(("the quest %q counts %q, which is not a number in this event"):format(quest.id, quest.count), 0)
  elseif amount < 1 then
    return
  end
  if quest.shared then
    local colony = event.colony or event.player and event.player:colony()
    if colony then
      colonies.advance(colony, quest, math.floor(amount), time)
    end
    return
  end
  for _, player in ipairs(credited(quest, event)) do
    advance(player, quest, math.floor(amount), time)
  end
end

---While mods load.
---@param quest Quest
function counting.listen(quest)
  for _, name in ipairs(quest.events) do
    if not by_event[name] then
      by_event[name] = {}
      gm.on(name, function(event)
        if event.player then
          guarded(draws.catch_up, event.player)
        end
        for _, each in ipairs(by_event[name]) do
          if matches(each, event) then
            guarded(count, each, event)
          end
        end
      end)
    end
    table.insert(by_event[name], quest)
  end
end

return counting
