-- Days and weeks in UTC. A period is named by when it was due to end. A corrected clock can make it last longer.
local gm = require("gristmill")
local periods = {}

local UNITS, LENGTHS = { daily = "day", weekly = "week" }, { daily = 86400, weekly = 7 * 86400 }

---The period of a quest that does not repeat.
periods.FOREVER = 0

---One handler asks about the same moment for each of a player's quests.
---@type table<string, { time: number, period: integer }>
local last_asked = {}

---@param repeats "daily"|"weekly"|nil
---@param time number
---@return integer
function periods.at(repeats, time)
  if not repeats then
    return periods.FOREVER
  end
  local last = last_asked[repeats]
  if not last or last.time ~= time then
    last = { time = time, period = math.floor(gm.period(UNITS[repeats], time).from) + LENGTHS[repeats] }
    last_asked[repeats] = last
  end
  return last.period
end

---When the present day or week really ends.
---@param repeats "daily"|"weekly"
---@return number
function periods.next_reset(repeats)
  return gm.period(UNITS[repeats]).to
end

---@param period integer
---@param time number
---@return boolean
function periods.is_over(period, time)
  return period ~= periods.FOREVER
    and period <= time
    and period ~= periods.at("daily", time)
    and period ~= periods.at("weekly", time)
end

return periods
