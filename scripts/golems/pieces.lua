-- Pieces that several screens show.
local gm = require("gristmill")
local ui = gm.ui
local pieces = {}

local PAGE_SIZE = 24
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
---@param action? { command?: string, screen?: string, args: table }
---@return Widget
function pieces.owned_card(golem, action)
  action = action or { screen = "golems.inspect", args = { golem = golem.uid } }
  return pieces.card(golem, {
    key = golem.uid,
    command = action.command,
    screen = action.screen,
    args = action.args,
    golem.favourite and ui.icon("star", { color = "#f2b233", tooltip = gm.t("favourite") }),
    pieces.is_resting(golem) and ui.icon("clock", { tooltip = gm.t("resting") }),
    golem.place ~= "wallet" and ui.badge(gm.t("place." .. golem.place)),
    golem.inert and ui.badge(gm.t("inert"), { icon = "warning" }),
  })
end

---Those of a player's golems that `wanted` passes, the highest `by` first and then the strongest.
---@param player Player
---@param wanted fun(golem: Golem): boolean
---@param by? string # A field of theirs.
---@return Golem[]
function pieces.golems(player, wanted, by)
  local found = {}
  for _, golem in ipairs(player:golems()) do
    found[#found + 1] = wanted(golem) and golem or nil
  end
  table.sort(found, function(a, b)
    if by and a[by] ~= b[by] then
      return a[by] > b[by]
    end
    return a.power > b.power or (a.power == b.power and a.uid < b.uid)
  end)
  return found
end

---The type of the argument `page`, which a screen needs for `pieces.pages`.
pieces.PAGE = gm.integer(1, 1000, { default = 1 })

---@param args table
---@param page integer
---@return table
local function turned(args, page)
  local copy = {}
  for name, value in pairs(args) do
    copy[name] = value
  end
  copy.page = page
  return copy
end

---One page of cards.
---@param golems Golem[]
---@param args table # The screen's.
---@param empty Words
---@param card fun(golem: Golem): Widget
---@return Widget
function pieces.pages(golems, args, empty, card)
  local last = math.max(1, math.ceil(#golems / PAGE_SIZE))
  local page, cards = math.min(args.page, last), {}
  for i = (page - 1) * PAGE_SIZE + 1, math.min(page * PAGE_SIZE, #golems) do
    cards[#cards + 1] = card(golems[i])
  end
  return ui.list({
    empty = empty,
    next = page < last and turned(args, page + 1) or nil,
    previous = page > 1 and turned(args, page - 1) or nil,
    #cards > 0 and ui.grid(cards),
  })
end

return pieces
