-- What a broken rock gives, whether it stood in a zone or came out of a vein or a boulder.
local gm = require("gristmill")
local spoils = {}

---Pays for one rock of a zone, and rolls its drop.
---@param room Room
---@param player Player
---@param zone integer
---@param cash integer
---@param at Actor
---@return { golem: Golem?, missed: boolean? }
function spoils.award(room, player, zone, cash, at)
  gm.quarry.change_record(player, { rocks = gm.quarry.record(player).rocks + 1 })
  player:give("cash", cash, "mining")
  local drop = gm.quarry.roll_drop(player, zone)
  local golem = drop.golem
  if golem then
    local text = gm.t("found", { rarity = golem.rarity_name, species = golem.name })
    room:reveal(at, { figure = golem.figure, text = text, to = player, rank = golem.rarity })
  end
  gm.emit("quarry.rock_broken", { player = player, zone = zone, cash = cash, golem = golem, missed = drop.missed })
  return drop
end

---@param room Room
---@param player Player
---@param cash integer
---@param at Actor
function spoils.show_cash(room, player, cash, at)
  room:toss(at, "cash", player)
  room:sound("coins", at)
  player:shake(0.12)
  room:float(player, gm.t("cash", { cash = cash }), { color = "#ffcf4d" })
end

---Awards one rock, and gives the result of `quarry.mine` for the swing that won it.
---@param player Player
---@param zone integer
---@param swing { damage: integer, cash: integer }
---@param at Actor
---@return table
function spoils.break_rock(player, zone, swing, at)
  local room = at:room()
  spoils.show_cash(room, player, swing.cash, at)
  local drop = spoils.award(room, player, zone, swing.cash, at)
  return {
    damage = swing.damage,
    health = 0,
    cash = swing.cash,
    golem = drop.golem and drop.golem.uid,
    missed = drop.missed,
  }
end

return spoils
