-- What comes now and then to draw the miners together: a rich vein, and a boulder. Both pay in ordinary rocks of each
-- miner's best zone, with the same cash and the same odds, so they make mining faster and never better.
local gm = require("gristmill")
local avatars = require("avatars")
local layout = require("layout")
local settings = require("settings")
local spoils = require("spoils")
local gatherings = {}

local play = settings.play
-- Swings that are this near in time count as together.
local TOGETHER_SECONDS = math.max(2, 2 * settings.swing)
-- It takes this many that counted to earn a share of a boulder.
local SWINGS_FOR_A_SHARE = 3
local GOLD, EMBER = "#ffd23f", "#ff7a2f"

---@class Gathering
---@field every number
---@field lasts number
---@field miners integer
---@field spawn fun(): table

---@type table<string, Gathering>
local KINDS = {
  ["quarry.vein"] = {
    every = play.vein_every,
    lasts = play.vein_lasts,
    miners = 1,
    spawn = function()
      return {
        x = layout.zone(math.random(layout.ZONES)).x + 1.5 + 8 * math.random(0, 1),
        y = layout.RAILS_Y - 1.2,
        fields = { rock = "vein" },
      }
    end,
  },
  ["quarry.boulder"] = {
    every = play.boulder_every,
    lasts = play.boulder_lasts,
    miners = play.boulder_miners,
    spawn = function()
      return { x = layout.BOULDER.x, y = layout.BOULDER.y, fields = { rock = "boulder" } }
    end,
  },
}

---@param room Room
---@param kind string
local function schedule(room, kind)
  local fuse = room:find("quarry.fuse", { kind = kind })
    or room:spawn("quarry.fuse", { x = 0.5, y = 0.5, fields = { kind = kind } })
  fuse:after(math.max(KINDS[kind].every, 1))
end

---@param actor Actor
local function finish(actor)
  local room = actor:room()
  room:burst(actor, { style = "rubble", count = 30 })
  room:sound("crumble", actor)
  actor:remove()
  schedule(room, actor.kind)
  avatars.update_all(room)
end

gm.actor("quarry.fuse", {
  stored = false,
  hidden = true,
  fields = { kind = gm.id() },
  on_timer = function(fuse)
    local room, name = fuse:room(), fuse:get("kind")
    local kind = KINDS[name]
    if kind.every == 0 then
      return fuse:remove()
    elseif #room:players() < kind.miners then
      return schedule(room, name)
    end
    local options = kind.spawn()
    options.countdown = gm.now() + kind.lasts
    local actor = room:spawn(name, options)
    actor:after(kind.lasts)
    room:burst(actor, { style = "dust", count = 30 })
    room:sound("quest")
    avatars.update_all(room)
  end,
})

local BY_PLAYER = gm.map(gm.number(0), 1000, { default = {} })

gm.actor("quarry.vein", {
  stored = false,
  name = gm.t("vein.name"),
  name_color = GOLD,
  caption = gm.t("vein.hint"),
  figure = { look = "quarry.vein", accent = GOLD, glow = 0.8 },
  radius = 0.7,
  bumps = true,
  dot = GOLD,
  fields = { rock = gm.id(), struck_at = BY_PLAYER, damage = BY_PLAYER },
  on_timer = finish,
})

gm.actor("quarry.boulder", {
  stored = false,
  name = gm.t("boulder.name"),
  name_color = EMBER,
  caption = gm.t("boulder.hint", { miners = play.boulder_miners }),
  figure = { look = "quarry.boulder", accent = EMBER, glow = 0.5 },
  radius = 1.1,
  bumps = true,
  dot = EMBER,
  health = play.boulder_swings,
  bar = "always",
  fields = { rock = gm.id(), struck_at = BY_PLAYER, swings = BY_PLAYER },
  on_timer = finish,
})

---Notes a swing, and gives how many are swinging together, this player included.
---@param actor Actor
---@param player Player
---@return integer
local function join_in(actor, player)
  local struck_at, together = actor:get("struck_at"), 0
  struck_at[player.id] = gm.now()
  for _, time in pairs(struck_at) do
    together = together + (gm.now() - time <= TOGETHER_SECONDS and 1 or 0)
  end
  actor:set("struck_at", struck_at)
  return together
end

---@param actor Actor
---@param field string
---@param player Player
---@param amount number
local function note(actor, field, player, amount)
  local amounts = actor:get(field)
  amounts[player.id] = amount
  actor:set(field, amounts)
end

---Each miner works at a rock of their own in it, and there is always another.
---@param player Player
---@param vein Actor
---@return table
function gatherings.mine_vein(player, vein)
  local room, swing = vein:room(), gm.quarry.swing(player)
  swing.damage = math.floor(swing.damage * (1 + play.vein_bonus * (join_in(vein, player) - 1)) + 0.5)
  local done, whole = (vein:get("damage")[player.id] or 0) + swing.damage, settings.zones[swing.best_zone].health
  note(vein, "damage", player, done < whole and done or 0)
  vein:animate("hurt")
  room:burst(vein, { color = GOLD })
  room:sound("chip", vein)
  if done < whole then
    return { damage = swing.damage, health = whole - done }
  end
  return spoils.break_rock(player, swing.best_zone, swing, vein)
end

---@param boulder Actor
local function share_out(boulder)
  local room, swings = boulder:room(), boulder:get("swings")
  for _, player in ipairs(room:players()) do
    if (swings[player.id] or 0) >= math.min(SWINGS_FOR_A_SHARE, play.boulder_swings / play.boulder_miners) then
      local swing = gm.quarry.swing(player)
      for _ = 1, play.boulder_rocks do
        spoils.award(room, player, swing.best_zone, swing.cash, boulder)
      end
      spoils.show_cash(room, player, math.min(swing.cash * play.boulder_rocks, 2 ^ 53 - 1), boulder)
      player:animate("cheer")
    end
  end
  finish(boulder)
end

---Its health is in swings, so that a new player's help counts as much as anyone's.
---@param player Player
---@param boulder Actor
---@return table
function gatherings.mine_boulder(player, boulder)
  local health, last_swing = boulder.health, boulder:get("struck_at")[player.id] or -math.huge
  if join_in(boulder, player) < play.boulder_miners then
    -- Once for a run of swings, or the words would pile up over the boulder's sign.
    if gm.now() - last_swing > TOGETHER_SECONDS then
      boulder:room():float(boulder, gm.t("boulder.too_few"))
    end
    return { damage = 0, health = health }
  end
  note(boulder, "swings", player, (boulder:get("swings")[player.id] or 0) + 1)
  if health > 1 then
    boulder:hurt(1, player)
  else
    share_out(boulder)
  end
  return { damage = 1, health = health - 1 }
end

---Starts the count to each that is neither there nor on its way.
---@param room Room
function gatherings.start(room)
  for _, name in ipairs({ "quarry.vein", "quarry.boulder" }) do
    if KINDS[name].every > 0 and not room:find("quarry.fuse", { kind = name }) then
      schedule(room, name)
    end
  end
end

return gatherings
