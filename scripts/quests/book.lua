-- Each player's quests. An entry holds all that is needed to pay it, so no edit to a quest takes back earnings.
local gm = require("gristmill")
local declarations = require("declarations")
local guarded = require("guarded")
local lowest_goal = require("goals")
local periods = require("periods")
local prizes = require("prizes")
local book = {}

local MOST_SCANNED = 1000

---@class Entry
---@field quest string
---@field period integer
---@field repeats? "daily"|"weekly"
---@field begun number
---@field title Words
---@field progress integer
---@field goal integer
---@field prizes Prize[]
---@field completed? boolean # Other mods have been told.
---@field claimed? boolean

local entries = gm.store("entries") -- for each player, { quest, period } → Entry
local milestones = gm.store("milestones") -- for each player, "count" → of the changes that a glance must show
local finished = gm.store("finished") -- for each player, a quest that does not repeat → true, once it is claimed

---@param player Player
---@param quest Quest
---@param period integer
---@return Entry
function book.blank(player, quest, period)
  return {
    quest = quest.id,
    period = period,
    repeats = quest.repeats,
    begun = gm.now(),
    title = quest.title,
    progress = 0,
    goal = quest.goal,
    prizes = prizes.of(quest, player),
  }
end

---The quest that an entry still counts for, or `nil` if that has been withdrawn.
---@param entry Entry
---@return Quest?
function book.quest_of(entry)
  local quest = declarations.by_id[entry.quest]
  if not quest then
    return nil
  elseif periods.is_over(entry.period, gm.now()) then
    return quest.repeats == entry.repeats and quest or nil
  end
  return periods.at(quest.repeats, gm.now()) == entry.period and quest or nil
end

---An entry follows its quest until it is begun. From then on its prizes stand, and its goal can only come down.
---@param player Player
---@param entry Entry?
---@return Entry?
local function amended(player, entry)
  local quest = entry and book.quest_of(entry)
  if not entry then
    return nil
  elseif quest and entry.progress == 0 then
    return book.blank(player, quest, entry.period)
  elseif quest then
    entry.title, entry.prizes = quest.title, prizes.corrected(entry.prizes, quest, player)
  end
  entry.goal = math.min(entry.goal, lowest_goal(entry.quest, entry.begun) or entry.goal)
  entry.progress = math.min(entry.progress, entry.goal)
  return entry
end

---@param player Player
---@param id string
---@param period integer
---@return Entry?
function book.get(player, id, period)
  return amended(player, entries:of(player):get({ id, period }))
end

---What a listing reads once, rather than again for each quest.
---@class Known
---@field finished table<string, boolean>
---@field lasting table<string, Entry> # The entries of quests that do not repeat.

---@param player Player
---@param is_glance? boolean # The screen shows no progress of a repeating quest, and is not to be drawn again for any.
---@return Entry[]
---@return Known? # `nil` if it is more than a scan holds.
function book.all(player, is_glance)
  local all, known = {}, { finished = {}, lasting = {} }
  milestones:of(player):get("count")
  for i, row in ipairs(entries:of(player):scan({ limit = MOST_SCANNED, unwatched = is_glance })) do
    all[i] = amended(player, row.value)
    known.lasting[all[i].quest] = all[i].period == periods.FOREVER and all[i] or known.lasting[all[i].quest]
  end
  local done = finished:of(player):scan({ limit = MOST_SCANNED })
  for _, row in ipairs(done) do
    known.finished[row.key] = row.value
  end
  return all, #done < MOST_SCANNED and #all < MOST_SCANNED and known or nil
end

