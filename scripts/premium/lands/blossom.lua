-- The Blossom Isle: cherry trees, moss and lanterns.
local gm = require("gristmill")
local style = require("themes")
local c, shapes = gm.import("town_art").colors, gm.import("town_art").shapes
local part, join, both, around = shapes.part, shapes.join, shapes.both, shapes.around

local LACQUER, TILE, PETAL = "#d9483f", "#4d6b8f", "#ffb3d1"

local house = join(
  {
    part("box", { 1.7, 0.16, 1.6 }, { 0, 0.08, 0 }, c.BARK),
    part("box", { 1.3, 0.9, 1.2 }, { 0, 0.6, 0 }, c.LINEN),
    part("pyramid", { 1.95, 0.6, 1.85 }, { 0, 1.32, 0 }, TILE),
    part("box", { 0.8, 0.5, 0.74 }, { 0, 1.55, 0 }, c.LINEN),
    part("pyramid", { 1.35, 0.55, 1.3 }, { 0, 2.05, 0 }, "#6386b0"),
    part("cone", { 0.12, 0.34, 0.12 }, { 0, 2.44, 0 }, c.GOLD),
    part("box", { 0.5, 0.64, 0.05 }, { 0, 0.48, 0.61 }, c.GLASS),
    part("box", { 0.04, 0.64, 0.08 }, { 0, 0.48, 0.61 }, LACQUER),
    part("box", { 1.34, 0.06, 1.24 }, { 0, 0.82, 0 }, LACQUER),
  },
  both(function(side)
    return {
      part("box", { 0.11, 0.9, 0.11 }, { side * 0.64, 0.6, 0.59 }, LACQUER),
      part("box", { 0.11, 0.9, 0.11 }, { side * 0.64, 0.6, -0.59 }, LACQUER),
      part("sphere", { 0.22, 0.27, 0.22 }, { side * 0.76, 0.84, 0.78 }, c.FLAME),
    }
  end),
  shapes.window(0, 1.62, 0.37, 0.16),
  shapes.side_windows(0, 0.52, 0, 1.3, 1.2, 0.3)
)

gm.look("hat.sedge", {
  part("cone", { 1.12, 0.34, 1.12 }, { 0, 0.42, -0.14 }, c.STRAW, { -20, 0, 0 }),
  { shape = "sphere", size = { 0.14, 0.12, 0.14 }, at = { 0, 0.58, -0.2 }, color = LACQUER, accent = true },
})
gm.look("kit.parasol", {
  part("cylinder", { 0.04, 1.1, 0.04 }, { 0.3, 0.95, -0.18 }, c.TIMBER, { -18, 0, 0 }),
  part("cone", { 1.0, 0.24, 1.0 }, { 0.3, 1.5, -0.36 }, LACQUER, { -18, 0, 0 }),
  part("cone", { 0.5, 0.13, 0.5 }, { 0.3, 1.57, -0.385 }, c.LINEN, { -18, 0, 0 }),
})

