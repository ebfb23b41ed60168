-- How the crypt is drawn. A part is a shape, a colour, a size, its centre, and perhaps degrees about x, y and z.
-- x is east, y is up and z is forwards. A part that ends in "both" is mirrored, and "flame" flickers.
local gm = require("gristmill")
local COLORS = { bone = "#e6dcc3", iron = "#76819a", stone = "#7f86a3", dark = "#191622", gold = "#ffc13d" }
COLORS.wood, COLORS.red, COLORS.fire, COLORS.ice, COLORS.moss = "#7a4e33", "#a82f4c", "#ffb347", "#8fe3ff", "#3f7d5c"
local looks = {}

looks["actor.crypt.archer"] = [[
  sphere bone .6 .52 .54 0 .92 .04, box bone .3 .14 .26 0 .66 .14, sphere dark .19 .21 .1 .13 .92 .27 both,
  sphere #9dff8a .07 .08 .05 .13 .92 .32 both, sphere moss .7 .62 .6 0 .99 -.08, cone moss .4 .4 .4 0 1.3 -.2 -35,
  cone moss .62 .7 .4 0 .5 -.1, box bone .3 .05 .2 0 .52 .06, box bone .24 .05 .18 0 .42 .06,
  cylinder bone .09 .36 .09 .1 .18 .04 both, cylinder bone .08 .36 .08 .22 .55 .18 -70 both,
  box wood .06 .42 .06 .22 .76 .36 -25, box wood .06 .42 .06 .22 .38 .36 25, box bone .02 .76 .02 .22 .57 .27]]
looks["actor.crypt.knight"] = [[
  cylinder #c3d2ee .66 .56 .64 0 1.08 0, box dark .46 .13 .08 0 1.1 .29, box #ff5a4d .1 .06 .04 .11 1.1 .33 both,
  cone bone .15 .4 .15 .4 1.42 0 0 0 -30 both, sphere red .14 .36 .5 0 1.42 -.08, box red .66 .5 .44 0 .58 0,
  sphere #c3d2ee .36 .3 .36 .4 .78 0 both, box dark .24 .34 .28 .17 .17 0 both, box red .6 .7 .05 0 .5 -.26 12,
  cylinder gold .7 .06 .7 -.28 .55 .34 90, cylinder #3f6fd0 .6 .1 .6 -.28 .55 .36 90,
  sphere gold .2 .2 .12 -.28 .55 .42, cylinder wood .07 .8 .07 .54 .75 .22, box stone .3 .3 .46 .54 1.2 .22]]
