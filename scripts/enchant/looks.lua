-- How gear is drawn, and keeping what a player wears on their avatar.
local gm = require("gristmill")
local looks = {}

local STEEL, WOOD, LEATHER, GOLD = "#d7dde8", "#8a5a3c", "#9a6238", "#e8b84a"
local FINISHES = { NONE = "rustic", D = "rustic", C = "rustic", B = "polished", A = "polished", S = "chrome" }
local SLOTS = { WEAPON = "hand", ARMOR = "body" }
local FIRST_GLOW, FULL_GLOW = 4, 16

---@param shape string
---@param size number[]
---@param at number[]
---@param color? string # By default the figure's accent.
---@param turn? number[]
---@return Part
local function part(shape, size, at, color, turn)
  return { shape = shape, size = size, at = at, color = color or STEEL, accent = not color or nil, turn = turn }
end

gm.look("gear.weapon", {
  part("sphere", { 0.11, 0.11, 0.11 }, { 0, 0.05, 0 }, GOLD),
  part("cylinder", { 0.07, 0.2, 0.07 }, { 0, 0.18, 0 }, LEATHER),
  part("box", { 0.36, 0.06, 0.09 }, { 0, 0.3, 0 }, GOLD),
  part("box", { 0.15, 0.62, 0.035 }, { 0, 0.63, 0 }),
  part("box", { 0.04, 0.56, 0.05 }, { 0, 0.61, 0 }, STEEL),
  part("prism", { 0.15, 0.14, 0.035 }, { 0, 1.01, 0 }),
})

gm.look("gear.magic", {
  part("cylinder", { 0.06, 0.9, 0.06 }, { 0, 0.45, 0 }, WOOD),
  part("cylinder", { 0.085, 0.16, 0.085 }, { 0, 0.3, 0 }, LEATHER),
  part("cone", { 0.2, 0.14, 0.2 }, { 0, 0.88, 0 }, GOLD, { 180, 0, 0 }),
  part("sphere", { 0.23, 0.25, 0.23 }, { 0, 1.03, 0 }),
})

---@param extras Part[]
---@return Part[]
local function torso(extras)
  return {
    part("cylinder", { 0.62, 0.56, 0.5 }, { 0, 0.48, 0 }),
    part("cylinder", { 0.66, 0.09, 0.54 }, { 0, 0.26, 0 }, LEATHER),
    part("box", { 0.12, 0.11, 0.04 }, { 0, 0.26, 0.27 }, GOLD),
    part("sphere", { 0.26, 0.18, 0.3 }, { -0.32, 0.72, 0 }, STEEL),
    part("sphere", { 0.26, 0.18, 0.3 }, { 0.32, 0.72, 0 }, STEEL),
    table.unpack(extras),
  }
end

gm.look("gear.armor", torso({}))
gm.look(
  "gear.full-armor",
  torso({
    part("cylinder", { 0.7, 0.22, 0.58 }, { 0, 0.11, 0 }),
    part("sphere", { 0.36, 0.3, 0.12 }, { 0, 0.55, 0.22 }, STEEL),
  })
)

local ring = { part("sphere", { 0.26, 0.24, 0.24 }, { 0, 0.62, 0 }) }
for degrees = 0, 330, 30 do
  local at = { 0.23 * math.sin(math.rad(degrees)), 0.28 + 0.23 * math.cos(math.rad(degrees)), 0 }
  ring[#ring + 1] = part("box", { 0.145, 0.07, 0.12 }, at, GOLD, { 0, 0, -degrees })
end
gm.look("gear.jewel", ring)

---@type table<string, Design>?
local designs

---Other mods add gear after this one has loaded, so the catalogue is read when it is first needed.
---@param item string
---@return Design?
function looks.design(item)
  if not designs then
    designs = {}
    for _, design in ipairs(gm.gear_designs()) do
      designs[design.id] = design
    end
  end
  return designs[item]
end

---@param item string
---@param level integer
---@return Figure?
function looks.figure(item, level)
  local design = looks.design(item)
  return design
    and {
      look = design.has_look and "item." .. item or "gear." .. design.kind,
      accent = design.color,
      finish = FINISHES[design.grade],
      glow = level >= FIRST_GLOW and math.min(1, 0.25 + 0.75 * (level - FIRST_GLOW) / (FULL_GLOW - FIRST_GLOW)) or nil,
      rainbow = level >= FULL_GLOW or nil,
    }
end

---@param player Player
---@param clear boolean # Also takes off what they no longer wear.
local function dress(player, clear)
  local worn = {}
  for _, piece in ipairs(player:gear()) do
    if piece.equipped then
      worn[piece.target] = looks.figure(piece.item, piece.level)
    end
  end
  for target, slot in pairs(SLOTS) do
    if worn[target] or clear then
      player:wear(slot, worn[target])
    end
  end
end

gm.on("player.joined", function(event)
  dress(event.player, false)
end)

gm.on("gear.changed", function(event)
  dress(event.player, true)
end)

return looks
