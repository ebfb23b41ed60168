-- The moment when a golem comes out of a rock or an egg.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local spotlight = {}

local SHOWN_FOR = "20s"

---@class Arrival
---@field golem string # Its uid.
---@field hatched? boolean
---@field notes string[] # Keys under `arrival`.

local fresh = gm.store("fresh") -- a player's id → the Arrival on their HUD
local hatchlings = gm.store("hatchlings") -- a player's id → the Arrival from their last egg

local fade = gm.timer("golems.fade", function(id)
  fresh:set(id, nil)
end)

---For someone who is away, it waits until they are back.
---@param player Player
---@param arrival Arrival
local function show(player, arrival)
  fresh:set(player.id, arrival)
  if player:is_online() then
    fade:after(SHOWN_FOR, player.id, player.id)
  else
    fade:cancel(player.id)
  end
end

gm.on("player.joined", function(event)
  local waiting = fresh:get(event.player.id)
  if waiting then
    show(event.player, waiting)
  end
end)

gm.on("golem.gained", function(event)
  if event.by == "mining" then
    show(event.player, { golem = event.golem.uid, notes = event.first and { "first" } or {} })
  end
end)

gm.on("breed.hatched", function(event)
  local arrival = { golem = event.golem.uid, hatched = true, notes = {} }
  for _, note in ipairs({ "promoted", "mutated", "discovered" }) do
    arrival.notes[#arrival.notes + 1] = event[note] and note or nil
  end
  hatchlings:set(event.player.id, arrival)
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
      golem.place == "wallet"
        and pieces.is_in_quarry(player)
        and ui.button({ label = gm.t("carry"), command = "quarry.carry", args = { golem = golem.uid } }),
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

---@param player Player
---@return Widget?
function spotlight.last_hatchling(player)
  return reveal(player, hatchlings:get(player.id))
end

return spotlight
