-- Alarms of raids, above all for members who are online but somewhere else, such as the quarry.
local gm = require("gristmill")
local parts = require("parts")
local alarm = {}

local REMINDER_SECONDS = 120

local coming = gm.store("coming") -- colony → when its goblins arrive

---@param colony Colony
---@param time number # Of the news. What is old, from a catch-up, is not told.
---@param key string
---@param style "good"|"bad"|"urgent"
local function tell_those_away(colony, time, key, style)
  for _, member in ipairs(gm.now() - time < 60 and colony:members() or {}) do
    if member:is_online() and not parts.is_there(member, colony) then
      member:toast(gm.t("alarm." .. key, { colony = colony.name }), style)
    end
  end
end

local reminder = gm.timer("town.raid_soon", function(id)
  local colony, raid_at = gm.colony(id), coming:get(id)
  if colony and raid_at and raid_at > gm.now() then
    tell_those_away(colony, gm.now(), "soon", "urgent")
    for _, player in ipairs(colony:room():players()) do
      player:toast(gm.t("alarm.soon_here"), "urgent")
    end
  end
end)

gm.on("colony.raid_warned", function(event)
  if event.raid_at > gm.now() then
    coming:set(event.colony.id, event.raid_at)
    reminder:at(math.max(gm.now(), event.raid_at - REMINDER_SECONDS), event.colony.id, event.colony.id)
  end
end)

gm.on("colony.raid_began", function(event)
  coming:set(event.colony.id, nil)
  tell_those_away(event.colony, event.time, "began", "urgent")
end)

gm.on("colony.raid_ended", function(event)
  tell_those_away(event.colony, event.time, event.won and "won" or "lost", event.won and "good" or "bad")
end)

gm.on("room.deleted", function(event)
  coming:set(event.room.id, nil)
end)

---To the soonest raid that scouts have seen, on any colony of theirs.
---@param player Player
---@return Widget?
function alarm.countdown(player)
  local name, soonest
  for _, colony in ipairs(player:colonies()) do
    local raid_at = coming:get(colony.id)
    if raid_at and raid_at < (soonest or math.huge) then
      name, soonest = colony.name, raid_at
    end
  end
  return soonest and gm.ui.countdown({ label = gm.t("alarm.countdown", { colony = name }), to = soonest })
end

return alarm