---The quests that they have an entry for, and the entries whose period is over. It is much quicker than `book.all`.
---@param player Player
---@return table<Quest, boolean> held
---@return Entry[] over
---@return table<string, boolean> to_do # The id of each repeating one that is neither over nor done.
function book.review(player)
  local held, over, to_do, now = {}, {}, {}, gm.now()
  for _, row in ipairs(entries:of(player):scan({ limit = MOST_SCANNED })) do
    local quest = book.quest_of(row.value)
    if periods.is_over(row.value.period, now) then
      over[#over + 1] = amended(player, row.value)
    else
      if quest then
        held[quest] = true
      end
      if row.value.repeats and row.value.progress < row.value.goal then
        to_do[row.value.quest] = true
      end
    end
  end
  return held, over, to_do
end

---@param player Player
---@param entry Entry
function book.put(player, entry)
  entries:of(player):set({ entry.quest, entry.period }, entry)
  if entry.period == periods.FOREVER or entry.progress >= entry.goal or not book.quest_of(entry) then
    milestones:of(player):add("count", 1)
  end
end

---@param player Player
---@param entry Entry
function book.remove(player, entry)
  entries:of(player):set({ entry.quest, entry.period }, nil)
  milestones:of(player):add("count", 1)
end

---@param player Player
---@param id string
---@param known? Known
---@return boolean
function book.has_finished(player, id, known)
  if known then
    return known.finished[id] == true
  end
  return finished:of(player):get(id) == true
end

---Whether the quest could be given to them now.
---@param player Player
---@param quest Quest
---@param known? Known
---@return boolean
function book.is_open_to(player, quest, known)
  if quest.after and not book.has_finished(player, quest.after, known) then
    return false
  end
  return not quest.available or not not guarded(quest.available, player)
end

---Their entry for a quest that does not repeat, begun or not, or `nil` if it is not theirs to do now.
---@param player Player
---@param quest Quest
---@param known? Known
---@return Entry?
function book.current(player, quest, known)
  local begun = known and known.lasting[quest.id] or not known and book.get(player, quest.id, periods.FOREVER) or nil
  if book.has_finished(player, quest.id, known) then
    return begun
  end
  local is_open = not quest.shared and book.is_open_to(player, quest, known)
  local entry = (is_open or not quest.early) and begun or nil
  entry = entry or is_open and book.blank(player, quest, periods.FOREVER) or nil
  if entry and entry.progress < entry.goal and quest.met and guarded(quest.met, player) then
    entry.progress = entry.goal
  end
  return entry
end

---Whether claiming it would do anything. One that was withdrawn halfway pays its share.
---@param entry Entry
---@return boolean
function book.is_claimable(entry)
  local is_done = entry.progress >= entry.goal
  if not is_done and book.quest_of(entry) then
    return false
  end
  for _, prize in ipairs(entry.prizes) do
    if prizes.due(prize, entry.progress, entry.goal) > 0 then
      return true
    end
  end
  return is_done and not entry.claimed
end

---@param player Player
---@param entry Entry
local function tell_completed(player, entry)
  if not entry.completed then
    entry.completed = true
    gm.emit("quests.completed", { player = player, quest = entry.quest })
  end
end

---Pays an entry that is claimable, tells the player what they got, and stores it.
---@param player Player
---@param entry Entry
---@return boolean changed
function book.claim(player, entry)
  local changed = entry.progress >= entry.goal and not entry.claimed
  if changed then
    entry.claimed = true
    tell_completed(player, entry)
    gm.emit("quests.claimed", { player = player, quest = entry.quest })
  end
  local paid = {}
  for _, prize in ipairs(entry.prizes) do
    paid[#paid + 1] = prizes.pay(player, prize, entry.progress, entry.goal)
  end
  if paid[1] then
    changed = true
    player:toast(gm.t("paid", { title = entry.title, prizes = table.concat(paid, ", ") }), "good")
  end
  book.put(player, entry)
  if entry.claimed and entry.period == periods.FOREVER then
    finished:of(player):set(entry.quest, true)
    if not book.is_claimable(entry) then
      book.remove(player, entry)
    end
  end
  return changed
end

---Stores an entry that has just reached its goal, and says so unless they have yet to see it.
---@param player Player
---@param quest Quest
---@param entry Entry
function book.complete(player, quest, entry)
  entry.progress = entry.goal
  tell_completed(player, entry)
  book.put(player, entry)
  if not quest.early or book.is_open_to(player, quest) then
    player:toast(gm.t("completed", { title = entry.title }), "good")
  end
end

return book
