-- The fifteen species that only breeding makes.
local shapes = require("looks.shapes")
local box, ball, drum, cone, spike = shapes.box, shapes.ball, shapes.drum, shapes.cone, shapes.spike
local wedge, both, ring, eyes, legs = shapes.wedge, shapes.both, shapes.ring, shapes.eyes, shapes.legs

local BRASS, VAPOUR, SLIME, NIGHT, VIOLET = "#d99a3d", "#ffffff", "#8fe03c", "#1f1a2e", "#a86bff"
local ICE, FLAME, GOLD, STEEL, BONE = "#c9efff", "#ff7b24", "#ffd45e", "#565b73", "#f3e9d2"
local RUBY, SKY, LEAF, PINK, SILVER = "#e8355a", "#4fa8ff", "#58bd52", "#ff8fa3", "#e4eaf5"

return {
  -- A kettle on the boil.
  steam = {
    legs(BRASS),
    ball({ 0.68, 0.56, 0.6 }, { 0, 0.44, 0 }),
    drum({ 0.34, 0.08, 0.34 }, { 0, 0.72, 0 }, BRASS),
    ball({ 0.12, 0.12, 0.12 }, { 0, 0.81, 0 }, BRASS),
    drum({ 0.12, 0.38, 0.12 }, { 0.37, 0.58, 0 }, BRASS, { 0, 0, -35 }),
    box({ 0.07, 0.34, 0.09 }, { -0.47, 0.5, 0 }, BRASS),
    box({ 0.22, 0.07, 0.09 }, { -0.38, 0.64, 0 }, BRASS),
    box({ 0.22, 0.07, 0.09 }, { -0.38, 0.36, 0 }, BRASS),
    ball({ 0.18, 0.16, 0.18 }, { 0.46, 0.86, 0 }, VAPOUR),
    ball({ 0.34, 0.26, 0.28 }, { 0.3, 1.04, 0 }, VAPOUR),
    eyes({ 0.11, 0.48, 0.27 }),
  },
  -- A puddle with eyes on stalks.
  ooze = {
    ball({ 0.96, 0.18, 0.8 }, { 0, 0.07, 0 }, SLIME),
    ball({ 0.72, 0.56, 0.6 }, { 0, 0.3, 0 }),
    ball({ 0.5, 0.2, 0.44 }, { 0, 0.53, 0 }, SLIME),
    box({ 0.3, 0.08, 0.06 }, { 0, 0.3, 0.28 }, NIGHT),
    both(
      drum({ 0.07, 0.34, 0.07 }, { 0.17, 0.72, 0.04 }, SLIME, { 0, 0, -16 }),
      ball({ 0.26, 0.26, 0.26 }, { 0.23, 0.94, 0.04 }, VAPOUR)
    ),
    eyes({ 0.23, 0.94, 0.16 }),
  },
  -- A bolt of black lightning.
  darkbolt = {
    spike({ 0.3, 0.56, 0.2 }, { 0.02, 0.26, 0 }, nil, { 0, 0, 155 }),
    box({ 0.6, 0.22, 0.24 }, { 0, 0.56, 0 }, NIGHT),
    box({ 0.3, 0.5, 0.22 }, { -0.06, 0.82, 0 }, nil, { 0, 0, -25 }),
    spike({ 0.3, 0.26, 0.22 }, { 0.1, 1.16, 0 }, NIGHT, { 0, 0, -25 }),
    both(
      spike({ 0.07, 0.28, 0.07 }, { 0.42, 0.76, 0 }, VIOLET, { 0, 0, -40 }),
      spike({ 0.07, 0.22, 0.07 }, { 0.38, 0.36, 0 }, VIOLET, { 0, 0, -130 })
    ),
    eyes({ 0.12, 0.57, 0.11 }, VIOLET),
  },
  -- A turning snowflake.
  rime = {
    drum({ 0.44, 0.22, 0.44 }, { 0, 0.62, 0.02 }, nil, { 90, 0, 0 }),
    shapes.orbit(
      { 0, 0.62, 0 },
      14,
      ring(6, function(sin, cos, degrees)
        return {
          box({ 0.08, 0.3, 0.08 }, { 0.32 * sin, 0.62 + 0.32 * cos, 0 }, ICE, { 0, 0, -degrees }),
          box({ 0.24, 0.06, 0.08 }, { 0.36 * sin, 0.62 + 0.36 * cos, 0 }, ICE, { 0, 0, -degrees }),
          spike({ 0.14, 0.16, 0.12 }, { 0.52 * sin, 0.62 + 0.52 * cos, 0 }, nil, { 0, 0, -degrees }),
        }
      end)
    ),
    eyes({ 0.09, 0.63, 0.12 }),
  },
  -- A firebird.
  emberwing = {
    both(box({ 0.06, 0.22, 0.06 }, { 0.09, 0.11, 0.04 }, GOLD)),
    ball({ 0.4, 0.5, 0.4 }, { 0, 0.44, 0.02 }),
    ball({ 0.3, 0.28, 0.3 }, { 0, 0.78, 0.08 }),
    spike({ 0.1, 0.16, 0.1 }, { 0, 0.74, 0.28 }, GOLD, { 90, 0, 0 }),
    spike({ 0.12, 0.28, 0.16 }, { 0, 1.02, 0.04 }, FLAME, { -15, 0, 0 }),
    both(
      spike({ 0.22, 0.62, 0.06 }, { 0.34, 0.82, -0.04 }, FLAME, { 0, 0, -35 }),
      spike({ 0.2, 0.5, 0.06 }, { 0.4, 0.64, -0.02 }, GOLD, { 0, 0, -62 }),
      spike({ 0.16, 0.38, 0.06 }, { 0.35, 0.46, 0 }, RUBY, { 0, 0, -92 })
    ),
    eyes({ 0.08, 0.82, 0.19 }),
  },
  -- A chapel window.
  stained = {
    legs(STEEL),
    box({ 0.66, 0.6, 0.16 }, { 0, 0.52, 0 }),
    wedge({ 0.66, 0.4, 0.16 }, { 0, 1.02, 0 }),
    box({ 0.24, 0.22, 0.19 }, { -0.14, 0.39, 0 }, RUBY),
    box({ 0.24, 0.22, 0.19 }, { 0.14, 0.39, 0 }, LEAF),
    box({ 0.24, 0.24, 0.19 }, { -0.14, 0.66, 0 }, SKY),
    box({ 0.24, 0.24, 0.19 }, { 0.14, 0.66, 0 }, GOLD),
    wedge({ 0.36, 0.22, 0.19 }, { 0, 0.96, 0 }, VIOLET),
    eyes({ 0.14, 0.66, 0.09 }),
  },
  -- A floating stone that is stuck with nails.
  lodestone = {
    spike({ 0.6, 0.46, 0.6 }, { 0, 0.87, 0 }),
    spike({ 0.6, 0.5, 0.6 }, { 0, 0.31, 0 }, nil, { 180, 0, 0 }),
    box({ 0.62, 0.14, 0.62 }, { 0, 0.6, 0 }, STEEL),
    both(
      box({ 0.3, 0.04, 0.04 }, { 0.3, 0.92, 0 }, SILVER, { 0, 0, 35 }),
      box({ 0.04, 0.14, 0.14 }, { 0.42, 1, 0 }, STEEL, { 0, 0, 35 }),
      box({ 0.3, 0.04, 0.04 }, { 0.3, 0.3, 0 }, SILVER, { 0, 0, -35 }),
      box({ 0.04, 0.14, 0.14 }, { 0.42, 0.22, 0 }, STEEL, { 0, 0, -35 })
    ),
    eyes({ 0.12, 0.6, 0.3 }, GOLD),
  },
  -- A heart that drips.
  tarheart = {
    drum({ 0.7, 0.06, 0.54 }, { 0, 0.03, 0 }, NIGHT),
    cone({ 0.8, 0.62, 0.36 }, { 0, 0.37, 0 }, nil, { 180, 0, 0 }),
    both(
      ball({ 0.48, 0.46, 0.4 }, { 0.2, 0.76, 0 }),
      ball({ 0.42, 0.22, 0.38 }, { 0.21, 0.92, 0 }, NIGHT),
      ball({ 0.1, 0.36, 0.12 }, { 0.39, 0.74, 0.08 }, NIGHT),
      ball({ 0.08, 0.14, 0.08 }, { 0.38, 0.36, 0.08 }, NIGHT)
    ),
    eyes({ 0.15, 0.72, 0.19 }, RUBY),
  },
  -- A crab with a garden on its back.
  livecoral = {
    ball({ 0.7, 0.36, 0.52 }, { 0, 0.3, 0 }),
    ball({ 0.14, 0.56, 0.08 }, { 0, 0.72, -0.1 }, LEAF),
    both(
      drum({ 0.1, 0.26, 0.1 }, { 0.15, 0.56, -0.06 }, PINK, { 0, 0, -14 }),
      ball({ 0.28, 0.26, 0.22 }, { 0.44, 0.52, 0.14 }, PINK),
      spike({ 0.12, 0.24, 0.12 }, { 0.52, 0.72, 0.14 }),
      spike({ 0.1, 0.18, 0.1 }, { 0.36, 0.7, 0.14 }),
      box({ 0.26, 0.06, 0.06 }, { 0.34, 0.1, 0.14 }, PINK, { 0, 0, -45 }),
      box({ 0.26, 0.06, 0.06 }, { 0.36, 0.1, -0.06 }, PINK, { 0, 0, -45 })
    ),
    eyes({ 0.11, 0.35, 0.24 }),
  },
  -- The bones of a small dinosaur, seen from the side.
  fossil = {
    box({ 0.7, 0.1, 0.44 }, { 0, 0.05, 0 }),
    box({ 0.1, 0.3, 0.3 }, { -0.1, 0.24, 0 }, BONE),
    box({ 0.6, 0.09, 0.09 }, { -0.02, 0.56, 0 }, BONE, { 0, 0, 45 }),
    spike({ 0.12, 0.42, 0.1 }, { -0.38, 0.46, 0 }, BONE, { 0, 0, 60 }),
    drum({ 0.3, 0.06, 0.32 }, { -0.08, 0.46, 0 }, nil, { 0, 0, -45 }),
    drum({ 0.34, 0.06, 0.34 }, { 0.02, 0.56, 0 }, nil, { 0, 0, -45 }),
    drum({ 0.28, 0.06, 0.3 }, { 0.12, 0.66, 0 }, nil, { 0, 0, -45 }),
    box({ 0.48, 0.24, 0.28 }, { 0.26, 0.96, 0 }, BONE, { 0, 0, 8 }),
    box({ 0.38, 0.06, 0.22 }, { 0.3, 0.76, 0 }, BONE, { 0, 0, -14 }),
    spike({ 0.07, 0.09, 0.07 }, { 0.44, 0.83, 0.1 }, nil, { 180, 0, 0 }),
    spike({ 0.07, 0.09, 0.07 }, { 0.33, 0.81, 0.1 }, nil, { 180, 0, 0 }),
    box({ 0.11, 0.11, 0.3 }, { 0.16, 0.97, 0 }, NIGHT),
  },
  -- A wizard of a mushroom, with stars about its cap.
  astralcap = {
    drum({ 0.34, 0.5, 0.32 }, { 0, 0.25, 0 }, BONE),
    drum({ 0.82, 0.07, 0.74 }, { 0, 0.52, -0.04 }, "#3b2f8f"),
    cone({ 0.6, 0.72, 0.56 }, { 0, 0.9, -0.04 }),
    box({ 0.12, 0.12, 0.05 }, { 0, 0.74, 0.17 }, GOLD, { -20, 0, 45 }),
    shapes.orbit(
      { 0, 0.86, 0.3 },
      25,
      ring(3, function(sin, cos)
        return box({ 0.1, 0.1, 0.04 }, { 0.38 * sin, 0.86 + 0.38 * cos, 0.3 }, GOLD, { 0, 0, 45 })
      end)
    ),
    eyes({ 0.07, 0.28, 0.15 }),
  },
  -- Drops of mercury that juggle one another.
  quicksilver = {
    ball({ 0.72, 0.12, 0.56 }, { 0, 0.05, 0 }, SILVER),
    cone({ 0.36, 0.4, 0.34 }, { 0, 0.26, 0 }, SILVER),
    ball({ 0.5, 0.46, 0.46 }, { 0, 0.6, 0 }),
    cone({ 0.3, 0.34, 0.3 }, { 0, 0.92, 0 }),
    shapes.orbit(
      { 0, 0.66, 0.1 },
      -70,
      ring(5, function(sin, cos)
        return ball({ 0.16, 0.16, 0.16 }, { 0.48 * sin, 0.66 + 0.48 * cos, 0.1 }, SILVER)
      end)
    ),
    eyes({ 0.09, 0.62, 0.21 }),
  },
  -- An hourglass.
  livingglass = {
    drum({ 0.72, 0.12, 0.6 }, { 0, 0.06, 0 }),
    drum({ 0.72, 0.12, 0.6 }, { 0, 1.08, 0 }),
    cone({ 0.52, 0.52, 0.46 }, { 0, 0.38, 0 }, GOLD),
    cone({ 0.54, 0.54, 0.48 }, { 0, 0.75, 0 }, ICE, { 180, 0, 0 }),
    both(drum({ 0.07, 0.92, 0.07 }, { 0.32, 0.57, 0 }), ball({ 0.14, 0.14, 0.14 }, { 0.32, 0.57, 0 }, NIGHT)),
    eyes({ 0.08, 0.84, 0.15 }),
  },
  -- A dark moon before the sun's rays.
  eclipse = {
    drum({ 0.76, 0.08, 0.76 }, { 0, 0.66, -0.06 }, GOLD, { 90, 0, 0 }),
    ball({ 0.66, 0.66, 0.34 }, { 0.04, 0.67, 0.04 }, NIGHT),
    shapes.orbit(
      { 0, 0.66, -0.06 },
      10,
      ring(12, function(sin, cos, degrees)
        local length = degrees % 60 == 0 and 0.3 or 0.18
        local out = 0.36 + length / 2
        return spike({ 0.17, length, 0.08 }, { out * sin, 0.66 + out * cos, -0.06 }, nil, { 0, 0, -degrees })
      end)
    ),
    eyes({ 0.12, 0.69, 0.19 }, VAPOUR),
  },
  -- A winged and crowned being, rising from the first egg.
  genesis = {
    ball({ 0.62, 0.4, 0.56 }, { 0, 0.2, 0 }, BONE),
    ring(6, function(sin, cos)
      return spike({ 0.2, 0.2, 0.2 }, { 0.2 * sin, 0.38, 0.18 * cos }, BONE)
    end),
    cone({ 0.46, 0.52, 0.34 }, { 0, 0.52, 0 }, nil, { 180, 0, 0 }),
    ball({ 0.34, 0.32, 0.32 }, { 0, 0.93, 0.02 }),
    box({ 0.12, 0.12, 0.08 }, { 0, 0.66, 0.13 }, GOLD, { 0, 0, 45 }),
    ring(5, function(sin, cos)
      return spike({ 0.1, 0.2, 0.1 }, { 0.12 * sin, 1.15, 0.12 * cos }, GOLD)
    end),
    both(
      ball({ 0.17, 0.6, 0.06 }, { 0.36, 0.98, -0.1 }, VAPOUR, { 0, 0, -35 }),
      ball({ 0.16, 0.52, 0.06 }, { 0.42, 0.76, -0.1 }, GOLD, { 0, 0, -72 }),
      ball({ 0.14, 0.42, 0.06 }, { 0.36, 0.56, -0.1 }, VAPOUR, { 0, 0, -112 })
    ),
    eyes({ 0.07, 0.94, 0.16 }, VAPOUR),
  },
}
