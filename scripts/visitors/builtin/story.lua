-- Puts a visitor's words together: who they were, something true of the town, a habit, and their plea.
local gm = require("gristmill")
local dice = require("builtin.dice")
local quests = require("quests")
local story = {}

local MOST_TRIES = 50

---@class Voice
---@field men string # First names, with spaces between.
---@field women string
---@field families string
---@field endings? string
---@field pasts table<string, string> # By the cast's ids.
---@field remarks table<string, string[]> # By topic. Those under "shortage_wood" join those under "shortage".
---@field habits table<string, string[]> # By trait.
---@field quirks table<string, string[]> # By quirk.
---@field pleas table<string, string[]> # By "type_target", or else by type.

---@type table<string, Voice>
local VOICES = { en = require("builtin.en"), ["pt-BR"] = require("builtin.pt_br") }

---@param words string?
---@return string[]
local function split(words)
  local list = {}
  for word in (words or ""):gmatch("[^ \n]+") do
    list[#list + 1] = word
  end
  return list
end

---@param brief Brief
---@param roll Roll
---@param is_man boolean
---@param own? FolkVoice
---@return string
function story.name(brief, roll, is_man, own)
  local voice, taken = own or VOICES[brief.colony.language] or VOICES.en, {}
  local firsts, families, endings =
    split(is_man and voice.men or voice.women), split(voice.families), split(voice.endings)
  for _, name in ipairs(brief.names) do
    taken[name] = true
  end
  local tries = 0
  while true do
    tries = tries + 1
    -- A folk may have fewer names than the town has people.
    if own and tries > MOST_TRIES then
      return story.name(brief, roll, is_man)
    end
    local family, ending = roll.pick(families), roll.pick(endings) or ""
    local name = roll.pick(firsts) .. " " .. family .. ending
    if not taken[name] and family:lower() ~= ending then
      return name
    end
  end
end

---@param colony Colony
---@param id string?
---@return string?
local function resource_name(colony, id)
  return id and colony:translate(gm.item_name(id)):lower()
end

---What is true of the town, weighted by how much it stands out, and the words for the slots.
---@param brief Brief
---@param roll Roll
---@return { topic: string, detail: string?, weight: integer }[], table<string, any>
local function observe(brief, roll)
  ---@type Town
  local town = brief.town
  local topics = {}
  local resident, waiting, raid, leaver = roll.pick(town.residents), roll.pick(town.waiting), nil, nil
  for _, memory in ipairs(town.recent) do
    raid = raid or memory.goblins and memory.hours_ago < 48 and memory
    leaver = leaver or memory.what == "left_hungry" and memory.hours_ago < 48 and memory.name
  end
  local function note(holds, topic, weight, detail)
    topics[#topics + 1] = holds and { topic = topic, weight = weight, detail = detail } or nil
  end
  note(true, town.season, town.season == "summer" and 2 or 5)
  note(true, "founder", 1)
  note(town.population == 0 and not town.recent[1], "empty", 6)
  note(town.shortage, "shortage", 4, town.shortage)
  note(town.plenty, "plenty", 2)
  note(raid, raid and raid.what, 4)
  note(town.hours_to_raid <= 3, "raid_soon", 3)
  note(resident, "resident", 5, resident and resident.job)
  note(town.hungry > 0, "hungry", 4)
  note(leaver, "left_hungry", 4)
  note(town.damaged > 0, "damaged", 2)
  note(town.walled, "walled", 2)
  note(town.conveyors > 0, "conveyors", 3)
  note(town.caravan_here, "caravan", 5)
  note(waiting, "waiting", 1)
  return topics,
    {
      town = town.name,
      shortage = resource_name(brief.colony, town.shortage),
      plenty = resource_name(brief.colony, town.plenty),
      goblins = raid and raid.goblins,
      resident = resident and resident.name,
      leaver = leaver,
      visitor = waiting and waiting.name,
    }
end

---Slots are filled last and once, so that nothing in a name is read as one.
---@param line string
---@param is_man boolean
---@param slots table<string, any>
---@return string
local function say(line, is_man, slots)
  return (line:gsub("%[(.-)|(.-)%]", is_man and "%1" or "%2"):gsub("{(%a+)}", slots))
end

---@param roll Roll
---@param ... string[]?
---@return string
local function pick_among(roll, ...)
  local lines = {}
  for i = 1, select("#", ...) do
    for _, line in ipairs(select(i, ...) or {}) do
      lines[#lines + 1] = line
    end
  end
  return roll.pick(lines)
end

---@param brief Brief
---@param roll Roll
---@param who { past: string, is_man: boolean, traits: string[], quest: VisitorQuest, voice: FolkVoice? }
---@return string lore, string plea
function story.tell(brief, roll, who)
  local colony, quest = brief.colony, who.quest
  local voice = VOICES[colony.language] or VOICES.en
  local topics, slots = observe(brief, roll)
  local seen = roll.weighted(topics)
  local remark = pick_among(roll, voice.remarks[seen.topic], voice.remarks[seen.topic .. "_" .. (seen.detail or "")])
  local last = who.traits[#who.traits]
  local own = voice.quirks[last] or brief.number % 2 == 0 and voice.habits[last]
  local habit = own and roll.pick(own) or dice.nth(voice.habits.anyone, brief.seed, math.floor(brief.number / 2))
  -- Every other visitor has travelled far, since a folk has too few stories for a whole town.
  local native = brief.number % 2 == 1 and who.voice
  local past = native and dice.nth(native.pasts, brief.seed, math.floor(brief.number / 2)) or voice.pasts[who.past]
  local lore = say(table.concat({ past, remark, habit }, " "), who.is_man, slots)
  if quests.added[quest.type] then
    return lore, colony:translate(quests.added[quest.type].plea(quest.amount))
  end
  local plea = roll.pick(voice.pleas[quest.type .. "_" .. (quest.target or "")] or voice.pleas[quest.type])
  slots.amount = quest.amount
  slots.what = quest.type == "build" and colony:translate(gm.building_name(quest.target))
    or resource_name(colony, quest.target)
  return lore, say(plea, who.is_man, slots)
end

return story
