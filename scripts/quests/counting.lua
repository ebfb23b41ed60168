-- Turns events into progress, in the transaction of the event.
local gm = require("gristmill")
local book = require("book")
local colonies = require("colonies")
local draws = require("draws")
local guarded = require("guarded")
local periods = require("periods")
local counting = {}

---A mod may have only so many listeners for one event.
local MOST_OWN_LISTENERS = 20

---@class QuestAudience # The quests that count one event.
---@field own integer # How many have a listener to themselves.
---@field simple? Quest[] # Those that need to know only whose event it is, and when.
---@field others? Quest[]

---@type table<string, QuestAudience>
local audiences = {}

---@param player Player
---@param quest Quest
---@param time number
---@return Entry? # That an event at that time adds to.
local function entry_for(player, quest, time)
  if quest.repeats then
    local period = periods.at(quest.repeats, time)
    return book.get(player, quest.id, period) or draws.catch_up(player) and book.get(player, quest.id, period) or nil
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
    draws.discard(player, entry)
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

---@param name string
---@param options table
---@param quests Quest[] # More may be added.
---@return Quest[]
local function listen_for(name, options, quests)
  gm.on(name, options, function(event)
    local to_do
    for _, quest in ipairs(quests) do
      local needs_drawing = quest.repeats and not quest.shared and not quest.players and event.player
      if needs_drawing and to_do == nil then
        to_do = guarded(draws.to_do, event.player) or false
      end
      if not (needs_drawing and to_do and not to_do[quest.id]) and matches(quest, event) then
        guarded(count, quest, event)
      end
    end
  end)
  return quests
end

---While mods load. Each listener asks for no more events, and no more of each, than its quests read.
---@param quest Quest
function counting.listen(quest)
  local fields = { "player", "colony", "time", quest.count }
  for field in pairs(quest.where or {}) do
    fields[#fields + 1] = field
  end
  local reads_all = quest.filter or quest.players
  for _, name in ipairs(quest.events) do
    local audience = audiences[name] or { own = 0 }
    audiences[name] = audience
    if not (reads_all or quest.where or quest.count) then
      audience.simple = audience.simple or listen_for(name, { fields = fields }, {})
      table.insert(audience.simple, quest)
    elseif quest.where and audience.own < MOST_OWN_LISTENERS then
      audience.own = audience.own + 1
      listen_for(name, { where = quest.where, fields = not reads_all and fields or nil }, { quest })
    else
      audience.others = audience.others or listen_for(name, {}, {})
      table.insert(audience.others, quest)
    end
  end
end

return counting
