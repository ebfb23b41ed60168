-- The built-in generator. The same brief always gives the same visitor.
local cast = require("builtin.cast")
local dice = require("builtin.dice")
local folk = require("folk")
local palette = require("palette")
local story = require("builtin.story")

local QUEST_WEIGHTS = { deliver = 12, build = 8, stockpile = 8, survive_raid = 5, population = 3 }
local ADDED_QUEST_WEIGHT = 8

---One or two traits, and for most a quirk.
---@param brief Brief
---@param roll Roll
---@param usual string
---@return string[]
local function choose_traits(brief, roll, usual)
  local plain, quirks, others = {}, {}, {}
  for _, trait in ipairs(brief.traits) do
    table.insert(trait.quirk and quirks or plain, trait)
  end
  local first = roll.pick(plain)
  for _, trait in ipairs(plain) do
    first = trait.id == usual and trait or first
  end
  for _, trait in ipairs(plain) do
    others[#others + 1] = (first.job == nil) ~= (trait.job == nil) and trait.id or nil
  end
  local chosen = { first and first.id }
  chosen[#chosen + 1] = roll.between(1, 3) > 1 and roll.pick(others) or nil
  chosen[#chosen + 1] = quirks[1] and roll.between(1, 4) > 1 and roll.pick(quirks).id or nil
  return chosen
end

---Each type has its weight however many targets it has. What the town lacks counts for more, and what someone else has
---asked for counts for little.
---@param brief Brief
---@param roll Roll
---@return VisitorQuest
local function choose_quest(brief, roll)
  ---@type Town
  local town = brief.town
  local counts, asked, choices = {}, {}, {}
  for _, offer in ipairs(brief.quests) do
    counts[offer.type] = (counts[offer.type] or 0) + 1
  end
  for _, visitor in ipairs(town.waiting) do
    asked[visitor.quest.type .. (visitor.quest.target or "")] = true
  end
  for i, offer in ipairs(brief.quests) do
    local is_lacking = offer.type == "stockpile" and offer.target == town.shortage
      or offer.type == "build"
        and (not town.buildings[offer.target] or offer.target == "house" and town.free_beds == 0)
    local weight = math.ceil(10 * (QUEST_WEIGHTS[offer.type] or ADDED_QUEST_WEIGHT) / counts[offer.type])
      * (is_lacking and 3 or 1)
    choices[i] = { offer = offer, weight = asked[offer.type .. (offer.target or "")] and 1 or weight }
  end
  local offer = roll.weighted(choices).offer
  local amount = roll.between(offer.least, offer.most)
  local round = amount - amount % (amount > 200 and 50 or 5)
  return { type = offer.type, target = offer.target, amount = round >= offer.least and round or amount }
end

---@param offered string[]
---@param roll Roll
---@param signature string
---@param is_man boolean
---@return string[]
local function choose_parts(offered, roll, signature, is_man)
  local wanted = {
    signature,
    "hair."
      .. roll.pick(is_man and { "short", "short", "curly", "long" } or { "long", "braids", "bun", "curly", "short" }),
    is_man and roll.pick({ "face.beard", "face.moustache", "", "" }) or "",
    roll.between(1, 3) == 1 and roll.pick(offered) or "",
  }
  local known, worn, parts = {}, {}, {}
  for _, part in ipairs(offered) do
    known[part] = is_man or (part ~= "face.beard" and part ~= "face.moustache")
  end
  for _, part in ipairs(wanted) do
    local group = part:match("^%a*")
    if known[part] and not worn[group] then
      worn[group], parts[#parts + 1] = true, part
    end
  end
  return parts
end

---Traits and the quest have dice of their own, so they are the same whichever folk visit the colony.
---@param brief Brief
---@return Draft
return function(brief)
  local fate, once = dice.new(brief.seed, brief.number), dice.nth(cast, brief.seed, brief.number)
  local draft = { traits = choose_traits(brief, fate, once.trait) }
  draft.quest = choose_quest(brief, fate)

  local roll, people, parts = dice.new(brief.seed + 1, brief.number), folk.of(brief)
  local voice, is_man = people and people.voices[brief.colony.language], roll.between(0, 1) == 1
  draft.name = story.name(brief, roll, is_man, voice)
  draft.appearance = { parts = choose_parts(parts, roll, people and roll.pick(people.parts) or once.part, is_man) }
  for _, what in ipairs(dice.keys(palette)) do
    draft.appearance[what] = roll.pick(dice.keys(palette[what]))
  end
  local who = { past = once.id, is_man = is_man, traits = draft.traits, quest = draft.quest, voice = voice }
  draft.lore, draft.plea = story.tell(brief, roll, who)
  return draft
end
