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
      colonist.job and ui.badge(gm.building_name(colonist.job)),
      parts.doing(colonist),
    })
  end
  return ui.tab({ label = gm.t("people.title", status), icon = "users", ui.list(rows) })
end

parts.screen(
  "colony",
  { menu = { label = gm.t("title"), icon = "house", key = "c", color = "#ffb454", order = 10 } },
  function(player, colony)
    return ui.panel({
      title = colony.name,
      icon = "house",
      ui.tabs({
        production.rates(colony),
        people(colony),
        ui.tab({ label = gm.building_name("mill"), icon = "box", production.mill(colony) }),
        members(player, colony),
      }),
      ui.button({ label = gm.t("log.title"), icon = "book", style = "plain", screen = "colony.log" }),
    })
  end
)

parts.screen("colony.log", { menu = false }, function(_, colony)
  return ui.panel({ title = gm.t("log.title"), icon = "book", log.list(log.read(colony)) })
end)
