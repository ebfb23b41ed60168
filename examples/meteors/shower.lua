-- One run for each colony, under its id. Each step is stored, so a restart in the middle only delays it.
local gm = require("gristmill")
local config = require("config")

local FALL_SECONDS, SPREAD, FIRE = 3, 6, "#ff8a3c"

---@param id string
---@return Room
local function room_of(id)
  local colony = gm.colony(id)
  if not colony then
    gm.refuse("colony_gone")
  end
  return assert(colony):room()
end

---@param room Room
---@param text Text
local function tell_all(room, text)
  for _, player in ipairs(room:players()) do
    player:toast(text)
  end
end

---A free tile near someone, so that there is a witness.
---@param room Room
---@return Point?
local function pick_spot(room)
  local players = room:players()
  if #players == 0 then
    gm.refuse("deserted")
  end
  local near = assert(players[gm.random(#players)]:position())
  for _ = 1, 20 do
    local x, y = math.floor(near.x) + gm.random(-SPREAD, SPREAD), math.floor(near.y) + gm.random(-SPREAD, SPREAD)
    local tile = room:tile(x, y)
    if tile and tile.free then
      return { x = x + 0.5, y = y + 0.5 }
    end
  end
end

local shower = gm.sequence("meteors.shower", {
  steps = {
    {
      name = "warn",
      run = function(_, id)
        tell_all(room_of(id), gm.t("coming"))
        return { after = "10s" }
      end,
    },
    {
      name = "aim",
      after = "2s",
      run = function(data, id)
        local room = room_of(id)
        data.spot = pick_spot(room)
        if data.spot then
          room:mark(data.spot, { radius = 1.2, lasts = FALL_SECONDS, color = FIRE })
        end
      end,
    },
    {
      name = "strike",
      after = FALL_SECONDS,
      run = function(data, id)
        local room = room_of(id)
        if data.spot then
          room:spawn("meteors.meteorite", data.spot)
          room:burst(data.spot, { color = FIRE, count = 30 })
        end
        data.left = data.left - 1
        return data.left > 0 and "aim" or nil
      end,
    },
    {
      name = "cool",
      after = "2m",
      run = function(_, id)
        tell_all(room_of(id), gm.t("over"))
      end,
    },
  },
  finally = function(_, ending)
    local colony = gm.colony(ending.key)
    for _, meteorite in ipairs(colony and colony:room():actors("meteors.meteorite") or {}) do
      meteorite:remove()
    end
  end,
})

local function start_everywhere()
  for _, room in ipairs(gm.rooms("colony")) do
    if room:players()[1] and not shower:find(room.id) then
      shower:start({ left = config.meteors }, room.id)
    end
  end
end

gm.every("meteors.season", config.every, start_everywhere)

gm.command("meteors.start", {}, { role = "admin", chat = "/meteors", doc = gm.t("start_doc") }, start_everywhere)

gm.command("meteors.stop", {}, { role = "admin", chat = "/clear_skies", doc = gm.t("stop_doc") }, function()
  for _, room in ipairs(gm.rooms("colony")) do
    shower:cancel(room.id)
  end
end)

gm.screen("meteors", { hud = "top" }, function(player)
  local colony = player:colony()
  local run = colony and shower:find(colony.id)
  if not run then
    return nil
  end
  return run.data.left > 0 and gm.ui.badge(gm.t("to_come", { count = run.data.left }), { icon = "flame", color = FIRE })
    or gm.ui.countdown({ label = gm.t("cooling"), to = run.due_at })
end)
