local gm = require("gristmill")
local ui = gm.ui
local absences = require("absences")
local parts = require("parts")

---@param seconds number
---@return Text
local function span(seconds)
  if seconds < 7200 then
    return gm.t("span.minutes", { count = math.floor(seconds / 60) })
  elseif seconds < 3 * 86400 then
    return gm.t("span.hours", { count = math.floor(seconds / 3600) })
  end
  return gm.t("span.days", { count = math.floor(seconds / 86400) })
end

---Every part's trouble, and then every part's other tasks.
---@param sections WelcomeSection[]
---@return Widget[]
local function tasks(sections)
  local rows = {}
  for _, trouble in ipairs({ true, false }) do
    for _, section in ipairs(sections) do
      for _, task in ipairs(section.todo or {}) do
        if (task.trouble or false) == trouble then
          local text = ui.text(task.text, { style = trouble and "bad" or nil })
          rows[#rows + 1] = ui.row({ align = "between", text, task.button })
        end
      end
    end
  end
  return rows
end

local MENU = { label = gm.t("menu"), icon = "sun", color = "#ffd166", order = 65 }

gm.screen("welcome", { menu = MENU }, function(player)
  local absence = absences.latest(player)
  if not absence then
    return ui.panel({ title = gm.t("title"), icon = "sun", ui.text(gm.t("never"), { style = "muted" }) })
  end
  local sections, news = parts.sections(player, absence), {}
  for _, section in ipairs(sections) do
    news[#news + 1] = section.body and ui.column({ ui.divider({ label = section.title }), section.body })
  end
  local todo = tasks(sections)
  return ui.panel({
    title = gm.t("title"),
    icon = "sun",
    ui.text(gm.t("lasted", { span = span(absence.to - absence.from) }), { style = "muted" }),
    todo[1] and ui.divider({ label = gm.t("todo") }),
    todo[1] and ui.list(todo),
    ui.column(news),
  })
end)
