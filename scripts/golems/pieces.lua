-- Pieces that several screens show.
local gm = require("gristmill")
local ui = gm.ui
local pieces = {}

local UNITS = { "", "K", "M", "B", "T", "Q" }

---Three figures, as in 24.8 or 1.36K, with the reader's decimal mark.
---@param amount number
---@return Text
function pieces.number(amount)
  local unit = 1
  while amount >= 999.5 and unit < #UNITS do
    amount, unit = amount / 1000, unit + 1
  end
  local digits = (amount >= 100 and "%.0f" or amount >= 10 and "%.1f" or "%.2f"):format(amount)
  local whole, fraction = digits:match("^(%d+)%.?(%d-)0*$")
  return gm.t(fraction == "" and "whole" or "decimal", { whole = whole, fraction = fraction, unit = UNITS[unit] })
end

---@param chance number
---@return Text
function pieces.percent(chance)
  return gm.t("percent", { amount = pieces.number(chance * 100) })
end

---@param seconds number
---@return Text
function pieces.duration(seconds)
  if seconds < 120 then
    return gm.t("seconds", { amount = pieces.number(seconds) })
  elseif seconds < 7200 then
    return gm.t("minutes", { amount = pieces.number(seconds / 60) })
  end
  return gm.t("hours", { amount = pieces.number(seconds / 3600) })
end

---@param golem Golem|Ancestor
---@return Text
function pieces.name(golem)
  return gm.t("name", { rarity = golem.rarity_name, species = golem.name })
end

---@param text Words
---@return Widget
function pieces.note(text)
  return ui.text(text, { style = "muted" })
end

---@param label Words
---@param value Words
---@return Widget
function pieces.fact(label, value)
  return ui.column({ pieces.note(label), ui.text(value, { style = "strong" }) })
end

---@param player Player
---@return boolean
function pieces.is_in_quarry(player)
  local room = player:room()
  return room ~= nil and room.kind == "quarry"
end

---@param golem Golem
---@return boolean
function pieces.is_resting(golem)
  gm.redraw_at(golem.cooldown_until)
  return golem.cooldown_until > gm.now()
end

---A card, which never shows the float.
---@param golem Golem|Ancestor
---@param fields? table # More of the item's, such as what pressing it does.
---@return Widget
function pieces.card(golem, fields)
  fields = fields or {}
  fields.figure, fields.label = golem.figure, pieces.name(golem)
  fields.caption = gm.t("caption", { finish = gm.t("finish." .. golem.finish), power = pieces.number(golem.power) })
  return ui.item(fields)
end

---A card with marks for its state. Without `action`, it opens Inspect.
---@param golem Golem
---@param action? { command?: string, screen?: string, args: table, done?: Words }
---@return Widget
function pieces.owned_card(golem, action)
  action = action or { screen = "golems.inspect", args = { golem = golem.uid } }
  return pieces.card(golem, {
    key = golem.uid,
    command = action.command,
    screen = action.screen,
    args = action.args,
    done = action.done,
    golem.favourite and ui.icon("star", { color = "#f2b233", tooltip = gm.t("favourite") }),
    pieces.is_resting(golem) and ui.icon("clock", { tooltip = gm.t("resting") }),
    golem.place ~= "wallet" and ui.badge(gm.t("place." .. golem.place)),
    golem.inert and ui.badge(gm.t("inert"), { icon = "warning" }),
  })
end

---@param golem Golem
---@return Widget
function pieces.carry_button(golem)
  local done = gm.t("done.carried", { what = pieces.name(golem) })
  return ui.button({ label = gm.t("carry"), command = "quarry.carry", args = { golem = golem.uid }, done = done })
end

---@param golem Golem
---@return Widget
function pieces.stow_button(golem)
  return ui.button({
    label = gm.t("stow"),
    style = "plain",
    command = "golem.stow",
    args = { golem = golem.uid },
    done = gm.t("done.stowed", { what = pieces.name(golem) }),
  })
end

return pieces
