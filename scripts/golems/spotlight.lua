-- The moment when a golem comes out of a rock or an egg.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local welcome = gm.import("welcome")
local spotlight = {}

local FIND_SHOWN_FOR, HATCHLING_SHOWN_FOR = "20s", "1m"

---@class Arrival
---@field golem string # Its uid.
---@field hatched? boolean
---@field notes string[] # Keys under `arrival`.

local fresh = gm.store("fresh") -- a player's id → the Arrival on their HUD

local fade = gm.timer("golems.fade", function(id)
  fresh:set(id, nil)
end)

---For someone who is away, it waits until they are back in a room.
---@param player Player
---@param arrival Arrival
local function show(player, arrival)
  fresh:set(player.id, arrival)
  if player:room() then
    fade:after(arrival.hatched and HATCHLING_SHOWN_FOR or FIND_SHOWN_FOR, player.id, player.id)
  else
    fade:cancel(player.id)
  end
end

---@param event { player: Player }
local function dismiss(event)
  fresh:set(event.player.id, nil)
  fade:cancel(event.player.id)
end

gm.on("room.entered", function(event)
  local waiting = not fade:due(event.player.id) and fresh:get(event.player.id)
  if waiting and welcome.is_reporting(event.player) then
    dismiss(event)
  elseif waiting then
    show(event.player, waiting)
  end
end)

gm.on("breed.started", dismiss)
gm.on("player.deleted", dismiss)

gm.on("golem.gained", { where = { by = "mining" } }, function(event)
  show(event.player, { golem = event.golem.uid, notes = event.first and { "first" } or {} })
end)

gm.on("breed.hatched", function(event)
  local arrival = { golem = event.golem.uid, hatched = true, notes = {} }
  for _, note in ipairs({ "promoted", "mutated", "discovered" }) do
    arrival.notes[#arrival.notes + 1] = event[note] and note or nil
  end
  -- A window may be covering the HUD.
  event.player:toast(gm.t("arrival.cracking"))
  show(event.player, arrival)
end)

---@param player Player
---@param arrival Arrival?
---@return Widget?
local function reveal(player, arrival)
  local golem = arrival and gm.golem(arrival.golem)
  if not (arrival and golem and golem.owner == player.id) then
    return nil
  end
  local notes = { align = "center" }
  for i, note in ipairs(arrival.notes) do
    notes[i] = ui.badge(gm.t("arrival." .. note), { icon = "sparkles", color = "#f2b233" })
  end
  return ui.reveal({
    key = golem.uid,
    seconds = arrival.hatched and 2 or 0,
    label = gm.t("arrival.cracking"),
    figure = arrival.hatched and { look = "golems.egg", accent = "#b48ce8" } or nil,
    style = "good",
    ui.row({
      align = "center",
      ui.text(gm.t(arrival.hatched and "arrival.hatched" or "arrival.mined"), { style = "heading" }),
    }),
    ui.row({
      align = "center",
      pieces.owned_card(golem),
      golem.place == "wallet" and pieces.is_in_quarry(player) and pieces.carry_button(golem),
    }),
    #notes > 0 and ui.row(notes),
  })
end

---What has just come to them, for as long as it is news.
---@param player Player
---@return Widget?
function spotlight.fresh(player)
  return reveal(player, fresh:get(player.id))
end

---The same, if it came out of an egg.
---@param player Player
---@return Widget?
function spotlight.hatchling(player)
  local arrival = fresh:get(player.id)
  return reveal(player, arrival and arrival.hatched and arrival or nil)
end

return spotlight
