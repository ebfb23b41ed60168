-- Pieces that several screens show.
local gm = require("gristmill")
local ui = gm.ui
local parts = {}

local CHECK_FILES_SECONDS, MOST_PROBLEMS = 3, 5
parts.DRAFT_COLOR = "#ee6a4f"

---@param item string
---@param level integer
---@return Text
function parts.name(item, level)
  return level > 0 and gm.t("gear.levelled", { level = level, what = gm.item_name(item) }) or gm.item_name(item)
end

---@param piece { attack: integer, defence: integer }
---@return Text
function parts.power(piece)
  return piece.attack > 0 and gm.t("gear.attack", { amount = piece.attack })
    or gm.t("gear.defence", { amount = piece.defence })
end

---@param grade string
---@return Text
function parts.grade(grade)
  return grade == "NONE" and gm.t("gear.no_grade") or gm.t("gear.grade", { grade = grade })
end

---@param text Words
---@return Widget
function parts.note(text)
  return ui.text(text, { style = "muted" })
end

---@param time number
---@return string
function parts.moment(time)
  local date = gm.date(time)
  return ("%s %02d:%02d:%02d UTC"):format(date.iso, date.hour, date.minute, date.second)
end

---A passing note, or a letter if they are not there to read one.
---@param player Player
---@param subject Text
---@param text Text
function parts.notify(player, subject, text)
  if player:is_online() then
    player:toast(text, "good")
  else
    player:mail({ subject = subject, body = text })
  end
end

---@return Widget
function parts.tier_field()
  local options = {}
  for i, tier in ipairs(gm.vip_tiers()) do
    options[i] = { value = tier.tier, label = tier.tier .. " ×" .. tier.multiplier }
  end
  return ui.select({ name = "tier", label = gm.t("admin.tier"), options = options })
end

---Why the files on disk are not in force, if they are not.
---@param file? string
---@return Widget? notice
---@return boolean is_broken # Whether `file` is among them.
function parts.problems(file)
  gm.redraw_at(gm.now() + CHECK_FILES_SECONDS)
  local problems, is_broken = gm.enchant.problems(), false
  for _, problem in ipairs(problems) do
    is_broken = is_broken or file ~= nil and problem:sub(1, #file + 1) == file .. ":"
  end
  local shown = table.concat(problems, "\n", 1, math.min(#problems, MOST_PROBLEMS))
  return problems[1] and ui.text(gm.t("editor.broken", { problems = shown }), { style = "bad", key = "problems" }),
    is_broken
end

---The ids of the scrolls that they hold, in the order of the files.
---@param items table<string, integer>
---@return string[]
function parts.scrolls_among(items)
  local held, seen = {}, {}
  for _, scroll in ipairs(gm.scrolls()) do
    if items[scroll.id] and not seen[scroll.id] then
      held[#held + 1], seen[scroll.id] = scroll.id, true
    end
  end
  return held
end

return parts
