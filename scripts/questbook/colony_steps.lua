-- What the steps about a colony have in common.
local steps = {}

---@param player Player
---@param kind string
---@return boolean
local function has_building(player, kind)
  local colony = player:colony()
  for _, building in ipairs(colony and colony:buildings() or {}) do
    if building.kind == kind then
      return true
    end
  end
  return false
end

---Whoever does it, it counts for all.
---@param event { colony: Colony }
---@return Player[]
function steps.members(event)
  return event.colony:members()
end

---The fields of a step that is to put up a building. It is done too for those who join later.
---@param kind string
---@param reward table
---@return table
function steps.building(kind, reward)
  return {
    icon = "hammer",
    event = "colony.built",
    where = { kind = kind },
    players = steps.members,
    met = function(player)
      return has_building(player, kind)
    end,
    reward = reward,
  }
end

return steps
