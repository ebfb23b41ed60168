-- For admins: what the model has cost, and how it has done.
local gm = require("gristmill")
local ui = gm.ui

local COUNTS = { "calls", "failures", "rejections", "fallbacks" }

gm.screen("visitors.usage", { role = "admin", menu = { label = gm.t("usage.title"), icon = "sparkles" } }, function()
  local usage = gm.ai.usage(14)
  local rows = { columns = { gm.t("usage.day"), "US$" }, empty = gm.t("usage.nothing") }
  for _, name in ipairs(COUNTS) do
    table.insert(rows.columns, gm.t("usage." .. name))
  end
  for i, day in ipairs(usage.days) do
    local cells = { ui.text(day.day), ui.text(("%.4f"):format(day.usd)) }
    for _, name in ipairs(COUNTS) do
      cells[#cells + 1] = ui.text(day[name])
    end
    rows[i] = ui.row(cells)
  end
  local caps = { model = usage.model, colony = usage.colony_cap, server = usage.server_cap }
  return ui.panel({
    title = gm.t("usage.title"),
    icon = "sparkles",
    ui.text(gm.t(usage.model and "usage.model" or "usage.builtin", caps)),
    usage.problem and ui.text(usage.problem, { style = "bad" }),
    ui.table(rows),
  })
end)
