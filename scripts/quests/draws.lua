-- Draws each player's daily and weekly quests while they are connected, and closes those of past periods.
local gm = require("gristmill")
local book = require("book")
local declarations = require("declarations")
local periods = require("periods")
local draws = {}

local config = gm.config({
  daily = gm.integer(0, 20, { default = 3, doc = "Quests drawn for each player and day." }),
  weekly = gm.integer(0, 20, { default = 2, doc = "The same, for each week." }),
})

---Most events count for no quest that their player has yet to do, and one small row can say so.
---@class QuestHand
---@field to_do table<string, boolean> # The id of each repeating quest that they have drawn and not done.
---@field next_draw number

local hands = gm.store("hands") -- a player's id → QuestHand

---What was earned and not claimed is paid now. What cannot be paid stays.
---@param player Player
---@param entry Entry
local function close(player, entry)
  if book.is_claimable(entry) then
    book.claim(player, entry)
  end
  if not book.is_claimable(entry) then
    book.remove(player, entry)
  end
end

---@param candidates Quest[]
---@param groups table<string, boolean> # Those that they have a quest from.
---@return Quest
local function take_one(candidates, groups)
  local fresh = {}
  for i, quest in ipairs(candidates) do
    fresh[#fresh + 1] = not groups[quest.group or quest.id] and i or nil
  end
  return table.remove(candidates, #fresh > 0 and fresh[gm.random(#fresh)] or gm.random(#candidates))
end

---A slot that nothing could fill is tried again each time.
---@param player Player
---@param repeats "daily"|"weekly"
---@param held table<Quest, boolean>
---@param to_do table<string, boolean> # What is drawn is added.
---@return integer drawn
local function fill(player, repeats, held, to_do)
  local free, groups, candidates = config[repeats], {}, {}
  for quest in pairs(held) do
    if quest.repeats == repeats and not quest.shared then
      free, groups[quest.group or quest.id] = free - 1, true
    end
  end
  for _, quest in ipairs(free > 0 and declarations.all or {}) do
    if quest.repeats == repeats and not quest.shared and not held[quest] and book.is_open_to(player, quest) then
      candidates[#candidates + 1] = quest
    end
  end
  local count = math.max(math.min(free, #candidates), 0)
  for _ = 1, count do
    local quest = take_one(candidates, groups)
    groups[quest.group or quest.id], to_do[quest.id] = true, true
    book.put(player, book.blank(player, quest, periods.at(repeats, gm.now())))
  end
  return count
end

---@type Timer
local midnight

---@param player Player?
local function refresh(player)
  if not (player and player:is_online()) then
    return
  end
  local held, over, to_do = book.review(player)
  for _, entry in ipairs(over) do
    close(player, entry)
  end
  local drawn = fill(player, "daily", held, to_do) + fill(player, "weekly", held, to_do)
  local reset = periods.next_reset("daily")
  if drawn > 0 or not draws.to_do(player) then
    hands:set(player.id, { to_do = to_do, next_draw = reset })
  end
  if midnight:due(player.id) ~= reset then
    midnight:at(reset, player.id, player.id)
  end
end

midnight = gm.timer("quests.midnight", function(id)
  refresh(gm.player(id))
end)

for _, name in ipairs({ "player.joined", "room.entered" }) do
  gm.on(name, function(event)
    refresh(event.player)
  end)
end

gm.on("player.left", function(event)
  midnight:cancel(event.player.id)
end)

gm.on("player.deleted", function(event)
  hands:set(event.player.id, nil)
end)

---@param player Player
---@return table<string, boolean>? # As in a QuestHand, or `nil` if a draw is due.
function draws.to_do(player)
  local hand = hands:get(player.id)
  return hand and gm.now() < hand.next_draw and hand.to_do or nil
end

---An entry has reached its goal.
---@param player Player
---@param entry Entry
function draws.discard(player, entry)
  local hand = entry.repeats and not periods.is_over(entry.period, gm.now()) and hands:get(player.id)
  if hand then
    hand.to_do[entry.quest] = nil
    hands:set(player.id, hand)
  end
end

---At midnight everyone's timer is due at once, and an event must not be missed while theirs waits its turn.
---@param player Player
---@return boolean was_behind
function draws.catch_up(player)
  local due = midnight:due(player.id)
  if not due or due > gm.now() then
    return false
  end
  refresh(player)
  return true
end

return draws
