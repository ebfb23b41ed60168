-- Quests that a colony counts together. When one is done, each member gets a finished entry of their own.
local gm = require("gristmill")
local book = require("book")
local periods = require("periods")
local colonies = {}

---@class Tally
---@field period integer
---@field progress integer
---@field goal integer
---@field done? boolean

local tallies = gm.store("tallies") -- { colony, quest } → Tally
local awarded = gm.store("awarded") -- for each player, a quest → the last period for which any colony earned it them

---The colony's tally at that time, or `nil` if the quest is not open to it or it has gone on to a later period.
---@param colony Colony
---@param quest Quest
---@param time number
---@return Tally?
function colonies.tally(colony, quest, time)
  local period, tally = periods.at(quest.repeats, time), tallies:get({ colony.id, quest.id })
  if tally and tally.period == period then
    tally.goal = math.min(tally.goal, quest.goal)
    return tally
  end
  local before = quest.after and tallies:get({ colony.id, quest.after })
  local is_late = tally and periods.is_over(period, gm.now()) and tally.period > period
  if is_late or (quest.after and not (before and before.done)) then
    return nil
  end
  return { period = period, progress = 0, goal = quest.goal }
end

---@param player Player
---@param quest Quest
---@param period integer
---@return boolean
function colonies.has_earned(player, quest, period)
  local last = awarded:of(player):get(quest.id)
  local has_finished = not quest.repeats and book.has_finished(player, quest.id)
  return has_finished or last == period or (last ~= nil and period ~= periods.FOREVER and period < last)
end

---@param colony Colony
---@param quest Quest
---@param amount integer
---@param time number
function colonies.advance(colony, quest, amount, time)
  local tally = colonies.tally(colony, quest, time)
  if not tally or tally.done then
    return
  end
  tally.progress = math.min(tally.progress + amount, tally.goal)
  tally.done = tally.progress == tally.goal
  tallies:set({ colony.id, quest.id }, tally)
  for _, member in ipairs(tally.done and colony:members() or {}) do
    -- They may have an entry from before the quest was shared.
    local entry = book.get(member, quest.id, tally.period) or book.blank(member, quest, tally.period)
    if not colonies.has_earned(member, quest, tally.period) and entry.progress < entry.goal then
      awarded:of(member):set(quest.id, tally.period)
      book.complete(member, quest, entry)
    end
  end
end

gm.on("room.deleted", function(event)
  for _, row in ipairs(tallies:scan({ prefix = { event.room.id }, limit = 1000 })) do
    tallies:set(row.key, nil)
  end
end)

return colonies
