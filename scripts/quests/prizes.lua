-- A reward as plain data, which can be paid when its quest is gone, and in parts.
local gm = require("gristmill")
local guarded = require("guarded")
local prizes = {}

local MOST_CASH = 2 ^ 53 - 1

---@class Prize
---@field kind "item"|"gear"|"golem"
---@field what string
---@field count integer
---@field paid integer

---@param quest Quest
---@param player Player
---@return Prize[]
function prizes.of(quest, player)
  local reward, list = quest.reward, {}
  local function add(kind, what, count)
    list[#list + 1] = what and count and { kind = kind, what = what, count = count, paid = 0 } or nil
  end
  for item, count in pairs(reward.items or {}) do
    add("item", item, count)
  end
  table.sort(list, function(a, b)
    return a.what < b.what
  end)
  add("gear", reward.gear, 1)
  add("golem", reward.golem, 1)
  local scale = reward.cash and quest.scale and tonumber(guarded(quest.scale, player)) or 1
  add("item", "cash", reward.cash and math.floor(math.max(1, math.min(reward.cash * 1.0 * scale, MOST_CASH))))
  return list
end

---@param prize Prize
---@param progress integer
---@param goal integer
---@return integer
function prizes.due(prize, progress, goal)
  local earned = progress >= goal and prize.count or math.floor(prize.count * 1.0 * progress / goal)
  return math.max(earned - prize.paid, 0)
end

---@param player Player
---@param prize Prize
---@param count integer
---@return true
local function hand_over(player, prize, count)
  if prize.kind == "gear" then
    player:give_gear(prize.what)
  elseif prize.kind == "golem" then
    player:give_golem(prize.what)
  else
    player:give(prize.what, count)
  end
  return true
end

---Pays what is due and notes that in the prize. One that nothing defines stays due.
---@param player Player
---@param prize Prize
---@param progress integer
---@param goal integer
---@return boolean paid
function prizes.pay(player, prize, progress, goal)
  local due = prizes.due(prize, progress, goal)
  local exists = prize.kind == "golem" or gm.item_exists(prize.what)
  if due == 0 or not exists or not guarded(hand_over, player, prize, due) then
    return false
  end
  prize.paid = prize.paid + due
  return true
end

return prizes
