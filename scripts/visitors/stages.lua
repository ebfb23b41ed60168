-- What a visitor may ask of a colony at each stage. The server then drops whatever that colony has done already, or
-- could not do in time.
local dice = require("builtin.dice")
local quests = require("quests")

---@class Stage
---@field population integer # From which it applies.
---@field deliver integer[] # The least and most, in worth: an amount of wood, and less of what has more `value`.
---@field stockpile integer[] # The same.
---@field build table<string, integer> # The most of each kind.
---@field raid_within number # Seconds. Early on, nobody should have to wait a day for a colonist.

---@type Stage[]
local STAGES = {
  {
    population = 0,
    deliver = { 12, 30 },
    stockpile = { 40, 90 },
    build = { house = 1, farm = 1, camp = 1 },
    raid_within = 1800,
  },
  {
    population = 3,
    deliver = { 30, 90 },
    stockpile = { 100, 400 },
    build = { house = 1, farm = 1, camp = 1, watchtower = 1, sawmill = 1, ice_hut = 1 },
    raid_within = 12 * 3600,
  },
  {
    population = 7,
    deliver = { 120, 400 },
    stockpile = { 400, 3000 },
    build = {
      house = 2,
      farm = 1,
      camp = 1,
      watchtower = 1,
      sawmill = 1,
      bakery = 1,
      ice_hut = 1,
      market = 1,
      pasture = 1,
    },
    raid_within = 24 * 3600,
  },
  {
    population = 15,
    deliver = { 500, 2000 },
    stockpile = { 2000, 14000 },
    build = {
      house = 3,
      farm = 2,
      camp = 1,
      watchtower = 2,
      sawmill = 1,
      bakery = 1,
      ice_hut = 2,
      market = 1,
      pasture = 1,
      weaver = 1,
      mine = 1,
      depot = 1,
      smelter = 1,
      tailor = 1,
      toolsmith = 1,
      manor = 1,
      ballista = 1,
      greenhouse = 1,
    },
    raid_within = 24 * 3600,
  },
}

-- Anything else is asked for only once the town has some.
local BY_HAND = { wood = true, stone = true, food = true }

---@param kind string
---@param row { id: string, value: integer }
---@param worth integer[]
---@return QuestOffer
local function goods(kind, row, worth)
  local value = math.max(row.value, 1)
  return { type = kind, target = row.id, least = math.ceil(worth[1] / value), most = math.ceil(worth[2] / value) }
end

---@param colony Colony
---@return QuestOffer[]
return function(colony)
  local status, stage = colony:status(), STAGES[1]
  for _, later in ipairs(STAGES) do
    stage = status.population >= later.population and later or stage
  end
  local offers = { { type = "population", least = status.population + 1, most = status.population + 2 } }
  for _, row in ipairs(colony:production().resources) do
    if BY_HAND[row.id] or row.stock > 0 or row.made > 0 then
      local gift, pile = goods("deliver", row, stage.deliver), goods("stockpile", row, stage.stockpile)
      -- A pile that is nearly there already would be no quest.
      pile.least = math.max(pile.least, row.stock + gift.least)
      offers[#offers + 1] = gift
      offers[#offers + 1] = pile
    end
  end
  for _, kind in ipairs(dice.keys(stage.build)) do
    local is_useless = kind == "market" and colony:market().open
    offers[#offers + 1] = not is_useless and { type = "build", target = kind, least = 1, most = stage.build[kind] }
      or nil
  end
  if status.raid_at - status.time <= stage.raid_within then
    offers[#offers + 1] = { type = "survive_raid", least = 1, most = 1 }
  end
  for _, id in ipairs(quests.ids) do
    local amounts = quests.added[id].amounts(colony)
    offers[#offers + 1] = amounts and { type = id, least = amounts.least, most = amounts.most }
  end
  return offers
end
