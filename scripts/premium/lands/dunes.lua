-- The Amber Dunes: sand, palms, and houses of clay.
local gm = require("gristmill")
local style = require("themes")
local c, shapes = gm.import("town_art").colors, gm.import("town_art").shapes
local part, join, both, around = shapes.part, shapes.join, shapes.both, shapes.around

local CLAY, RED_ROCK, CACTUS, TILE = "#f7d3a1", "#d9875a", "#55b074", "#2fb8c2"

local palm = join(
  {
    part("cylinder", { 0.22, 0.8, 0.22 }, { 0.04, 0.38, 0 }, c.BARK, { 0, 0, 6 }),
    part("cylinder", { 0.17, 0.9, 0.17 }, { 0, 1.15, 0 }, "#b98555"),
    part("sphere", { 0.25, 0.22, 0.25 }, { 0.1, 1.46, 0.08 }, c.TIMBER),
  },
  around(6, 0.42, function(x, z, index)
    local turn = { 0, index * 60 - 90, -22 }
    return { part("pyramid", { 0.95, 0.16, 0.36 }, { x, 1.56, z }, index % 2 == 0 and c.LEAF or c.DARK_LEAF, turn) }
  end)
)

local cactus = join(
  { part("sphere", { 0.42, 0.8, 0.36 }, { 0, 0.34, 0 }, CACTUS) },
  both(function(side)
    return { part("sphere", { 0.3, 0.46, 0.22 }, { side * 0.26, 0.5, 0 }, "#6cc484", { 0, 0, -side * 32 }) }
  end)
)

local house = join(
  {
    part("box", { 1.55, 1.05, 1.4 }, { 0, 0.52, -0.05 }, CLAY),
    part("box", { 1.63, 0.12, 1.48 }, { 0, 1.08, -0.05 }, c.PLASTER),
    part("cylinder", { 1.05, 0.26, 1.05 }, { 0, 1.25, -0.1 }, CLAY),
    part("sphere", { 1.05, 1.0, 1.05 }, { 0, 1.42, -0.1 }, TILE),
    part("cone", { 0.16, 0.34, 0.16 }, { 0, 2.05, -0.1 }, c.GOLD),
    part("box", { 0.7, 0.05, 0.36 }, { -0.3, 0.9, 0.8 }, c.CORAL, { 20, 0, 0 }),
    part("box", { 0.22, 0.06, 0.37 }, { -0.3, 0.9, 0.8 }, c.LINEN, { 20, 0, 0 }),
    part("sphere", { 0.32, 0.38, 0.32 }, { 0.62, 0.18, 0.8 }, RED_ROCK),
    part("cylinder", { 0.16, 0.1, 0.16 }, { 0.62, 0.4, 0.8 }, RED_ROCK),
  },
  shapes.door(-0.3, 0, 0.66, 0.4, 0.54),
  shapes.window(0.34, 0.66, 0.65, 0.24),
  shapes.side_windows(0, 0.62, -0.05, 1.55, 1.4, 0.26)
)

gm.look("hat.turban", {
  part("sphere", { 0.82, 0.46, 0.76 }, { 0, 0.28, -0.08 }, c.LINEN, { -16, 0, 0 }),
  { shape = "sphere", size = { 0.62, 0.4, 0.6 }, at = { 0, 0.44, -0.13 }, color = TILE, accent = true },
  part("sphere", { 0.13, 0.16, 0.08 }, { 0, 0.34, 0.28 }, c.GOLD),
})
gm.look("hat.headcloth", {
  part("sphere", { 0.82, 0.6, 0.72 }, { 0, 0.17, -0.11 }, c.LINEN),
  part("cone", { 0.95, 0.8, 0.6 }, { 0, 0.04, -0.22 }, c.LINEN),
  { shape = "cylinder", size = { 0.76, 0.08, 0.7 }, at = { 0, 0.27, -0.08 }, color = TILE, accent = true },
})

