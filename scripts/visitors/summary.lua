-- The town as a visitor finds it. It goes by the colony's own time, so it is the same in a catch-up as it was live.
-- It names no player: a story is kept for as long as its teller stays, and a prompt leaves the server.
local gm = require("gristmill")

local REMEMBERED = 6
local MOST_RESIDENTS = 12
local LEAST_WALL = 20
local HOUR = 3600

local memories = gm.store("memories") -- colony → its latest happenings, newest first

---@param what string
---@return fun(event: table)
local function remember(what)
  return function(event)
    local kept = memories:get(event.colony.id) or {}
    local told = what == "raid" and (event.won and "raid_won" or "raid_lost") or what
    table.insert(kept, 1, { what = told, time = event.time, name = event.name, goblins = event.goblins })
    kept[REMEMBERED + 1] = nil
    memories:set(event.colony.id, kept)
  end
end

gm.on("colony.raid_ended", remember("raid"))
gm.on("colony.recruited", remember("moved_in"))
gm.on("colony.colonist_left", remember("left_hungry"))
gm.on("colony.winter_ended", remember("thaw"))

gm.on("room.deleted", function(event)
  memories:set(event.room.id, nil)
end)

---@class Town
---@field name string
---@field season "summer"|"autumn"|"winter"
---@field population integer
---@field free_beds integer
---@field hungry integer
---@field stock table<string, integer>
---@field shortage? string # A resource.
---@field plenty? string # One that the Mill is full of.
---@field buildings table<string, integer>
---@field damaged integer
---@field residents { name: string, job: string?, quirk: string? }[]
---@field waiting { name: string, quest: VisitorQuest }[]
---@field walled boolean
---@field conveyors integer
---@field caravan_here boolean
---@field hours_to_raid integer
---@field recent { what: string, hours_ago: integer, name: string?, goblins: integer? }[]

---Food if it is running out, or else the scarcest of what the town has any use for.
---@param town Town
---@param status ColonyStatus
---@param production Production
local function add_stock(town, status, production)
  local least, basic = status.capacity / 5, { wood = true, stone = true, food = true }
  for _, row in ipairs(production.resources) do
    town.stock[row.id] = (row.stock > 0 or row.level <= status.level) and row.stock or nil
    town.plenty = town.plenty or not row.coin and row.stock >= status.capacity * 0.9 and row.id or nil
    if row.stock < least and (row.used > row.made or basic[row.id] and row.id ~= "food") then
      town.shortage, least = row.id, row.stock
    end
  end
  if (production.food_lasts or math.huge) < HOUR / 2 and town.stock.food then
    town.shortage = "food"
  end
end

---@param town Town
---@param colony Colony
local function add_people(town, colony)
  for i, colonist in ipairs(colony:colonists()) do
    town.hungry = town.hungry + (colonist.hungry and 1 or 0)
    town.residents[(i - 1) % MOST_RESIDENTS + 1] = { name = colonist.name, job = colonist.job, quirk = colonist.quirk }
  end
  for i, visitor in ipairs(colony:visitors()) do
    town.waiting[i] = { name = visitor.name, quest = visitor.quest }
  end
end

---@param colony Colony
---@return Town
return function(colony)
  local status = colony:status()
  ---@type Town
  local town = {
    name = colony.name,
    season = status.winter and "winter" or status.season_ends_at - status.time < 12 * HOUR and "autumn" or "summer",
    population = status.population,
    free_beds = math.max(status.beds - status.population, 0),
    hours_to_raid = math.max(math.ceil((status.raid_at - status.time) / HOUR), 0),
    walled = status.walls >= LEAST_WALL,
    conveyors = status.belts,
    caravan_here = colony:market().here,
    hungry = 0,
    damaged = 0,
    stock = {},
    buildings = {},
    residents = {},
    waiting = {},
    recent = {},
  }
  add_stock(town, status, colony:production())
  add_people(town, colony)
  for _, building in ipairs(colony:buildings()) do
    town.buildings[building.kind] = (town.buildings[building.kind] or 0) + 1
    town.damaged = town.damaged + (building.damaged and 1 or 0)
  end
  for i, memory in ipairs(memories:get(colony.id) or {}) do
    local hours_ago = math.floor((status.time - memory.time) / HOUR)
    town.recent[i] = { what = memory.what, hours_ago = hours_ago, name = memory.name, goblins = memory.goblins }
  end
  return town
end
