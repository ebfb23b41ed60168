-- Daily and weekly quests, and those that a colony shares.
local gm = require("gristmill")
local declare = require("declare")

---@param player Player
---@return boolean
local function is_settled(player)
  return #player:colonies() > 0
end

---@param passes fun(status: ColonyStatus): boolean
---@return fun(player: Player): boolean
local function has_colony_that(passes)
  return function(player)
    local colony = player:colony()
    return colony ~= nil and passes(colony:status())
  end
end

---@param player Player
---@return boolean
local function mines(player)
  return player:miner().rocks > 0
end

---@param player Player
---@return boolean
local function has_golems_to_spare(player)
  local keeper = player:keeper()
  return keeper.cap - keeper.room >= 6
end

---@param player Player
---@return boolean
local function can_breed(player)
  local keeper = player:keeper()
  return keeper.cap - keeper.room >= 2 and player:miner().zones[2].open
end

---@param player Player
---@return boolean
local function can_trade(player)
  return gm.market.status().open and has_golems_to_spare(player)
end

---Read once: they change only with a reload, which starts this mod afresh.
---@type Scroll[]?
local scrolls

---@param player Player
---@return boolean
local function can_enchant(player)
  local items, gear = player:items(), player:gear()
  scrolls = scrolls or gm.scrolls()
  for _, scroll in ipairs(scrolls) do
    for _, piece in ipairs(items[scroll.id] and gear or {}) do
      if piece.grade == scroll.grade and piece.target == scroll.target then
        return true
      end
    end
  end
  return false
end

---@param player Player
---@return boolean
local function has_smithy(player)
  local colony = player:colony()
  for _, building in ipairs(colony and colony:buildings() or {}) do
    if building.kind == "smithy" then
      return true
    end
  end
  return false
end

---Cash keeps pace with what a rock pays in their best zone.
---@param player Player
---@return number
local function by_zone(player)
  local zones, scale = player:miner().zones, 1
  for _, zone in ipairs(zones) do
    scale = zone.open and zone.cash / math.max(zones[1].cash, 1) or scale
  end
  return scale
end

local GROUPS = {
  colony = { needs = { "town" }, icon = "house", available = is_settled },
  quarry = { needs = { "golems" }, icon = "pickaxe", available = mines },
  breeding = { needs = { "golems" }, icon = "egg", available = can_breed },
  market = { needs = { "market" }, icon = "shop", available = can_trade },
  enchanting = { needs = { "enchant" }, icon = "scroll", available = can_enchant },
}

---@param repeats "daily"|"weekly"
---@return fun(name: string, group: string, fields: table)
local function repeating(repeats)
  return function(name, group, fields)
    fields.repeats, fields.group, fields.icon = repeats, group, GROUPS[group].icon
    fields.available = fields.available or GROUPS[group].available
    fields.scale = gm.import("golems") and by_zone
    declare(repeats .. "." .. name, GROUPS[group].needs, fields)
  end
end

local daily, weekly = repeating("daily"), repeating("weekly")
local TOKEN = { items = { dust = 1 } }
local GATHERED = "colony.gathered"

-- stylua: ignore start
daily("wood", "colony", { event = GATHERED, where = { resource = "wood" }, count = "amount", goal = 60,
  reward = { cash = 600 } })
daily("stone", "colony", { event = GATHERED, where = { resource = "stone" }, count = "amount", goal = 30,
  reward = { cash = 600 } })
daily("pave", "colony", { event = "colony.paved", count = "tiles", goal = 10, reward = { cash = 300 } })
daily("build", "colony", { event = "colony.built", reward = { cash = 400 } })
daily("rocks", "quarry", { event = "quarry.rock_broken", goal = 50, reward = { cash = 1000, items = { dust = 2 } } })
daily("find", "quarry", { event = "golem.gained", where = { by = "mining" }, goal = 2,
  reward = { cash = 1000, items = { dust = 3 } } })
daily("dissolve", "quarry", { event = "golem.dissolved", count = "count", goal = 2, available = has_golems_to_spare,
  reward = TOKEN })
daily("breed", "breeding", { event = "breed.started", goal = 2, reward = { cash = 1000, items = { dust = 3 } } })
daily("hatch", "breeding", { event = "breed.hatched", reward = { items = { dust = 5 } } })
daily("list", "market", { event = "market.listed", reward = TOKEN })
daily("trade", "market", { event = { "market.bought", "market.sold" }, reward = TOKEN })
daily("enchant", "enchanting", { event = "enchant.attempted", reward = { cash = 500 } })
daily("craft", "enchanting", { event = "gear.crafted", available = has_smithy, reward = { items = { ["956"] = 1 } } })

weekly("gather", "colony", { event = GATHERED, count = "amount", goal = 500, reward = { cash = 4000 } })
weekly("raids", "colony", { event = "colony.raid_ended", where = { won = true }, goal = 2,
  players = function(event) return event.colony:room():players() end,
  available = has_colony_that(function(status) return status.raids_won > 0 end), reward = { items = { dust = 15 } } })
weekly("rocks", "quarry", { event = "quarry.rock_broken", goal = 400,
  reward = { cash = 6000, items = { dust = 15 } } })
weekly("dex", "quarry", { event = "golem.gained", where = { produced = true, first = true }, goal = 3,
  available = function(player)
    local dex = player:dex()
    return mines(player) and dex.cells_produced < dex.cells / 2
  end,
  reward = { cash = 4000, items = { dust = 20 } } })
weekly("hatch", "breeding", { event = "breed.hatched", goal = 8, reward = { cash = 5000, items = { dust = 25 } } })
weekly("sell", "market", { event = "market.sold", goal = 2, reward = { items = { dust = 2 } } })
weekly("enchant", "enchanting", { event = "enchant.attempted", where = { outcome = "success" }, goal = 5,
  reward = { items = { ["6575"] = 1 } } })

declare("together.hamlet", { "town", "golems" }, { shared = true, icon = "users", event = "colony.recruited", goal = 4,
  reward = { items = { dust = 10 } } })
declare("together.harvest", { "town", "golems" }, { shared = true, repeats = "weekly", icon = "wheat",
  event = GATHERED, count = "amount", goal = 1500, reward = { items = { dust = 15 } } })
-- stylua: ignore end
