-- A reward as plain data, which can be paid when its quest is gone, and in parts.
local gm = require("gristmill")
local declarations = require("declarations")
local guarded = require("guarded")
local prizes = {}

local MOST_CASH = 2 ^ 53 - 1

---@class Prize
---@field kind "item"|"gear"|"golem"
---@field what string
---@field count integer
---@field paid integer

---@param quest Quest
---@param player? Player # Without one, cash is not scaled.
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
  local scale = player and reward.cash and quest.scale and tonumber(guarded(quest.scale, player)) or 1
  add("item", "cash", reward.cash and math.floor(math.max(1, math.min(reward.cash * 1.0 * scale, MOST_CASH))))
  return list
end

---@param prize { kind: string, what: string }
---@return boolean
function prizes.exists(prize)
  if prize.kind ~= "golem" then
    return gm.item_exists(prize.what)
  end
  -- Golems may be switched off altogether.
  local could_ask, exists = pcall(gm.golem_exists, prize.what)
  return could_ask and exists
end

---@param list Prize[]
---@param wanted Prize
---@return boolean
local function lists(list, wanted)
  for _, prize in ipairs(list) do
    if prize.kind == wanted.kind and prize.what == wanted.what then
      return true
    end
  end
  return false
end

---A prize that does not exist and that the quest no longer names was a slip. What the quest names now replaces it.
---@param promised Prize[]
---@param quest Quest
---@param player Player
---@return Prize[]
function prizes.corrected(promised, quest, player)
  local kept, current = {}, nil
  for _, prize in ipairs(promised) do
    local is_sound = prize.what == "cash" or prize.paid > 0 or prizes.exists(prize)
    current = current or not is_sound and prizes.of(quest, player)
    kept[#kept + 1] = (is_sound or lists(current, prize)) and prize or nil
  end
  for _, prize in ipairs(#kept < #promised and current or {}) do
    kept[#kept + 1] = not lists(promised, prize) and prize or nil
  end
  return kept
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
---@return string? paid # What they got, in their language.
function prizes.pay(player, prize, progress, goal)
  local due = prizes.due(prize, progress, goal)
  if due == 0 or not prizes.exists(prize) or not guarded(hand_over, player, prize, due) then
    return nil
  end
  prize.paid = prize.paid + due
  local name = prize.kind == "golem" and gm.t("golem") or gm.item_name(prize.what)
  return player:translate(due == 1 and name or gm.t("several", { name = name, count = due }))
end

-- An admin may take an item away at any time, so this cannot refuse a reload.
gm.on("server.loaded", function()
  for _, quest in ipairs(declarations.all) do
    for _, prize in ipairs(prizes.of(quest)) do
      if not prizes.exists(prize) then
        gm.log.warn(("the reward of %q waits, since there is no %s %q"):format(quest.id, prize.kind, prize.what))
      end
    end
  end
end)

return prizes
