-- What a player has on hand, for screens and clients, and claiming it.
local gm = require("gristmill")
local book = require("book")
local colonies = require("colonies")
local declarations = require("declarations")
local periods = require("periods")

---@class Line: Entry
---@field kind "story"|"daily"|"weekly"|"colony"|"withdrawn"
---@field claimable boolean

---@param entry Entry
---@return Line
local function line_of(entry)
  local quest = book.quest_of(entry)
  local line = entry --[[@as Line]]
  line.kind = quest and (quest.shared and "colony" or quest.repeats or "story") or "withdrawn"
  line.claimable = book.is_claimable(entry)
  return line
end

---The colony's progress, until they have an entry of their own.
---@param player Player
---@param quest Quest
---@return Entry?
local function shared_entry(player, quest)
  local colony = player:colony()
  local tally = colony and colonies.tally(colony, quest, gm.now())
  if not tally or tally.done or colonies.has_earned(player, quest, tally.period) then
    return nil
  end
  local entry = book.blank(player, quest, tally.period)
  -- A goal that has come down is only reached with the next event that counts.
  entry.progress, entry.goal = math.min(tally.progress, tally.goal - 1), tally.goal
  return entry
end

---@param player Player
---@param is_glance? boolean # As for `book.all`.
---@return Line[]
local function lines_of(player, is_glance)
  local lines, all, known = {}, book.all(player, is_glance)
  for _, quest in ipairs(declarations.all) do
    local entry = not quest.repeats and book.current(player, quest, known)
      or quest.shared and shared_entry(player, quest)
    lines[#lines + 1] = entry and line_of(entry) or nil
  end
  for _, entry in ipairs(all) do
    local line = line_of(entry)
    local is_live = line.kind ~= "withdrawn" and not periods.is_over(line.period, gm.now())
    if (is_live or line.claimable) and (line.period ~= periods.FOREVER or line.kind == "withdrawn") then
      lines[#lines + 1] = line
    end
  end
  gm.redraw_at(periods.next_reset("daily"))
  return lines
end

gm.command("quests.list", {}, { doc = "The player's quests." }, function(player)
  local lines = lines_of(player)
  for _, line in ipairs(lines) do
    line.title = player:translate(line.title)
  end
  return { quests = lines }
end)

gm.command("quests.claim", { quest = gm.id(), period = gm.integer(0, nil, { optional = true }) }, function(player, args)
  local quest = declarations.by_id[args.quest]
  local period = args.period or periods.at(quest and quest.repeats, gm.now())
  local entry
  if quest and not quest.repeats and period == periods.FOREVER then
    entry = book.current(player, quest)
  else
    entry = book.get(player, args.quest, period)
  end
  if not (entry and book.is_claimable(entry)) then
    return gm.refuse("nothing_to_claim", gm.t("nothing_to_claim"))
  elseif not book.claim(player, entry) then
    return gm.refuse("reward_unavailable", gm.t("reward_unavailable"))
  end
  return { prizes = entry.prizes }
end)

return lines_of
