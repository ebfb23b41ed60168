-- Notices that a player has been away, which is to be in no room.
--
-- A crash tells nobody that they left. So whoever is in a room is also noted every few minutes, and after a crash their
-- absence counts from then, and not from when they came in.
local gm = require("gristmill")
local parts = require("parts")
local absences = {}

local config = gm.config({
  away_minutes = gm.integer(10, nil, { default = 30, doc = "How long a player must be away to get the report." }),
})

local NOTE_EVERY = "5m"

local store = gm.store("absences") -- for each player: "seen" → { time, snapshots }, "latest" → StoredAbsence

---@param player Player
---@return { time: number, snapshots: table<string, any> }
local function note_seen(player)
  local seen = { time = gm.now(), snapshots = parts.snapshots(player) }
  store:of(player):set("seen", seen)
  return seen
end

local still_here ---@type Timer
still_here = gm.timer("welcome.still_here", function(id)
  local player = gm.player(id)
  if player and player:room() then
    note_seen(player)
    still_here:after(NOTE_EVERY, id, id)
  end
end)

gm.on("room.left", function(event)
  note_seen(event.player)
  still_here:cancel(event.player.id)
end)

gm.on("room.entered", function(event)
  local player = event.player
  local left = store:of(player):get("seen")
  local back = note_seen(player)
  still_here:after(NOTE_EVERY, player.id, player.id)
  if left and back.time - left.time >= config.away_minutes * 60 then
    local absence = { from = left.time, to = back.time, before = left.snapshots, after = back.snapshots }
    store:of(player):set("latest", absence)
    if parts.sections(player, absence)[1] then
      player:open("welcome")
    end
  end
end)

---@param player Player
---@return StoredAbsence?
function absences.latest(player)
  return store:of(player):get("latest")
end

---In a listener of `room.entered`: whether this return gets the report.
---@param player Player
---@return boolean
function absences.is_reporting(player)
  local latest = absences.latest(player)
  return latest ~= nil and latest.to == gm.now()
end

return absences
