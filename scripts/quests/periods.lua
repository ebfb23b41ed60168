-- Days and weeks in UTC. A period is named by when it ends.
local periods = {}

local DAY = 86400
-- 1970 began on a Thursday.
local LENGTHS, STARTS = { daily = DAY, weekly = 7 * DAY }, { daily = 0, weekly = 4 * DAY }

---The period of a quest that does not repeat.
periods.FOREVER = 0

---@param repeats "daily"|"weekly"|nil
---@param time number
---@return integer
function periods.at(repeats, time)
  if not repeats then
    return periods.FOREVER
  end
  return (math.floor((time - STARTS[repeats]) / LENGTHS[repeats]) + 1) * LENGTHS[repeats] + STARTS[repeats]
end

---@param period integer
---@param time number
---@return boolean
function periods.is_over(period, time)
  return period ~= periods.FOREVER and period <= time
end

return periods
