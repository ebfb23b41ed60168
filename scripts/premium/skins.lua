-- Skins for a colony's buildings. Each has a house of its own, and gives all the rest its materials.
local gm = require("gristmill")
local style = require("themes")
local c, shapes = gm.import("town_art").colors, gm.import("town_art").shapes
local part, join, both, around = shapes.part, shapes.join, shapes.both, shapes.around
local door, window, side_windows, smoke = shapes.door, shapes.window, shapes.side_windows, shapes.smoke

local CAP, GINGER, CANDY, SLATE = "#ee5a52", "#c98445", "#ff8fb3", "#5f74e0"

local toadstool = join(
  {
    part("cylinder", { 1.8, 0.05, 1.8 }, { 0, 0.02, 0 }, c.DARK_LEAF),
    part("cylinder", { 1.3, 1.2, 1.3 }, { 0, 0.6, 0 }, c.PLASTER),
    part("cylinder", { 1.7, 0.1, 1.7 }, { 0, 1.26, -0.05 }, c.SAPWOOD),
    part("sphere", { 1.95, 1.0, 1.9 }, { 0, 1.62, -0.08 }, CAP),
    part("sphere", { 0.46, 0.16, 0.46 }, { 0, 2.08, -0.08 }, c.LINEN),
    part("cylinder", { 0.2, 0.6, 0.2 }, { 0.5, 2.05, -0.4 }, c.BARK, { 0, 0, -12 }),
    part("cylinder", { 0.12, 0.26, 0.12 }, { 0.72, 0.13, 0.66 }, c.PLASTER),
    part("sphere", { 0.38, 0.2, 0.38 }, { 0.72, 0.3, 0.66 }, c.GOLD),
  },
  around(7, 0.64, function(x, z)
    return { part("sphere", { 0.36, 0.26, 0.36 }, { x, 1.9, z - 0.08 }, c.LINEN) }
  end),
  door(0, 0.04, 0.64, 0.42, 0.56),
  side_windows(0, 0.68, 0, 1.3, 1.3, 0.28),
  smoke({ 0.57, 2.4, -0.4 }, 0.3)
)

local gingerbread = join(
  {
    part("box", { 1.66, 0.14, 1.56 }, { 0, 0.07, 0 }, c.LINEN),
    part("box", { 1.46, 0.95, 1.36 }, { 0, 0.6, 0 }, GINGER),
    part("prism", { 1.46, 0.85, 1.36 }, { 0, 1.5, 0 }, GINGER),
    part("cylinder", { 0.4, 0.06, 0.4 }, { 0, 1.38, 0.7 }, c.LINEN, { 90, 0, 0 }),
    part("cylinder", { 0.22, 0.09, 0.22 }, { 0, 1.38, 0.7 }, c.BERRY, { 90, 0, 0 }),
    part("cylinder", { 0.26, 0.7, 0.26 }, { 0.44, 1.85, -0.3 }, "#7fd6c2"),
  },
  both(function(side)
    local parts = {
      part("box", { 1.36, 0.15, 1.58 }, { side * 0.43, 1.5, 0 }, CANDY, { 0, 0, -side * 49 }),
      part("box", { 1.4, 0.18, 0.14 }, { side * 0.43, 1.5, 0.78 }, c.LINEN, { 0, 0, -side * 49 }),
      part("cylinder", { 0.14, 0.95, 0.14 }, { side * 0.72, 0.58, 0.68 }, c.LINEN),
    }
    for i, color in ipairs({ c.GOLD, c.PALE_LEAF, c.CLOTH }) do
      parts[#parts + 1] = part("cylinder", { 0.16, 0.12, 0.16 }, { side * 0.72, i * 0.26, 0.68 }, c.BERRY)
      parts[#parts + 1] = part("sphere", { 0.24, 0.24, 0.24 }, { side * 0.5, 1.56, i * 0.48 - 0.96 }, color)
    end
    return join(parts, { part("sphere", { 0.26, 0.26, 0.26 }, { 0, 2.08, side * 0.5 }, c.BERRY) })
  end),
  door(-0.26, 0.12, 0.7, 0.38, 0.54),
  window(0.3, 0.68, 0.68, 0.26),
  side_windows(0, 0.66, 0, 1.46, 1.36, 0.3),
  smoke({ 0.44, 2.28, -0.3 }, 0.32, "#ffe3ef")
)

local keep = join(
  {
    part("box", { 1.7, 0.18, 1.6 }, { 0, 0.09, 0 }, c.DARK_STONE),
    part("box", { 1.45, 1.05, 1.35 }, { 0, 0.68, 0 }, c.PALE_STONE),
    part("box", { 1.58, 0.14, 1.48 }, { 0, 1.22, 0 }, c.STONE),
    part("cylinder", { 0.8, 1.0, 0.8 }, { 0.24, 1.6, -0.2 }, c.PALE_STONE),
    part("cone", { 1.05, 0.85, 1.05 }, { 0.24, 2.5, -0.2 }, SLATE),
    part("prism", { 0.2, 0.38, 0.03 }, { 0.42, 2.98, -0.2 }, c.GOLD, { 0, 0, -90 }),
    part("box", { 0.28, 0.5, 0.04 }, { 0.38, 0.84, 0.7 }, SLATE),
    part("box", { 0.12, 0.12, 0.06 }, { 0.38, 0.86, 0.7 }, c.GOLD, { 0, 0, 45 }),
  },
  around(8, 1, function(x, z)
    local edge = math.max(math.abs(x), math.abs(z))
    return { part("box", { 0.28, 0.22, 0.28 }, { 0.65 * x / edge, 1.39, 0.6 * z / edge }, c.STONE) }
  end),
  door(-0.24, 0.16, 0.69, 0.44, 0.52),
  window(0.24, 1.76, 0.19, 0.18),
  side_windows(0, 0.72, 0, 1.45, 1.35, 0.26)
)

---@param id string
---@param house Part[]
---@param colors table<string, string>
---@return Style
local function skin(id, house, colors)
  return style(id, { looks = { ["building.house"] = house }, colors = colors, shows = { "building.house" } })
end

return {
  skin("toadstool", toadstool, {
    PLASTER = "#e4f2b8",
    TIMBER = "#4f7a45",
    STONE = "#9dbb92",
    PALE_STONE = "#c3dbb0",
    DARK_STONE = "#7a9c7c",
    CORAL = CAP,
  }),
  skin("gingerbread", gingerbread, {
    PLASTER = GINGER,
    TIMBER = "#fffaf0",
    STONE = "#ffc2d8",
    PALE_STONE = "#e0a568",
    DARK_STONE = "#7fd6c2",
    CORAL = CANDY,
  }),
  skin("castle", keep, {
    PLASTER = "#d3d7e0",
    TIMBER = "#454d80",
    PALE_STONE = "#eef0f7",
    EARTH = "#c4c8d6",
    CORAL = SLATE,
  }),
}