return style("blossom", {
  shows = { "node.tree", "building.house" },
  looks = {
    ["building.house"] = house,
    ["node.tree"] = {
      part("cylinder", { 0.22, 0.9, 0.22 }, { 0, 0.42, 0 }, "#6b4a45", { 0, 0, 8 }),
      part("sphere", { 1.2, 0.8, 1.15 }, { 0, 1.15, 0 }, PETAL),
      part("sphere", { 0.76, 0.56, 0.74 }, { 0.16, 1.56, 0.08 }, "#ffd9e8"),
      part("sphere", { 0.64, 0.48, 0.64 }, { -0.42, 0.92, 0.2 }, "#f78fb9"),
    },
    ["node.rock"] = {
      part("sphere", { 0.8, 1.05, 0.68 }, { -0.05, 0.26, -0.04 }, "#8f9bb0", { 8, 20, 10 }),
      part("sphere", { 0.56, 0.26, 0.5 }, { -0.08, 0.68, -0.02 }, c.PALE_LEAF),
      part("sphere", { 0.46, 0.4, 0.4 }, { 0.3, 0.1, 0.22 }, c.STONE),
    },
    ["node.bush"] = join(
      { part("sphere", { 0.88, 0.62, 0.88 }, { 0, 0.26, 0 }, "#2f8f74") },
      around(7, 0.32, function(x, z, index)
        return { part("sphere", { 0.18, 0.18, 0.18 }, { x, 0.42 + index % 2 * 0.06, z }, "#ffab4a") }
      end)
    ),
  },
  colors = { PLASTER = c.LINEN, TIMBER = LACQUER, CORAL = TILE, EARTH = "#e8e0d2" },
  ground = {
    lush = "#5cc491",
    dry = "#aee6a1",
    road = "#e8e0d2",
    shore = { "#fbe9e4", "#f3d7d6", "#e3f0ff", "#b5d6f7", "#9cc3f2", "#8ab3ec" },
    sea = "#7da6e6",
    grass = "#48ad80",
    flowers = { PETAL, "#ffd9e8", "#f78fb9", "#ffffff" },
  },
  folk = {
    about = "The town is on the Blossom Isle, among cherry trees, tea gardens, carp ponds and paper lanterns.",
    parts = { "hat.sedge", "kit.parasol" },
    voices = {
      en = {
        men = "Akio Daichi Goro Haru Hiro Isamu Jiro Kaito Kenji Makoto Noboru Ren Shin Sora Taro Yuji",
        women = "Aiko Chiyo Emi Fumi Hana Kaede Kiku Mei Midori Nori Rin Sakura Sumi Ume Yoshi Yuki",
        families = "Bamboo Carp Cherry Crane Heron Maple Mist Moon Pine Plum Reed Tea",
        endings = "bank bell bridge brook fall field gate grove hill pond shore",
        pasts = {
          "I raked a gravel garden for nine years, and had very nearly finished when a duck landed.",
          "I folded nine hundred and ninety-nine paper cranes, and then ran out of paper.",
          "I poured tea for a lord, so slowly and so well that he never got any.",
          "I made kites. My best one went up in March, and I have been following the string.",
          "I kept the temple carp. The eldest was two hundred, and treated me as staff.",
          "I write poems of seventeen syllables, and I have trouble stopp.",
          "I lit the lanterns on a mountain stair. By the top it was always morning.",
          "I pruned one very small tree for thirty years. We have agreed to see other people.",
          "I dived for pearls, until an oyster and I had words.",
          "I swept up the cherry blossom each spring. It is less lovely by the sackful.",
        },
      },
      ["pt-BR"] = {
        men = "Akio Daichi Goro Haru Hiro Isamu Jiro Kaito Kenji Makoto Noboru Ren Shin Sora Taro Yuji",
        women = "Aiko Chiyo Emi Fumi Hana Kaede Kiku Mei Midori Nori Rin Sakura Sumi Ume Yoshi Yuki",
        families = "Ameixeira Bambuzal Bruma Camélia Carpa Cerejeira Garça Junco Lótus Luar Orvalho Pinheiro",
        pasts = {
          "Passei nove anos rastelando um jardim de pedrinhas. Faltava pouco quando pousou um pato.",
          "Dobrei novecentas e noventa e nove garças de papel, e aí o papel acabou.",
          "Eu servia chá a um senhor, tão devagar e tão bem que ele nunca chegou a tomar.",
          "Eu fazia pipas. A melhor subiu em março, e desde então sigo a linha.",
          "Eu cuidava das carpas do templo. A mais velha tinha duzentos anos, e me dava ordens.",
          "Escrevo poemas de dezessete sílabas, e nunca consigo termi.",
          "Eu acendia as lanternas de uma escadaria na serra. Lá em cima já era sempre de manhã.",
          "Podei a mesma arvorezinha por trinta anos. Resolvemos dar um tempo.",
          "Eu mergulhava atrás de pérolas, até me desentender com uma ostra.",
          "Eu varria as flores de cerejeira toda primavera. Em sacos, elas perdem a graça.",
        },
      },
    },
  },
})
