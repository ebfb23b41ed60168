-- How each player's avatar is shown, what it may do and where its arrow points, all worked out from the present state.
local gm = require("gristmill")
local layout = require("layout")
local settings = require("settings")
local state = require("state")
local avatars = {}

---Of each base, and of its owner's tunic.
avatars.COLORS = { "#f0625d", "#4f9df0", "#f5a531", "#a479e8", "#27b8a5", "#f27db4", "#5f74e0", "#e87d3e" }

---@param spot Point
---@param label string
---@return Guide
local function towards(spot, label)
  return { x = spot.x, y = spot.y, label = gm.t(label) }
end

---@param room Room
---@param player Player
---@param base integer
---@param carried? Golem
---@return Guide?
local function guide_for(room, player, base, carried)
  local robbery = room:find("quarry.theft", { owner = player.id, carrying = true })
  if carried and carried.place == "stolen_out" then
    return towards(layout.centre(layout.doormat(base)), "home")
  elseif robbery then
    return { player = robbery:get("thief"), label = gm.t("thief") }
  elseif carried then
    return towards(layout.centre(layout.base(base)), "home")
  end
  local boulder = room:find("quarry.boulder")
  local sight = boulder or room:find("quarry.vein")
  -- Just in front of it, so that the pin does not cover its name.
  return sight and towards({ x = sight.x, y = sight.y + 2 }, boulder and "boulder.name" or "vein.name")
end

---@param player Player
---@param carried? Golem
---@return string[]
local function verbs_left_out(player, carried)
  local verbs, record = {}, gm.quarry.record(player)
  if record.protected_until_ms <= state.in_ms(gm.now()) then
    verbs[1] = "quarry.first_steal"
  end
  for zone = 2, 1 + record.zone do
    verbs[#verbs + 1] = "quarry.see_zone" .. zone
  end
  if not carried or carried.place == "stolen_out" then
    verbs[#verbs + 1] = "quarry.set_down"
  end
  if carried and carried.place == "stolen_out" then
    for _, verb in ipairs({ "mine", "steal", "first_steal", "open_pedestal", "see_lock" }) do
      verbs[#verbs + 1] = "quarry." .. verb
    end
  end
  return verbs
end

---@param player Player
function avatars.update(player)
  local room = state.room_of(player)
  local seat = room and state.base_of(room, player)
  if not room or not seat then
    return
  end
  local base, carried = seat:get("base"), player:carrying()
  local is_thief, guide = carried and carried.place == "stolen_out", guide_for(room, player, base, carried)
  player:change_avatar({
    color = avatars.COLORS[base],
    speed = is_thief and settings.theft.speed or settings.walk_speed,
    offers = carried and is_thief and { ["quarry.tag"] = { only = carried.owner } } or {},
    without = verbs_left_out(player, carried),
    guide = guide,
  })
  if not guide then
    player:reset_avatar({ "guide" })
  end
end

---@param room Room
function avatars.update_all(room)
  for _, player in ipairs(room:players()) do
    avatars.update(player)
  end
end

gm.on("golem.moved", function(event)
  local places = { [event.from] = true, [event.golem.place] = true }
  local carrier = places.carrying and event.player or places.stolen_out and event.thief and gm.player(event.thief)
  if carrier then
    local carried = carrier:carrying()
    carrier:wear("overhead", carried and carried.figure)
    avatars.update(carrier)
  end
end)

return avatars