return style("dunes", {
  shows = { "node.tree", "building.house" },
  looks = {
    ["building.house"] = house,
    ["node.tree"] = palm,
    ["node.rock"] = {
      part("cylinder", { 0.86, 0.3, 0.74 }, { 0, 0.15, 0 }, RED_ROCK),
      part("cylinder", { 0.66, 0.22, 0.58 }, { 0.03, 0.4, 0 }, "#f0b284", { 0, 20, 0 }),
      part("cylinder", { 0.5, 0.18, 0.44 }, { -0.03, 0.6, 0 }, RED_ROCK, { 0, 40, 0 }),
    },
    ["node.bush"] = join(
      cactus,
      around(5, 0.24, function(x, z)
        return { part("sphere", { 0.17, 0.2, 0.17 }, { x * 1.4, 0.74, z * 0.4 }, c.BERRY) }
      end)
    ),
    ["node.bush.spent"] = shapes.placed(cactus, 0.75, { 0, 0, 0 }),
  },
  colors = { PLASTER = CLAY, STONE = "#e3a877", PALE_STONE = "#f5d9b0", DARK_STONE = "#c4825a", EARTH = "#d9a866" },
  ground = {
    lush = "#eec377",
    dry = "#fbe6ad",
    road = "#cf9463",
    shore = { "#fdeec2", "#f8e2ac", "#c9f7e8", "#7fe8d9", "#55d9d4", "#3fcad1" },
    sea = "#33bdd0",
    grass = "#b5b35a",
    flowers = { "#ff8a5c", "#f2709c" },
  },
  folk = {
    about = "The town stands at an oasis in the Amber Dunes, among palms, caravan roads and star-gazers.",
    parts = { "hat.turban", "hat.headcloth" },
    voices = {
      en = {
        men = "Amir Bashir Dariush Farid Hakim Idris Jalal Karim Malik Nasir Omar Rashid Samir Tariq Yusuf Zayd",
        women = "Amira Dalia Farah Halima Jamila Layla Marjan Nadia Noor Parisa Rana Salma Samira Soraya Yasmin Zahra",
        families = "Amber Date Dune Fig Lantern Mint Palm Saffron Sand Spice Star Sun",
        endings = "dial gate road shade song spring step track watch well wind",
        pasts = {
          "I led camels for twenty years. At least, I was the one at the front.",
          "I sold maps of the dunes. They moved every night, so trade was steady.",
          "I kept an inn at an oasis for six years before anyone told me it was a mirage.",
          "I wove a carpet that flew. It did not wait for me.",
          "I counted stars for a sultan, and one cloudy night I lost my place.",
          "I rubbed a lamp and wished for a quiet life, and was given directions to here.",
          "I dug wells. The last one was so deep that I met someone digging the other way.",
          "I swept the steps of a desert palace. I left when I worked out where the sand came from.",
          "I carried pepper across the sands, and my whole caravan could be heard for miles.",
          "I filled hourglasses for a living. People said I had too much time on my hands.",
        },
      },
      ["pt-BR"] = {
        men = "Amir Bachir Dario Farid Hakim Idris Jamil Karim Malik Nacib Omar Rachid Samir Tarik Iussef Zaid",
        women = "Amira Dália Fará Halima Jamile Laila Mariam Nádia Nur Parisa Rana Salma Samira Soraia Iasmim Zaíra",
        families = "Açafrão Alfazema Âmbar Areal Damasco Duna Figueira Hortelã Lanterna Miragem Palmeira Tâmara",
        pasts = {
          "Guiei camelos por vinte anos. Pelo menos, quem ia na frente era eu.",
          "Eu vendia mapas das dunas. Como elas andam toda noite, freguês não faltava.",
          "Tive uma pousada num oásis por seis anos, até me avisarem que era miragem.",
          "Teci um tapete que voava. Ele não esperou por mim.",
          "Eu contava estrelas para um sultão, e numa noite nublada perdi a conta.",
          "Esfreguei uma lâmpada e pedi sossego. O gênio me ensinou o caminho para cá.",
          "Eu cavava poços. No último, dei com alguém cavando no sentido contrário.",
          "Eu varria a escada de um palácio no deserto, até descobrir de onde vinha a areia.",
          "Levei pimenta pelo deserto, e de longe se ouvia a caravana espirrar.",
          "Eu enchia ampulhetas. Diziam que eu tinha tempo de sobra.",
        },
      },
    },
  },
})
