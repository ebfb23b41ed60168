-- Pieces that several screens show.
local gm = require("gristmill")
local ui = gm.ui
local parts = {}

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
