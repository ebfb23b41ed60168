-- Who has which base, and who is stealing what. Both are fields of actors that are not stored, so they are undone
-- with a transaction and outlast a reload, but end with the process. Everything of value is in the store.
local gm = require("gristmill")
local state = {}

---The instance that they are in, if they are in the quarry.
---@param player Player
---@return Room?
function state.room_of(player)
  local room = player:room()
  return room and room.kind == "quarry" and room or nil
end

---@param player Player
---@return Room
function state.require_room(player)
  return state.room_of(player) or gm.refuse("not_in_room", gm.t("refused.not_in_room")) --[[@as Room]]
end

---@param room Room
---@param player Player
---@return Actor?
function state.base_of(room, player)
  return room:find("quarry.base", { owner = player.id })
end

---@param room Room
---@param base integer
---@return Player?
function state.owner_of(room, base)
  local id = assert(room:find("quarry.base", { base = base })):get("owner")
  return id and gm.player(id)
end

---@param room Room
---@param thief Player
---@return Actor?
function state.theft_by(room, thief)
  return room:find("quarry.theft", { thief = thief.id })
end

---Their theft, once they have lifted the golem.
---@param room Room
---@param thief Player
---@return Actor?
function state.getaway_of(room, thief)
  return room:find("quarry.theft", { thief = thief.id, carrying = true })
end

---@param room Room
---@return Theft[]
function state.thefts(room)
  local thefts = {}
  for i, theft in ipairs(room:actors("quarry.theft")) do
    thefts[i] = {
      thief = gm.player(theft:get("thief")),
      owner = gm.player(theft:get("owner")),
      golem = theft:get("golem"),
      carrying = theft:get("carrying"),
      from = theft:get("from"),
      to = theft:get("to"),
    }
  end
  return thefts
end

---Nothing can be stolen from them before this.
---@param player Player
---@return number
function state.safe_until(player)
  local record = gm.quarry.record(player)
  return math.max(record.protected_until_ms, record.locked_until_ms) / 1000
end

---The screens are in scripts/golems, which loads after this mod, and which a site may have removed.
---@param player Player
---@param screen string
---@param args? table
function state.open_screen(player, screen, args)
  pcall(player.open, player, screen, args)
end

---@param time number
---@return integer
function state.in_ms(time)
  return math.floor(time * 1000 + 0.5)
end

return state
