-- The quests that mods have declared.
local gm = require("gristmill")
local declarations = {}

local MOST_QUESTS = 500

---@class QuestReward
---@field cash? integer
---@field items? table<string, integer>
---@field gear? string # An item id.
---@field golem? string # As in `"stone:common:0.5"`.

---@class QuestFields
---@field title Words
---@field hint? Words # How to do it.
---@field icon? Icon
---@field event string|string[] # What it counts.
---@field where? table<string, string|number|boolean> # Fields that the event must have.
---@field filter? fun(event: table): boolean?
---@field count? string # The event's field that says how much it counts for; by default each is 1.
---@field players? fun(event: table): Player[] # Who it counts for.
---@field goal? integer # By default 1.
---@field reward? QuestReward
---@field scale? fun(player: Player): number # Multiplies the reward's cash.
---@field repeats? "daily"|"weekly"
---@field group? string # A draw prefers one quest from each.
---@field available? fun(player: Player): boolean?
---@field after? string # A quest that must be claimed first.
---@field early? boolean # It counts before then too.
---@field aside? boolean # The HUD lists it after other steps, since it may take a long wait.
---@field met? fun(player: Player): boolean? # It is as good as done.
---@field shared? boolean # A colony counts it together.

---@class Quest: QuestFields
---@field id string
---@field events string[]
---@field goal integer
---@field reward QuestReward

local OPTIONAL = { optional = true }
local ID, AMOUNT, CALLBACK, SWITCH = gm.id(), gm.integer(1, nil, OPTIONAL), gm.callback(OPTIONAL), gm.boolean(OPTIONAL)
local FIELDS = gm.record({
  title = gm.words(),
  hint = gm.words(OPTIONAL),
  icon = gm.icon(OPTIONAL),
  event = gm.list(ID, 10),
  where = gm.map(gm.any(), 8, OPTIONAL),
  filter = CALLBACK,
  count = gm.id(OPTIONAL),
  players = CALLBACK,
  goal = AMOUNT,
  reward = gm.record({
    cash = AMOUNT,
    items = gm.map(gm.integer(1), 8, OPTIONAL),
    gear = gm.id(OPTIONAL),
    golem = gm.text(100, OPTIONAL),
  }, OPTIONAL),
  scale = CALLBACK,
  repeats = gm.choice({ "daily", "weekly" }, OPTIONAL),
  group = gm.id(OPTIONAL),
  available = CALLBACK,
  after = gm.id(OPTIONAL),
  early = SWITCH,
  aside = SWITCH,
  met = CALLBACK,
  shared = SWITCH,
})

---In the order of their declaration.
---@type Quest[]
declarations.all = {}
---@type table<string, Quest>
declarations.by_id = {}

---What the types cannot say.
---@param quest Quest
---@return string?
local function contradiction(quest)
  local before = quest.after and declarations.by_id[quest.after]
  if declarations.by_id[quest.id] then
    return "this id is taken"
  elseif #declarations.all == MOST_QUESTS then
    return ("there may be at most %d quests"):format(MOST_QUESTS)
  elseif #quest.events == 0 then
    return "event must name at least one"
  elseif quest.after and (not before or before.repeats) then
    return "after must be a quest that is declared earlier and does not repeat"
  elseif quest.repeats and (quest.early or quest.met) then
    return "a quest that repeats cannot have early or met"
  elseif quest.shared and (quest.players or quest.available or quest.early or quest.met) then
    return "a shared quest cannot have players, available, early or met"
  elseif quest.shared and before and not before.shared then
    return "a shared quest can only come after another shared one"
  end
  for field, value in pairs(quest.where or {}) do
    if type(value) == "table" then
      return ("where.%s must be text, a number, true or false; use filter for anything else"):format(field)
    end
  end
  return nil
end

---A mistake is raised at the line of the mod that made it.
---@param id string
---@param fields QuestFields
---@return Quest
function declarations.add(id, fields)
  if type(fields) == "table" and type(fields.event) == "string" then
    fields.event = {
      fields.event --[[@as string]],
    }
  end
  local quest = fields --[[@as Quest]]
  local problem = ID:problem(id, "the id") or FIELDS:problem(fields, "the quest")
  if not problem then
    quest.id, quest.events = id, fields.event --[[@as string[] ]]
    quest.goal, quest.reward = fields.goal or 1, fields.reward or {}
    problem = contradiction(quest)
  end
  if problem then
    error(("quests.define(%q): %s"):format(tostring(id), problem), 0)
  end
  declarations.all[#declarations.all + 1], declarations.by_id[id] = quest, quest
  return quest
end

return declarations
