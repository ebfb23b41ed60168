local gm = require("gristmill")
local ui = gm.ui
local log = require("log")
local members = require("members")
local parts = require("parts")
local production = require("production")

---@param colony Colony
---@return Widget
local function people(colony)
  local status, rows = colony:status(), { page_size = 6, empty = gm.t("people.nobody") }
  for i, colonist in ipairs(colony:colonists()) do
    rows[i] = ui.row({
      key = colonist.id,
      align = "between",
      ui.row({
        colonist.appearance and ui.figure({ person = colonist.appearance }),
        ui.button({
          label = colonist.name,
          style = "plain",
          screen = "colony.colonist",
          args = { colonist = colonist.id },
        }),
      }),
      parts.quirk(colonist),
      colonist.job and ui.badge(gm.building_name(colonist.job)),
      parts.doing(colonist),
    })
  end
  return ui.tab({
    key = "people",
    label = gm.t("people.title", { population = status.population, beds = status.beds }),
    icon = "users",
    ui.list(rows),
  })
end

parts.screen(
  "colony",
  { menu = { label = gm.t("title"), icon = "house", key = "c", color = "#ffb454", order = 10 } },
  function(player, colony)
    return ui.panel({
      title = colony.name,
      icon = "house",
      ui.row({
        ui.button({ label = gm.t("winter.title"), icon = "snowflake", style = "plain", screen = "colony.winter" }),
        ui.button({ label = gm.t("defence.title"), icon = "shield", style = "plain", screen = "colony.defence" }),
        colony:market().open
          and ui.button({ label = gm.t("market.title"), icon = "shop", style = "plain", screen = "colony.market" }),
        (colony:status().belts > 0 or parts.building_counts(colony).depot ~= nil)
          and ui.button({ label = gm.t("haulage.title"), icon = "map", style = "plain", screen = "colony.haulage" }),
        ui.button({ label = gm.t("log.title"), icon = "book", style = "plain", screen = "colony.log" }),
      }),
      ui.tabs({
        production.chains(colony),
        production.rates(colony),
        people(colony),
        ui.tab({ key = "mill", label = gm.building_name("mill"), icon = "box", production.mill(colony) }),
        members(player, colony),
      }),
    })
  end
)

parts.screen("colony.log", { menu = false }, function(_, colony)
  return ui.panel({ title = gm.t("log.title"), icon = "book", log.list(log.read(colony)) })
end)
