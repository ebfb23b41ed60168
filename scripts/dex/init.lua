-- The Golem-Dex, its badges and leaderboards, and the news of great hatchings. Its buffs are the core's.
local gm = require("gristmill")
local ui = gm.ui
local badges = require("badges")
local boards = require("boards")
local grid = require("grid")
require("marvels")

---@param dex Dex
---@return Widget
local function recipes(dex)
  local species, rows = {}, { page_size = 8, empty = gm.t("recipes.none") }
  for _, each in ipairs(gm.all_species()) do
    species[each.id] = ui.item({ figure = { look = "golem." .. each.id }, label = each.name })
  end
  for i, recipe in ipairs(dex.recipes) do
    rows[i] = ui.row({
      species[recipe.parents[1]],
      ui.icon("plus"),
      species[recipe.parents[2]] or ui.text(gm.t("recipes.any")),
      ui.text("=", { style = "heading" }),
      species[recipe.makes],
      ui.badge(gm.t("recipes.made", { count = recipe.made })),
    })
  end
  return ui.list(rows)
end

---@param player Player
---@param dex Dex
---@return Widget
local function summary(player, dex)
  local keeper, number = player:keeper(), gm.import("golems").number
  return ui.row({
    ui.progress({ label = gm.t("produced"), value = dex.cells_produced, max = dex.cells }),
    ui.badge(gm.t("income", { amount = number(keeper.dex_multiplier) }), {
      icon = "coins",
      color = "#e8b339",
      tooltip = gm.t("income_about", { each = number(dex.species_bonus), most = number(dex.max_multiplier) }),
    }),
    ui.badge(gm.t("rebirth", { amount = number(keeper.rebirth_multiplier) }), {
      icon = "sun",
      color = "#b48ce8",
      tooltip = gm.t("rebirth_about", { each = number(dex.rarity_bonus) }),
    }),
    ui.button({ label = gm.t("boards.title"), icon = "trophy", style = "plain", screen = boards.SCREEN }),
  })
end

gm.screen("dex", {
  menu = { label = gm.t("menu"), icon = "book", key = "n", color = "#f58a78", order = 90 },
  args = { page = gm.integer(1, 100, { default = 1 }) },
}, function(player, args)
  local dex = player:dex()
  return ui.panel({
    title = gm.t("title"),
    icon = "book",
    summary(player, dex),
    ui.tabs({
      ui.tab({ label = gm.t("grid.title"), icon = "gem", grid(dex, args.page) }),
      ui.tab({ label = gm.t("recipes.title"), icon = "egg", recipes(dex) }),
      ui.tab({ label = gm.t("badges.title"), icon = "medal", badges.shelf(player, dex) }),
    }),
  })
end)
