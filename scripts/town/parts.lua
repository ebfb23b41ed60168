-- Pieces that several screens show.
local gm = require("gristmill")
local ui = gm.ui
local parts = {}

---@param seconds number
---@return Text
function parts.span(seconds)
  if seconds < 7200 then
    return gm.t("span.minutes", { count = math.floor(seconds / 60) })
  elseif seconds < 3 * 86400 then
    return gm.t("span.hours", { count = math.floor(seconds / 3600) })
  end
  return gm.t("span.days", { count = math.floor(seconds / 86400) })
end

---@param amounts table<string, integer>
---@return Widget
function parts.amounts(amounts)
  local ids, cards = {}, {}
  for id in pairs(amounts) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  for i, id in ipairs(ids) do
    cards[i] = ui.item({ item = id, count = amounts[id] })
  end
  return ui.row(cards)
end

---@param reason string
---@param needs? string
---@return Text
function parts.reason(reason, needs)
  return gm.t("waiting." .. reason, { what = needs and gm.item_name(needs) })
end

---@param colonist Colonist
---@return Widget
function parts.doing(colonist)
  if colonist.waiting then
    return ui.text(parts.reason(colonist.waiting, colonist.needs), { style = "bad" })
  elseif colonist.hungry then
    return ui.text(gm.t("doing.hungry"), { style = "bad" })
  elseif colonist.brings then
    return ui.text(gm.t("doing.fetching", { what = gm.item_name(colonist.brings) }))
  end
  return ui.text(gm.t("doing.working"))
end

---@param player Player
---@param colony Colony
---@return boolean
function parts.is_there(player, colony)
  local here = player:colony()
  return here ~= nil and here.id == colony.id
end

---Defines a screen that is about the colony that the player is in.
---@param name string
---@param options ScreenOptions
---@param draw fun(player: Player, colony: Colony, args: table): Widget?
function parts.screen(name, options, draw)
  gm.screen(name, options, function(player, args)
    local colony = player:colony()
    if colony then
      return draw(player, colony, args)
    end
    return ui.panel({ title = gm.t("title"), ui.text(gm.t("nowhere"), { style = "muted" }) })
  end)
end

return parts
