-- The first evening: one line of steps through the whole game, and branches for what may take a wait.
local gm = require("gristmill")
local colony_steps = require("colony_steps")
local declare = require("declare")

---The step that the main line has reached.
---@type string?
local last

---Each counts from the start, so what is done out of turn need not be done again.
---@param name string
---@param needs string[]
---@param after string?
---@param fields table
---@return string? id
local function branch(name, needs, after, fields)
  fields.after, fields.early, fields.hint = after, true, gm.t("starter." .. name .. ".hint")
  return declare("starter." .. name, needs, fields) or after
end

---@param name string
---@param needs string[]
---@param fields table
local function step(name, needs, fields)
  last = branch(name, needs, last, fields)
end

---@param kind string
---@param reward table
local function building_step(kind, reward)
  step(kind, { "town" }, colony_steps.building(kind, reward))
end

step(
  "gather",
  { "town" },
  { icon = "axe", event = "colony.gathered", count = "amount", goal = 20, reward = { cash = 50 } }
)
building_step("house", { cash = 20 })
building_step("tavern", { gear = gm.import("enchant") and "iron_sword" or nil })
local tavern = last

step("equip", { "town", "enchant" }, {
  icon = "sword",
  event = "gear.changed",
  filter = function(event)
    for _, piece in ipairs(event.player:gear()) do
      if piece.equipped and piece.target == "WEAPON" then
        return true
      end
    end
    return false
  end,
  reward = { cash = 20 },
})
building_step("farm", { cash = 20 })
building_step("camp", { cash = 20 })

step("rocks", { "golems" }, {
  icon = "pickaxe",
  event = "quarry.rock_broken",
  goal = 15,
  reward = { golem = "stone:common:0.5" },
})
step("mount", { "golems" }, {
  icon = "gem",
  event = "golem.moved",
  filter = function(event)
    return event.golem.place == "mounted"
  end,
  reward = { items = { ["955"] = gm.import("enchant") and 3 or nil, dust = 1 } },
})
step("enchant", { "town", "golems", "enchant" }, {
  icon = "scroll",
  event = "enchant.attempted",
  reward = { cash = 100, items = { dust = 1 } },
})
step("upgrade", { "golems" }, { icon = "wrench", event = "quarry.upgraded", reward = { items = { dust = 3 } } })
step("find", { "golems" }, {
  icon = "search",
  event = "golem.gained",
  where = { by = "mining" },
  reward = { golem = "stone:common:0.5" },
})
-- An egg from the two golems above costs 11,050. It is a step of its own because a quest's prizes are fixed once it is
-- begun, and this must reach everyone who has yet to breed.
step("nest", { "golems" }, {
  icon = "gift",
  event = "golem.gained",
  where = { by = "grant" },
  met = function()
    return true
  end,
  reward = { cash = 12000 },
})
step("breed", { "golems" }, { icon = "egg", event = "breed.started", reward = { items = { dust = 5 } } })
branch(
  "hatch",
  { "golems" },
  last,
  { icon = "sparkles", event = "breed.hatched", aside = true, reward = { items = { dust = 10 } } }
)
branch(
  "sell",
  { "market" },
  last,
  { icon = "shop", event = "market.listed", aside = true, reward = { items = { dust = 1 } } }
)

local recruit = branch("recruit", { "town" }, tavern, {
  icon = "users",
  event = "colony.recruited",
  met = function(player)
    local colony = player:colony()
    return colony and colony:status().population > 0
  end,
  reward = { cash = 20 },
})
branch("raid", { "town" }, recruit, {
  icon = "shield",
  event = "colony.raid_ended",
  aside = true,
  players = function(event)
    return gm.now() - event.time < 60 and event.colony:room():players() or {}
  end,
  reward = { cash = 100 },
})

return { recruit = recruit }
