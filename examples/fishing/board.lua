local gm = require("gristmill")
local ui = gm.ui
local contest = require("contest")

---@param span Span
---@return Widget
local function standings(span)
  local rows = { columns = { "#", gm.t("angler"), gm.t("weight") }, empty = gm.t("nobody") }
  for place, leader in ipairs(contest.leaders(span, 10)) do
    rows[place] = ui.row({
      ui.text(place),
      ui.text(leader.player.name, { style = "strong" }),
      ui.text(gm.t("grams", leader)),
    })
  end
  return ui.table(rows)
end

gm.screen("fishing", { menu = { label = gm.t("title"), icon = "fish", key = "f" } }, function()
  local span = contest.weekend:current()
  local prizes = {}
  for place, cash in ipairs(contest.config.prizes) do
    prizes[place] = ui.item({ item = "cash", count = cash, label = gm.t("place", { place = place }) })
  end
  return ui.panel({
    title = gm.t("title"),
    icon = "trophy",
    span and ui.countdown({ label = gm.t("ends"), from = span.from, to = span.to })
      or ui.countdown({ label = gm.t("starts"), to = contest.weekend:next().from }),
    ui.grid(prizes),
    span and standings(span),
  })
end)
