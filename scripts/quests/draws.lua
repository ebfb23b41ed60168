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
local function fill(player, repeats, held)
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
  for _ = 1, math.min(free, #candidates) do
    local quest = take_one(candidates, groups)
    groups[quest.group or quest.id] = true
    book.put(player, book.blank(player, quest, periods.at(repeats, gm.now())))
  end
end

---@type Timer
local midnight

---@param player Player?
local function refresh(player)
  if not (player and player:is_online()) then
    return
  end
  local held = {}
  for _, entry in ipairs(book.all(player)) do
    local quest = book.quest_of(entry)
    if periods.is_over(entry.period, gm.now()) then
      close(player, entry)
    elseif quest then
      held[quest] = true
    end
  end
  fill(player, "daily", held)
  fill(player, "weekly", held)
  midnight:at(periods.next_reset("daily"), player.id, player.id)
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

---At midnight everyone's timer is due at once, and an event must not be missed while theirs waits its turn.
---@param player Player
function draws.catch_up(player)
  local due = midnight:due(player.id)
  if due and due <= gm.now() then
    refresh(player)
  end
end

return draws
