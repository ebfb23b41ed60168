-- Starfall: each weekend, mythic golems drop in every zone, and so does a species of this mod's own.
local gm = require("gristmill")

local FROM, TO = "sat 00:00", "mon 00:00"
local GOLD, SOOT = "#ffd45e", "#2b2533"

---A ball of the rarity's colour with a face, and `extras`.
---@param extras Part[]
---@return Part[]
local function ball_with(extras)
  return {
    { shape = "sphere", size = { 0.7, 0.7, 0.7 }, at = { 0, 0.4, 0 }, color = GOLD, accent = true },
    { shape = "box", size = { 0.08, 0.12, 0.06 }, at = { -0.12, 0.44, 0.32 }, color = SOOT },
    { shape = "box", size = { 0.08, 0.12, 0.06 }, at = { 0.12, 0.44, 0.32 }, color = SOOT },
    table.unpack(extras),
  }
end

-- With no weight of their own, these two never drop on a weekday.
gm.species("meteor", {
  name = gm.t("meteor"),
  multiplier = 1.1,
  look = ball_with({
    { shape = "cone", size = { 0.5, 0.7, 0.5 }, at = { -0.24, 0.86, 0 }, turn = { 0, 0, 28 }, color = "#ff7b24" },
  }),
})

gm.species("comet", {
  name = gm.t("comet"),
  multiplier = 1.25,
  look = ball_with({
    { shape = "cone", size = { 0.5, 0.9, 0.5 }, at = { 0.28, 0.94, 0 }, turn = { 0, 0, -28 }, color = "#c9efff" },
    {
      shape = "cylinder",
      size = { 1.05, 0.04, 1.05 },
      at = { 0, 0.3, 0 },
      turn = { 0, 0, 14 },
      color = GOLD,
      rank = 5,
    },
  }),
})

gm.recipe({ makes = "comet", parents = { "meteor", "frost" }, min_rarity = 3 })

gm.drop_event("weekend.starfall", {
  name = gm.t("title"),
  from = FROM,
  to = TO,
  chance = 1.25,
  rarities = { mythic = 4 },
  species = { meteor = 2 },
})

gm.window("weekend.starfall", {
  from = FROM,
  to = TO,
  on_open = function()
    gm.announce(gm.t("begun"))
  end,
})
