-- The zones' rocks, and their weak spots.
local gm = require("gristmill")
local layout = require("layout")
local settings = require("settings")
local spoils = require("spoils")
local rocks = {}

local WEAK = { distance = 1.2, radius = 0.6, color = "#ffffff", lasts = 6 }

---@param number integer
---@param is_whole boolean
---@return table
local function shown(number, is_whole)
  local zone = layout.zone_of(number)
  local offers = is_whole and {} or { ["quarry.mine"] = { nobody = true } }
  offers["quarry.see_zone" .. zone] = is_whole and zone > 1 and { nobody = false } or nil
  return {
    figure = { look = is_whole and "quarry.rock" or "quarry.rubble", accent = settings.zones[zone].color },
    scale = is_whole and 1.2 + 0.08 * zone or 1.2,
    solid = is_whole,
    offers = offers,
  }
end

---@param rock Actor
---@return integer
local function number_of(rock)
  return tonumber(rock:get("rock")) --[[@as integer]]
end

gm.actor("quarry.rock", {
  stored = false,
  size = 1,
  health = 1,
  remains = true,
  dot = "#77728a",
  fields = { rock = gm.id() },
  on_timer = function(rock)
    local number = number_of(rock)
    local health = settings.zones[layout.zone_of(number)].health
    rock:set_health(health, health)
    rock:change(shown(number, true))
  end,
})

gm.actor("quarry.weak_spot", {
  stored = false,
  name = ("×%g"):format(settings.play.weak_spot_damage),
  name_range = 4,
  figure = { look = "quarry.weak_spot", accent = WEAK.color, glow = 1 },
  fields = { rock = gm.id() },
  on_timer = function(spot)
    spot:remove()
  end,
})

---@param room Room
function rocks.lay_out(room)
  for number = 0, layout.ROCKS - 1 do
    local rock, centre = shown(number, true), layout.centre(layout.rock(number))
    rock.x, rock.y, rock.facing = centre.x, centre.y, 40 + number * 37 % 100
    rock.health, rock.fields = settings.zones[layout.zone_of(number)].health, { rock = tostring(number) }
    room:spawn("quarry.rock", rock)
  end
end

---After a reload, which may have changed a zone's health or colour. A rock keeps its damage, but is not broken by it.
---@param room Room
function rocks.update(room)
  for _, rock in ipairs(room:actors("quarry.rock")) do
    local number, is_whole = number_of(rock), rock.health > 0
    local health = settings.zones[layout.zone_of(number)].health
    rock:set_health(is_whole and math.max(health - (rock.max_health - rock.health), 1) or 0, health)
    rock:change(shown(number, is_whole))
  end
end

---A weak spot opens a step or two round the rock from the miner, so only one who moves can use it.
---@param room Room
---@param rock Actor
---@param id string
---@param miner Point
local function open_weak_spot(room, rock, id, miner)
  local dx, dy = miner.x - rock.x, miner.y - rock.y
  local length = math.sqrt(dx * dx + dy * dy)
  dx, dy = length > 0 and dx / length or 1, length > 0 and dy / length or 0
  local turn = math.rad(math.random(60, 100)) * (math.random(2) == 1 and 1 or -1)
  local cos, sin = math.cos(turn) * WEAK.distance, math.sin(turn) * WEAK.distance
  local spot = { x = rock.x + dx * cos - dy * sin, y = rock.y + dx * sin + dy * cos, fields = { rock = id } }
  room:spawn("quarry.weak_spot", spot):after(WEAK.lasts)
end

---@param player Player
---@param rock Actor
---@param args { rock: string }
---@return table
function rocks.mine(player, rock, args)
  local room, number = rock:room(), tonumber(args.rock) --[[@as integer]]
  local zone = layout.zone_of(number)
  local swing = gm.quarry.swing(player, zone)
  if zone > swing.best_zone then
    gm.refuse("zone_locked")
  end
  local spot, at = room:find("quarry.weak_spot", args), assert(player:position())
  local is_true = spot and (at.x - spot.x) ^ 2 + (at.y - spot.y) ^ 2 <= WEAK.radius ^ 2
  local damage = is_true and math.floor(swing.damage * settings.play.weak_spot_damage + 0.5) or swing.damage
  local health = rock:hurt(math.min(damage, 1e15), player, { quiet = is_true })
  if is_true then
    rock:animate("hurt")
    room:float(rock, gm.t("weak_spot", { damage = damage }), { big = true, color = WEAK.color })
    room:burst(rock, { color = settings.zones[zone].color, count = 24 })
    room:sound("strike", rock)
  end
  if spot and (is_true or health == 0) then
    spot:remove()
  end
  if health > 0 then
    if (is_true or not spot) and settings.play.weak_spot_damage > 1 then
      open_weak_spot(room, rock, args.rock, at)
    end
    return { damage = damage, health = health }
  end
  rock:change(shown(number, false))
  rock:after(settings.zones[zone].respawn)
  swing.damage = damage
  return spoils.break_rock(player, zone, swing, rock)
end

return rocks
