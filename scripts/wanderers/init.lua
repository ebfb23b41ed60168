-- Wanderers stop at a colony's tavern, and stay if there is a bed: the first within a minute, six within two hours, and
-- then one every 6 to 12 hours.
local gm = require("gristmill")

local EARLY = 6
local NAMES = {}
for name in
  ([[Alda Bento Cora Dario Edda Fausto Greta Hugo Iria Joren Kaia Lino Mabel Nuno Orla Piet Quita Rune Sela Tomé
  Una Vidal Wren Ximena Yuri Zélia]]):gmatch("[^ \n]+")
do
  NAMES[#NAMES + 1] = name
end
local FAMILIES =
  { "Ash", "Barley", "Brook", "Clover", "Fenn", "Flint", "Hazel", "Moss", "Reed", "Rowan", "Sorrel", "Thorn" }

---@param list string[]
---@return string
local function any(list)
  return list[gm.random(#list)]
end

---@param colony Colony
---@return boolean
local function has_tavern(colony)
  for _, building in ipairs(colony:buildings()) do
    if building.kind == "tavern" then
      return true
    end
  end
  return false
end

local arrival
arrival = gm.timer("wanderers.arrival", function(id)
  local colony = gm.colony(id)
  if not colony or not has_tavern(colony) then
    return
  end
  local status, traits = colony:status(), gm.traits()
  -- Nobody settles where there is nothing to eat.
  local settles = status.population < status.beds and (colony:production().food_lasts or 1) > 0
  if settles then
    colony:recruit({ name = any(NAMES) .. " " .. any(FAMILIES), traits = { #traits > 0 and any(traits) or nil } })
  end
  local is_early = status.recruited + (settles and 1 or 0) < EARLY or status.population == 0
  arrival:after(is_early and gm.random(15 * 60, 22 * 60) or gm.random(6 * 3600, 12 * 3600), id, id)
end)

gm.on("colony.built", function(event)
  local id = event.colony.id
  if event.kind == "tavern" and not arrival:due(id) then
    arrival:after(event.colony:status().recruited == 0 and gm.random(20, 50) or 15 * 60, id, id)
  end
end)
