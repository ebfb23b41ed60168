-- The quest log, and the tracker in the HUD.
local gm = require("gristmill")
local ui = gm.ui
local declarations = require("declarations")
local lines_of = require("listing")
local periods = require("periods")

local MOST_TRACKED, MOST_HINTED = 3, 2
local KINDS = { "story", "daily", "weekly", "colony", "withdrawn" }

---@param prize Prize
---@return Widget
local function prize_card(prize)
  if prize.kind == "golem" then
    return ui.item({ figure = { look = "golem." .. prize.what:match("^[%w_-]*") }, label = gm.t("golem") })
  end
  return ui.item({ item = prize.what, count = prize.kind == "item" and prize.count or nil })
end

---@param line Line
---@return Widget
local function claim_button(line)
  return ui.button({
    label = gm.t(line.progress < line.goal and "claim_share" or "claim"),
    icon = "gift",
    command = "quests.claim",
    args = { quest = line.quest, period = line.period },
  })
end

---Its title, over a bar while there is something to count.
---@param line Line
---@return Widget
local function heading(line)
  if line.goal == 1 or line.progress >= line.goal then
    return ui.text(line.title, { style = "strong" })
  end
  return ui.progress({ label = line.title, value = line.progress, max = line.goal })
end

---@param line Line
---@return Widget|false
local function hint(line)
  local quest = declarations.by_id[line.quest]
  local words = line.kind == "withdrawn" and gm.t("withdrawn") or quest.hint
  return line.progress < line.goal and words ~= nil and ui.text(words, { style = "muted" })
end

---@param line Line
---@return Widget
local function row(line)
  local quest, cards = declarations.by_id[line.quest], {}
  for i, prize in ipairs(line.prizes) do
    cards[i] = prize_card(prize)
  end
  cards[#cards + 1] = line.claimable and claim_button(line) or nil
  return ui.row({
    key = line.quest .. " " .. line.period,
    align = "between",
    ui.row({ ui.icon(quest and quest.icon or "flag"), ui.column({ heading(line), hint(line) }) }),
    line.claimed and not line.claimable and ui.badge(gm.t("claimed"), { icon = "check" }) or ui.row(cards),
  })
end

gm.screen(
  "quests",
  { menu = { label = gm.t("title"), icon = "flag", key = "j", color = "#7fd165", order = 30 } },
  function(player)
    local rows, panel = {}, { title = gm.t("title"), icon = "flag" }
    for _, line in ipairs(lines_of(player)) do
      rows[line.kind] = rows[line.kind] or { page_size = 10 }
      table.insert(rows[line.kind], row(line))
    end
    for _, kind in ipairs(KINDS) do
      local resets = (kind == "daily" or kind == "weekly") and periods.next_reset(kind --[[@as "daily"|"weekly"]])
      panel[#panel + 1] = rows[kind]
        and ui.column({
          key = kind,
          ui.row({
            align = "between",
            ui.text(gm.t("kind." .. kind), { style = "heading" }),
            resets and ui.countdown({ label = gm.t("resets"), to = resets }),
          }),
          ui.list(rows[kind]),
        })
    end
    panel[1] = panel[1] or ui.text(gm.t("none"), { style = "muted" })
    return ui.panel(panel)
  end
)

---The next steps of the story and whatever waits to be claimed, and then the steps that are aside, if there is room.
---@param player Player
---@return Line[]
local function tracked(player)
  local lines, asides = {}, {}
  for _, line in ipairs(lines_of(player, true)) do
    if #lines < MOST_TRACKED and not line.claimed and (line.claimable or line.kind == "story") then
      table.insert(not line.claimable and declarations.by_id[line.quest].aside and asides or lines, line)
    end
  end
  for i = 1, MOST_TRACKED - #lines do
    lines[#lines + 1] = asides[i]
  end
  return lines
end

gm.screen("quests.tracker", { hud = "left" }, function(player)
  local steps = {}
  for i, line in ipairs(player:room() and tracked(player) or {}) do
    local key = line.quest .. " " .. line.period
    steps[i] = line.claimable and ui.row({ key = key, align = "between", heading(line), claim_button(line) })
      or ui.column({ key = key, heading(line), i <= MOST_HINTED and hint(line) })
  end
  steps.title, steps.icon = gm.t("next"), "flag"
  return steps[1] and ui.panel(steps) or nil
end)
