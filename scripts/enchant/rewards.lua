-- Scrolls from raids, deliveries and mining. None is ever sold for cash.
local gm = require("gristmill")

local config = gm.config({
  raid_scrolls = gm.integer(0, 100, { default = 3, doc = "For each member, when a raid is won." }),
  raid_extras = gm.map(gm.integer(1, 100), 8, { default = { ["13540"] = 2 }, doc = "The same, by item id." }),
  order_percent = gm.number(0, 100, { default = 50, doc = "Each member's chance of a scroll from a delivery." }),
  order_daily_cap = gm.integer(0, 1000, { default = 3, doc = "From deliveries, for each player and UTC day." }),
  mining_percent = gm.number(0, 100, { default = 2, doc = "The chance of a scroll from a broken rock." }),
  mining_daily_cap = gm.integer(0, 1000, { default = 5, doc = "From mining, for each player and UTC day." }),
  drops = gm.map(gm.record({ weapon = gm.id(), armor = gm.id() }), 6, {
    doc = "The scrolls that drop for each grade. A player gets those for what they wear, or else D.",
    default = {
      D = { weapon = "955", armor = "956" },
      C = { weapon = "951", armor = "952" },
      B = { weapon = "947", armor = "948" },
      A = { weapon = "729", armor = "730" },
      S = { weapon = "959", armor = "960" },
    },
  }),
})

local found = gm.store("found") -- { source, player's id } → { day, count }

---@param player Player
---@return string?
local function draw(player)
  local wanted = {}
  for _, piece in ipairs(player:gear()) do
    local drops = piece.equipped and config.drops[piece.grade]
    if drops then
      wanted[#wanted + 1] = piece.target == "WEAPON" and drops.weapon or drops.armor
    end
  end
  if #wanted == 0 and config.drops.D then
    wanted = { config.drops.D.weapon, config.drops.D.armor }
  end
  return #wanted > 0 and wanted[gm.random(#wanted)] or nil
end

---An admin may have taken any scroll out of the XML.
---@param player Player
---@param scroll string?
---@param count integer
---@return boolean
local function give(player, scroll, count)
  if not (scroll and gm.item_exists(scroll)) then
    return false
  end
  player:give(scroll, count)
  player:toast(gm.t("found", { count = count, what = gm.item_name(scroll) }), "good")
  return true
end

---The day is that of the event, but never goes back, so colonies that catch up in turn share one cap.
---@param player Player
---@param source "order"|"mining"
---@param time number
local function chance_of_one(player, source, time)
  if gm.random() * 100 >= config[source .. "_percent"] then
    return
  end
  local key, day = { source, player.id }, math.floor(gm.period("day", time).from / 86400)
  local tally = found:get(key)
  tally = tally and tally.day >= day and tally or { day = day, count = 0 }
  if tally.count < config[source .. "_daily_cap"] and give(player, draw(player), 1) then
    found:set(key, { day = tally.day, count = tally.count + 1 })
  end
end

gm.on("colony.raid_ended", function(event)
  for _, member in ipairs(event.won and event.colony:members() or {}) do
    if config.raid_scrolls > 0 then
      give(member, draw(member), config.raid_scrolls)
    end
    for scroll, count in pairs(config.raid_extras) do
      give(member, scroll, count)
    end
  end
end)

gm.on("colony.order_filled", function(event)
  for _, member in ipairs(event.colony:members()) do
    chance_of_one(member, "order", event.time)
  end
end)

gm.on("quarry.rock_broken", function(event)
  chance_of_one(event.player, "mining", gm.now())
end)
