-- After the first evening: three lines of steps, for winter, defence and industry. Each step appears once the colony
-- can use what it teaches, and is left out on a server whose config lacks that.
local gm = require("gristmill")
local colony_steps = require("colony_steps")
local declare = require("declare")
local starter = require("starter")

---@class GrowingStep
---@field name string
---@field needs string # The kind of building whose level the colony must have reached.
---@field fields table
---@field is_timely? fun(status: ColonyStatus): boolean # What else it waits for.

---@param player Player
---@return ColonyStatus?
local function status_of(player)
  local colony = player:colony()
  return colony and colony:status()
end

---@param kind string
---@return GrowingStep
local function build(kind)
  return { name = kind, needs = kind, fields = colony_steps.building(kind, {}) }
end

---@param name string
---@param needs string
---@param fields table
---@param is_met? fun(colony: Colony): boolean?
---@return GrowingStep
local function deed(name, needs, fields, is_met)
  fields.players = colony_steps.members
  fields.met = is_met and function(player)
    local colony = player:colony()
    return colony and is_met(colony)
  end
  return { name = name, needs = needs, fields = fields }
end

---@param resource string
---@param workshop string
---@return GrowingStep
local function make(resource, workshop)
  return deed(
    resource,
    workshop,
    { icon = "box", event = "colony.first_made", where = { resource = resource } },
    function(colony)
      for _, row in ipairs(colony:production().resources) do
        if row.id == resource then
          return row.total > 0
        end
      end
    end
  )
end

---@param after string?
---@param steps GrowingStep[]
local function line(after, steps)
  for _, step in ipairs(after and steps or {}) do
    local level, fields = gm.building_level(step.needs), step.fields
    if level then
      fields.after, fields.early, fields.hint = after, true, gm.t("growing." .. step.name .. ".hint")
      fields.reward = { cash = 25 * level }
      fields.available = function(player)
        local status = status_of(player)
        return status and status.level >= level and (not step.is_timely or step.is_timely(status))
      end
      after = declare("growing." .. step.name, { "town" }, fields)
    end
  end
end

local WALL_TILES = 20

-- Whether or not the player was there for the raid: one who never is needs towers most.
local watchtower = build("watchtower")
function watchtower.is_timely(status)
  return status.raids_won + status.raids_lost > 0
end

local chief =
  deed("chief", "wall", { icon = "crown", event = "colony.raid_ended", where = { chief = "beaten" }, aside = true })
function chief.is_timely(status)
  return status.band.chief ~= nil
end

line(starter.recruit, {
  build("ice_hut"),
  deed("mill", "sawmill", { icon = "box", event = "colony.upgraded" }, function(colony)
    return colony:status().upgrades > 0
  end),
  build("sawmill"),
  build("bakery"),
  deed("winter", "ice_hut", {
    icon = "snowflake",
    event = "colony.winter_ended",
    aside = true,
    filter = function(event)
      return event.colony:status().population > 0
    end,
  }),
  build("greenhouse"),
})

line(starter.recruit, {
  watchtower,
  deed(
    "wall",
    "wall",
    { icon = "shield", event = "colony.walled", count = "tiles", goal = WALL_TILES },
    function(colony)
      return colony:status().walls >= WALL_TILES
    end
  ),
  deed("gate", "gate", { icon = "key", event = "colony.walled", where = { kind = "gate" } }),
  chief,
  build("ballista"),
})

line(starter.recruit, {
  build("market"),
  deed("order", "market", { icon = "scroll", event = "colony.trade_set", where = { on = true } }),
  deed("trade", "market", { icon = "coins", event = "colony.traded" }, function(colony)
    return colony:status().gold_earned > 0
  end),
  build("pasture"),
  make("cloth", "weaver"),
  build("mine"),
  build("depot"),
  make("iron", "smelter"),
  make("coats", "tailor"),
  make("tools", "toolsmith"),
  deed("conveyor", "conveyor", { icon = "map", event = "colony.belt_laid" }, function(colony)
    return colony:status().belts > 0
  end),
  build("manor"),
  build("guildhall"),
})