looks["actor.crypt.king"] = [[
  cone #4a2a7a 1.7 2 1.4 0 1 -.05, cone red 1.9 1.8 .9 0 .9 -.4, sphere #fff6ea 1.2 .4 1 0 1.4 0,
  sphere bone 1.1 .98 1 0 2 .05, box bone .58 .26 .5 0 1.52 .28, sphere dark .34 .38 .16 .24 2 .48 both,
  sphere #d9a6ff .13 .15 .08 .24 2 .56 both, prism dark .14 .14 .08 0 1.78 .53, cylinder gold .92 .22 .88 0 2.46 0,
  cone gold .24 .4 .24 .36 2.75 .12 both, cone gold .22 .34 .22 .22 2.72 -.3 both, cone gold .28 .52 .28 0 2.8 .34,
  sphere red .18 .18 .1 0 2.47 .45, sphere bone .3 .3 .3 .8 1.1 .35 both, cylinder dark .1 2.4 .1 .9 1.2 .4,
  cone gold .36 .26 .36 .9 2.36 .4 180, cone #d9a6ff .4 .6 .4 .9 2.75 .4 flame]]
looks["actor.crypt.rat"] = [[
  sphere #6b4630 .48 .42 .62 0 .23 -.06, sphere #94684a .36 .32 .36 0 .28 .26, cone #94684a .2 .24 .18 0 .24 .48 90,
  sphere #f2a0b4 .22 .22 .06 .17 .5 .2 both, sphere #ff4a45 .08 .09 .06 .09 .35 .41 both,
  sphere #f2a0b4 .08 .08 .08 0 .24 .6, cone #f2a0b4 .08 .6 .08 0 .26 -.6 -65]]
looks["actor.crypt.bolt"] = "cone #9dff8a .16 .7 .16 0 0 0 90 flame"
looks["actor.crypt.heart"] = "sphere #f0476c .28 .28 .2 .1 .52 0 both, cone #f0476c .44 .32 .2 0 .32 0 180"
looks["actor.crypt.chest"] = [[
  box wood .8 .42 .58 0 .21 0, cylinder wood .56 .78 .56 0 .42 0 0 0 90, box gold .1 .44 .62 .26 .22 0 both,
  cylinder gold .6 .1 .6 .26 .42 0 0 0 90 both, box gold .16 .2 .06 0 .38 .3]]
looks["actor.crypt.stone"] = [[
  box stone .8 1 .26 0 .6 0, cylinder stone .8 .25 .8 0 1.1 0 90, box stone .95 .2 .6 0 .1 0,
  cone gold .3 .24 .1 0 1.2 .14 180, box gold .5 .05 .04 0 .9 .14, box bone .44 .05 .04 0 .74 .14]]
looks["actor.crypt.descent"] = [[
  box stone .44 1.8 .7 .75 .9 0 both, prism #565b7a 2.3 .7 1 0 2.2 0, box stone 2.1 .2 .9 0 1.8 0,
  box dark 1.1 1.8 .3 0 .9 -.1, box stone 2 .12 1.6 0 .06 .2, box dark 1.06 .04 .6 0 .12 .2,
  sphere bone .42 .38 .3 0 2.05 .52, sphere dark .11 .12 .06 .09 2.05 .66 both, cone iron .3 .2 .3 .75 1 .46 180 both,
  cone ice .22 .44 .22 .75 1.3 .46 flame, cone ice .22 .44 .22 -.75 1.3 .46 flame]]
looks["prop.crypt.door"] = looks["actor.crypt.descent"]
looks["crypt.sword"] = "box #dfe6f2 .09 .7 .03 0 .55 0, box gold .28 .05 .06 0 .2 0, cylinder wood .05 .2 .05 0 .1 0"
looks["crypt.grate"] = "box dark .9 .03 .9 0 .02 0, box iron .08 .06 .9 .3 .04 0 both, box iron .08 .06 .9 0 .04 0"
looks["crypt.stairs"] = "box dark .95 .03 .95 0 .02 0, box stone .8 .05 .2 0 .04 .3, cone ice .4 .9 .4 0 .6 0 flame"
looks["crypt.torch"] = "cone dark .2 .44 .2 0 .8 .64 190, cone fire .24 .42 .24 0 1.22 .64 flame"
looks["crypt.banner"] =
  "box red .56 .7 .04 0 .85 .6, prism red .56 .26 .04 0 .37 .6 0 0 180, sphere gold .26 .26 .05 0 .85 .62"
looks["crypt.pillar"] = "cylinder stone .6 1.7 .6 0 .85 0, box #565b7a .85 .26 .85 0 .13 0, box stone .8 .2 .8 0 1.7 0"
looks["crypt.brazier"] = "cone dark .75 .5 .75 0 .45 0 180, cone dark .5 .3 .5 0 .15 0, cone fire .5 .7 .5 0 1 0 flame"
looks["crypt.urns"] = [[
  sphere #b8683f .52 .6 .52 -.14 .3 -.12, cylinder #b8683f .3 .14 .3 -.14 .63 -.12,
  cylinder dark .2 .02 .2 -.14 .7 -.12, sphere #4f8a8f .36 .4 .36 .24 .2 .2, cylinder gold .2 .08 .2 .24 .42 .2]]
looks["crypt.tomb"] = [[
  box #565b7a .72 .44 .92 0 .22 0, box stone .84 .16 1 0 .5 0 0 7, box gold .08 .03 .56 0 .59 0 0 7,
  box gold .34 .03 .08 0 .59 -.1 0 7, cylinder bone .1 .2 .1 .28 .68 -.36, cone fire .09 .16 .09 .28 .87 -.36 flame]]
looks["crypt.caps"] = [[
  cylinder bone .07 .24 .07 .15 .12 0 both, sphere #5ff0d0 .3 .14 .3 .15 .27 0, sphere #5ff0d0 .2 .1 .2 -.15 .25 0,
  sphere #5ff0d0 .16 .1 .16 0 .08 .24, cylinder moss .8 .04 .7 0 .02 .06]]
looks["crypt.skull"] = "sphere bone .24 .2 .24 0 .1 0, sphere dark .06 .07 .04 .05 .12 .11 both"
looks["crypt.bones"] =
  "box bone .34 .04 .04 0 .03 0, box bone .3 .04 .04 0 .05 0 0 60, sphere bone .08 .07 .1 .17 .04 0 both"
looks["crypt.moss"] = "cylinder moss .36 .03 .3 0 .02 0, cylinder moss .2 .05 .2 .16 .02 .12, cone moss .1 .2 .1 0 .1 0"

for name, text in pairs(looks) do
  local parts = {}
  for shape, color, numbers, extra in text:gmatch("(%a+) (%S+)([-%d. ]+)(%a*)") do
    local n = {}
    for number in numbers:gmatch("%S+") do
      n[#n + 1] = tonumber(number)
    end
    for side = 1, extra == "both" and -1 or 1, -2 do
      local part = { shape = shape, color = COLORS[color] or color, motion = extra == "flame" and "flicker" or nil }
      part.size, part.at, part.turn = { n[1], n[2], n[3] }, { n[4] * side, n[5], n[6] }, { n[7] or 0, 0, 0 }
      part.turn[2], part.turn[3] = (n[8] or 0) * side, (n[9] or 0) * side
      parts[#parts + 1] = part
    end
  end
  gm.look(name, parts)
end

local LITTER = { { look = "crypt.moss" }, { look = "crypt.skull" }, { look = "crypt.bones" }, { look = "crypt.moss" } }
local WALL, FIRE = "#9296b0", "#ffad42"
return {
  sky = { color = "#141026", light = "#8f9cd8", brightness = 0.62, lantern = "#ffe2b8", sound = "drip" },
  tiles = {
    ["."] = { material = "stone", color = "#959bb3", figures = LITTER, scatter = 0.07 },
    [","] = { material = "tile", color = "#a82f4c" },
    [" "] = { solid = true, material = "void" },
    ["~"] = { low = true, material = "water", color = "#3fa8c0", light = "#1c4a66" },
    ["#"] = { solid = true, color = WALL, height = 1.4, figures = LITTER, scatter = 0.1 },
    t = { solid = true, color = WALL, height = 1.4, figure = { look = "crypt.torch" }, light = FIRE },
    B = { solid = true, color = WALL, height = 1.4, figure = { look = "crypt.banner" } },
    P = { solid = true, figure = { look = "crypt.pillar" } },
    b = { low = true, figure = { look = "crypt.brazier" }, light = FIRE },
    u = { low = true, figure = { look = "crypt.urns" } },
    T = { low = true, figure = { look = "crypt.tomb" } },
    m = { figure = { look = "crypt.caps" }, scatter = 1, light = "#1a8070" },
  },
}
