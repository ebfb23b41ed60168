-- What a player has, and what they can do with it.
local gm = require("gristmill")
local hero = { upgrades = gm.store("upgrades") }
local FOES = { "crypt.rat", "crypt.archer", "crypt.knight", "crypt.king" }

gm.item("crypt.silver", { name = gm.t("silver"), icon = "coins", color = "#cfd8e8" })
gm.item("crypt.potion", { name = gm.t("potion"), icon = "potion", color = "#f0476c" })

---@param player Player
---@return { attack: integer, defence: integer, health: integer }
function hero.stats(player)
  local bought = hero.upgrades:of(player)
  local stats = { attack = 4 + (bought:get("blade") or 0), defence = 0, health = 40 + 8 * (bought:get("heart") or 0) }
  for _, gear in ipairs(gm.has("enchant") and player:gear() or {}) do
    stats.attack = stats.attack + (gear.equipped and gear.attack or 0)
    stats.defence = stats.defence + (gear.equipped and gear.defence or 0)
  end
  return stats
end

---@param player Player
---@param damage integer
---@param by? Actor|Player
function hero.wound(player, damage, by)
  player:hurt(math.ceil(damage * 20 / (20 + hero.stats(player).defence)), by)
end

---@param player Player
---@param foe Actor
---@param damage integer
local function hit(player, foe, damage)
  if foe.kind == "crypt.knight" and foe:get("state") ~= "dazed" then
    foe:room():float(foe, gm.t("blocked"), { color = "#9fb4d8" })
  else
    foe:room():sound("strike", foe)
    foe:hurt(damage, player)
  end
end

local STRIKE = { label = gm.t("strike"), icon = "sword", cooldown = "450ms", repeats = true, animation = "attack" }
STRIKE.on, STRIKE.reach = FOES, 1.6
gm.verb("crypt.strike", STRIKE, function(player, foe)
  hit(player, foe, hero.stats(player).attack)
end)

local WHIRL = { place = "crypt.floor", label = gm.t("whirl"), key = "Space", icon = "zap", cooldown = "4s" }
gm.verb("crypt.whirl", WHIRL, function(player)
  local room = assert(player:room())
  player:animate("jump")
  room:mark(player, { radius = 2.6, lasts = "200ms", color = "#8fe3ff" })
  for _, actor in ipairs(room:within(player, 2.6).actors) do
    if actor:exists() and actor.health then
      hit(player, actor, hero.stats(player).attack)
    end
  end
end)

local DRINK = { place = "crypt.floor", label = gm.t("drink"), key = "1", icon = "potion", cooldown = "3s" }
gm.verb("crypt.drink", DRINK, function(player)
  local health = assert(player:health())
  if health.health == health.max_health then
    gm.refuse("unhurt", gm.t("unhurt"))
  end
  player:spend("crypt.potion")
  player:heal(25)
end)

---@param player Player
---@param health integer
function hero.raise(player, health)
  player:heal(health)
  player:reset_avatar({ "offers", "caption" })
end

gm.verb("crypt.revive", { on = "player", label = gm.t("revive"), icon = "heart", on_offer = true }, function(_, fallen)
  hero.raise(fallen, 12)
end)

return hero
