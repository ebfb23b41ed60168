-- Pieces that several screens show.
local gm = require("gristmill")
local ui = gm.ui
local parts = {}

parts.BAD, parts.GOOD = "#e5533d", "#4fb45c"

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

---@param map table<string, any>
---@return string[]
function parts.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param amounts table<string, integer>
---@return Widget
function parts.amounts(amounts)
  local cards = {}
  for i, id in ipairs(parts.sorted_keys(amounts)) do
    cards[i] = ui.item({ item = id, count = amounts[id] })
  end
  return ui.row(cards)
end

local MOST_LISTED = 3

---As words, such as "40 Wool, 10 Cloth". There must be one at least.
---@param amounts table<string, integer>
---@return Text
function parts.listed(amounts)
  local ids, slots = parts.sorted_keys(amounts), {}
  for i = 1, math.min(#ids, MOST_LISTED) do
    slots["goods" .. i] = gm.t("goods.amount", { count = amounts[ids[i]], what = gm.item_name(ids[i]) })
  end
  return gm.t("goods." .. ({ "single", "pair", "three", "many" })[math.min(#ids, MOST_LISTED + 1)], slots)
end

---@param screen string
---@return Widget
function parts.link(screen)
  return ui.button({ label = gm.t("tasks.show"), style = "plain", screen = screen })
end

---@param status ColonyHeadlines|ColonyStatus
---@return Widget
function parts.season_countdown(status)
  local label = gm.t(status.winter and "season.spring_in" or "season.winter_in")
  return ui.countdown({ label = label, to = status.season_ends_at })
end

---@param status ColonyHeadlines|ColonyStatus
---@return Widget
function parts.raid_countdown(status)
  return status.under_attack and ui.text(gm.t("raid.now"), { style = "bad" })
    or ui.countdown({ label = gm.t("raid.in", { count = status.goblins }), to = status.raid_at })
end

---@param colony Colony
---@return table<string, integer> # By kind, of those that it has.
function parts.building_counts(colony)
  local counts = {}
  for _, building in ipairs(colony:buildings()) do
    counts[building.kind] = (counts[building.kind] or 0) + 1
  end
  return counts
end

---The rows of its production, without the goods that it has none of and cannot make yet.
---@param colony Colony
---@return table[]
function parts.known_resources(colony)
  local level, rows = colony:status().level, {}
  for _, row in ipairs(colony:production().resources) do
    rows[#rows + 1] = (row.stock > 0 or row.level <= level) and row or nil
  end
  return rows
end

---Green while its upside is on, and red while its downside is.
---@param colonist Colonist
---@return Widget?
function parts.quirk(colonist)
  local quirk = colonist.quirk and gm.trait_info(colonist.quirk)
  local is_up = colonist.mood == "up"
  return quirk
    and ui.badge(
      quirk.name,
      { icon = is_up and "plus" or "minus", color = is_up and parts.GOOD or parts.BAD, tooltip = quirk.about }
    )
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
