-- The raiders, by kind. They face south.
local c = require("colors")
local shapes = require("joinery")
local part, join, placed, both = shapes.part, shapes.join, shapes.placed, shapes.both

local function goblin(skin, cloth, gear)
  local body = {
    part("cone", { 0.52, 0.6, 0.46 }, { 0, 0.4, 0 }, cloth),
    part("sphere", { 0.66, 0.54, 0.56 }, { 0, 0.7, 0.03 }, skin),
    part("cone", { 0.12, 0.2, 0.12 }, { 0, 0.69, 0.37 }, skin, { 90, 0, 0 }),
    part("box", { 0.26, 0.05, 0.06 }, { 0, 0.57, 0.26 }, c.SHADE),
  }
  local sides = both(function(side)
    return {
      part("pyramid", { 0.24, 0.42, 0.08 }, { side * 0.46, 0.82, 0 }, skin, { 0, 0, -side * 68 }),
      part("sphere", { 0.17, 0.16, 0.08 }, { side * 0.14, 0.78, 0.26 }, "#fff07a"),
      part("box", { 0.05, 0.09, 0.04 }, { side * 0.13, 0.78, 0.3 }, c.SHADE),
      part("box", { 0.2, 0.04, 0.06 }, { side * 0.14, 0.87, 0.26 }, c.SHADE, { 0, 0, side * 22 }),
      part("pyramid", { 0.06, 0.1, 0.05 }, { side * 0.1, 0.61, 0.3 }, c.LINEN),
      part("sphere", { 0.15, 0.15, 0.15 }, { side * 0.3, 0.36, 0.12 }, skin),
      part("sphere", { 0.18, 0.14, 0.25 }, { side * 0.13, 0.06, 0.05 }, skin),
    }
  end)
  return join(body, sides, gear)
end

-- Their clothes and gear are in warm colours, since green skin alone is lost against the grass.
local grunt = goblin("#2f9e63", "#b8483f", {
  part("cone", { 0.22, 0.62, 0.22 }, { 0.36, 0.58, 0.28 }, c.BARK, { 210, 0, 0 }),
  part("prism", { 0.12, 0.24, 0.42 }, { 0, 1.04, 0 }, "#e0453f"),
})

local runner = goblin("#3fb7a0", "#7a4fc2", {
  part("cone", { 0.56, 0.55, 0.52 }, { 0, 1.1, -0.14 }, "#8f5fdb", { -30, 0, 0 }),
  part("box", { 0.14, 0.04, 0.45 }, { 0.08, 0.5, -0.36 }, c.GOLD, { 15, -15, 0 }),
  part("pyramid", { 0.1, 0.38, 0.04 }, { 0.31, 0.47, 0.3 }, c.STEEL, { 55, 0, 0 }),
})

local brute = goblin("#3d8f80", c.SHADE, {
  part("sphere", { 0.56, 0.44, 0.5 }, { 0, 0.32, 0.02 }, "#b8483f"),
  part("sphere", { 0.62, 0.3, 0.54 }, { 0, 0.94, -0.03 }, c.IRON),
  part("cone", { 0.13, 0.3, 0.13 }, { -0.24, 1.13, 0 }, c.LINEN, { 0, 0, 30 }),
  part("cone", { 0.13, 0.3, 0.13 }, { 0.24, 1.13, 0 }, c.LINEN, { 0, 0, -30 }),
  part("box", { 0.06, 0.6, 0.06 }, { 0.36, 0.5, 0.25 }, c.TIMBER, { 35, 0, 0 }),
  part("box", { 0.24, 0.24, 0.36 }, { 0.38, 0.75, 0.43 }, c.DARK_STONE, { 35, 0, 0 }),
})

local archer = goblin("#5fae4a", "#e0a62c", {
  part("cone", { 0.62, 0.42, 0.66 }, { 0, 1.08, -0.04 }, "#e8863a", { -16, 0, 0 }),
  part("sphere", { 0.08, 0.4, 0.06 }, { 0.2, 1.24, -0.06 }, c.BERRY, { 0, 0, -30 }),
  -- The bow, its string and the quiver.
  part("box", { 0.06, 0.46, 0.06 }, { -0.34, 0.7, 0.36 }, c.BARK, { -28, 0, 0 }),
  part("box", { 0.06, 0.46, 0.06 }, { -0.34, 0.3, 0.36 }, c.BARK, { 28, 0, 0 }),
  part("box", { 0.02, 0.8, 0.02 }, { -0.34, 0.5, 0.25 }, c.LINEN),
  part("cylinder", { 0.18, 0.46, 0.18 }, { 0.12, 0.52, -0.28 }, c.TIMBER, { 0, 0, -20 }),
  part("cone", { 0.2, 0.2, 0.2 }, { 0.23, 0.82, -0.28 }, c.LINEN, { 180, 0, 20 }),
})

local wrecker = goblin("#47998c", c.RUST, {
  part("cylinder", { 0.56, 0.3, 0.52 }, { 0, 1.02, -0.02 }, c.IRON),
  part("box", { 0.3, 0.06, 0.08 }, { 0.38, 1.02, 0 }, c.IRON),
  -- A ram with an iron head.
  part("cylinder", { 0.28, 1.1, 0.28 }, { 0.36, 0.4, 0.2 }, c.BARK, { 90, 0, 0 }),
  part("cylinder", { 0.34, 0.1, 0.34 }, { 0.36, 0.4, 0.5 }, c.GOLD, { 90, 0, 0 }),
  part("cone", { 0.38, 0.34, 0.38 }, { 0.36, 0.4, 0.88 }, c.DARK_STONE, { 90, 0, 0 }),
})

local chief = goblin(
  "#2f8f63",
  "#7a2f8f",
  join(
    {
      part("sphere", { 0.6, 0.46, 0.54 }, { 0, 0.32, 0.03 }, "#9a45b0"),
      part("cone", { 0.9, 0.8, 0.44 }, { 0, 0.42, -0.2 }, "#e0453f", { 10, 0, 0 }),
      part("cylinder", { 0.66, 0.1, 0.56 }, { 0, 0.5, 0 }, c.LINEN),
      part("cylinder", { 0.44, 0.12, 0.42 }, { 0, 0.99, 0 }, c.GOLD),
      part("box", { 0.05, 1.1, 0.05 }, { 0.36, 0.6, 0.2 }, c.TIMBER),
      part("sphere", { 0.26, 0.24, 0.24 }, { 0.36, 1.2, 0.2 }, c.LINEN),
      part("box", { 0.16, 0.05, 0.04 }, { 0.36, 1.22, 0.31 }, c.SHADE),
    },
    shapes.around(5, 0.18, function(x, z)
      return { part("pyramid", { 0.12, 0.2, 0.12 }, { x, 1.14, z }, c.GOLD) }
    end)
  )
)

return {
  grunt = grunt,
  runner = placed(runner, 0.85, { 0, 0, 0 }),
  brute = placed(brute, 1.55, { 0, 0, 0 }),
  archer = archer,
  wrecker = placed(wrecker, 1.2, { 0, 0, 0 }),
  chief = placed(chief, 2.1, { 0, 0, 0 }),
}
