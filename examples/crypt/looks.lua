-- How the crypt is drawn. A part is a shape, a colour, a size, where its centre is, and perhaps degrees about x.
-- x is east, y is up and z is forwards. A part that ends in "both" is mirrored, and "flame" flickers.
local gm = require("gristmill")
local COLORS = { bone = "#ece4cf", iron = "#76819a", stone = "#8b8fa6", dark = "#191622", gold = "#ffcf4d" }
COLORS.wood = "#7a4e33"
local looks = {}

looks["actor.crypt.archer"] = [[
  sphere bone .38 .36 .36 0 1.06 0
  box bone .22 .1 .2 0 .87 .06
  sphere #9dff8a .09 .1 .06 .08 1.07 .16 both
  box bone .34 .3 .18 0 .66 0
  cylinder bone .08 .5 .08 .1 .25 0 both
  cylinder bone .07 .38 .07 .23 .68 .1 -50 both
  cone #3f6b4f .5 .42 .5 0 1.3 -.04
  box #3f6b4f .42 .55 .06 0 .6 -.13 8
  box wood .04 .8 .06 .2 .72 .34
]]
looks["actor.crypt.knight"] = [[
  cylinder iron .46 .42 .46 0 1.2 0
  box #ff5a4d .3 .05 .06 0 1.22 .21
  cone #c0392f .12 .34 .34 0 1.55 -.04
  box iron .62 .52 .38 0 .72 0
  sphere stone .3 .26 .3 .37 .95 0 both
  box dark .2 .46 .22 .15 .23 0 both
  box #33507f .5 .72 .08 -.28 .66 .3
  sphere gold .16 .16 .08 -.28 .7 .35
  cylinder wood .06 .8 .06 .46 .85 .2
  box stone .24 .24 .36 .46 1.3 .2
]]
looks["actor.crypt.king"] = [[
  cone #4a2a7a 1.7 1.9 1.5 0 .95 -.05
  sphere bone .8 .76 .74 0 2.05 0
  box bone .46 .2 .4 0 1.68 .13
  sphere #d9a6ff .19 .2 .1 .17 2.07 .33 both
  cylinder gold .7 .2 .7 0 2.44 0
  cone gold .18 .34 .18 .26 2.68 .1 both
  cone gold .2 .42 .2 0 2.72 .28
  sphere bone .5 .34 .5 .52 1.55 0 both
  cylinder dark .1 2.4 .1 .85 1.2 .35
  sphere #d9a6ff .36 .46 .36 .85 2.55 .35 flame
]]
looks["actor.crypt.rat"] = [[
  sphere #6e5f66 .34 .3 .54 0 .17 0
  cone #8a7a80 .22 .3 .2 0 .2 .34 90
  sphere #e79aa8 .13 .14 .04 .11 .34 .2 both
  sphere #ff5a4d .05 .05 .05 .06 .26 .33 both
  cylinder #e79aa8 .04 .45 .04 0 .15 -.45 -70
]]
looks["actor.crypt.bolt"] = "cone #9dff8a .14 .6 .14 0 0 0 90"
looks["actor.crypt.heart"] = "sphere #f0476c .24 .24 .18 .09 .5 0 both, cone #f0476c .38 .28 .18 0 .32 0 180"
looks["actor.crypt.chest"] =
  "box wood .8 .46 .56 0 .23 0, prism wood .56 .2 .56 0 .55 0, box gold .08 .5 .6 .26 .25 0 both"
looks["actor.crypt.stone"] = "box stone .8 1.3 .26 0 .65 0, box gold .5 .06 .3 0 1 0, box stone .95 .2 .6 0 .1 0"
looks["actor.crypt.descent"] = [[
  box stone .4 1.8 .6 .75 .9 0 both
  prism stone 2.1 .6 .8 0 2.1 0
  box dark 1.1 1.8 .1 0 .9 -.1
  box stone 1.9 .12 1.5 0 .06 .2
  sphere bone .32 .32 .3 0 1.95 .42
  cone #8fe3ff .2 .4 .2 .75 1.3 .42 flame
  cone #8fe3ff .2 .4 .2 -.75 1.3 .42 flame
]]
looks["prop.crypt.door"] = looks["actor.crypt.descent"]
looks["crypt.sword"] = "box #dfe6f2 .09 .7 .03 0 .55 0, box gold .28 .05 .06 0 .2 0, cylinder wood .05 .2 .05 0 .1 0"
looks["crypt.grate"] =
  "box dark .9 .03 .9 0 .02 0, box iron .08 .06 .9 .3 .04 0 both, box iron .08 .06 .9 .1 .04 0 both"
looks["crypt.stairs"] = "box dark .95 .03 .95 0 .02 0, box stone .8 .05 .2 0 .04 .3, cone #8fe3ff .4 .9 .4 0 .6 0 flame"
looks["crypt.torch"] = "box iron .1 .4 .14 0 .85 .55, cone #ffb347 .2 .36 .2 0 1.2 .58 flame"
looks["crypt.pillar"] = "cylinder stone .6 1.7 .6 0 .85 0, box stone .85 .2 .85 0 .1 0, box stone .8 .18 .8 0 1.7 0"
looks["crypt.brazier"] =
  "cone iron .7 .5 .7 0 .45 0 180, cone iron .4 .3 .4 0 .15 0, cone #ffb347 .45 .6 .45 0 .95 0 flame"

for name, text in pairs(looks) do
  local parts = {}
  for shape, color, numbers, extra in text:gmatch("(%a+) (%S+)([-%d. ]+)(%a*)") do
    local n = {}
    for number in numbers:gmatch("%S+") do
      n[#n + 1] = tonumber(number)
    end
    for side = 1, extra == "both" and -1 or 1, -2 do
      local part = { shape = shape, color = COLORS[color] or color, motion = extra == "flame" and "flicker" or nil }
      part.size, part.at, part.turn = { n[1], n[2], n[3] }, { n[4] * side, n[5], n[6] }, n[7] and { n[7], 0, 0 }
      parts[#parts + 1] = part
    end
  end
  gm.look(name, parts)
end

local NIGHT = "#0d0b16"
return {
  sky = { color = NIGHT, fog = NIGHT, ground = NIGHT, light = "#8f9cd8", brightness = 0.8, lantern = "#ffd9a0" },
  tiles = {
    ["."] = { material = "stone" },
    [","] = { material = "wood", color = "#7d2f3f" },
    [" "] = { solid = true, material = "void" },
    ["~"] = { low = true, material = "water", color = "#3a7f8f" },
    ["#"] = { solid = true, material = "brick" },
    t = { solid = true, material = "brick", height = 1.4, figure = { look = "crypt.torch" }, light = "#ffb347" },
    P = { solid = true, figure = { look = "crypt.pillar" } },
    b = { low = true, figure = { look = "crypt.brazier" }, light = "#ffb347" },
  },
}
