-- Whether the colony will get through the winter, and what can be done about it.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")
local winter = {}

-- From this long before it, a shortage is shown in the HUD and the welcome-back report.
local WORRY_SECONDS = 86400

---The food that is missing, once winter is near or here.
---@param colony Colony
---@param status ColonyHeadlines|ColonyStatus
---@return integer?
function winter.shortage(colony, status)
  local worry_at = status.winter and 0 or status.season_ends_at - WORRY_SECONDS
  gm.redraw_at(worry_at)
  local missing = gm.now() >= worry_at and status.population > 0 and colony:food_missing() or 0
  return missing > 0 and missing or nil
end

---@param colony Colony
---@return Widget
function winter.gauge(colony)
  local status, outlook = colony:status(), colony:winter()
  if status.population == 0 then
    return ui.text(gm.t("people.nobody"), { style = "muted" })
  end
  local is_short = outlook.missing > 0
  return ui.progress({
    label = gm.t("winter." .. (is_short and "short" or "enough") .. (status.winter and "_now" or ""), outlook),
    value = 1 - outlook.missing / math.max(outlook.needed, 1),
    color = is_short and parts.BAD or parts.GOOD,
  })
end

---@param look string
---@param words Text
---@param button? Widget|false
---@return Widget
local function remedy(look, words, button)
  return ui.item({ key = look, figure = { look = look }, label = words, button })
end

---Those that the colony can use at its level.
---@param colony Colony
---@param status ColonyStatus
---@param outlook WinterOutlook
---@return Widget
local function remedies(colony, status, outlook)
  local counts, known, rows = parts.building_counts(colony), {}, {}
  for _, row in ipairs(parts.known_resources(colony)) do
    known[row.id] = true
  end
  local function offer(holds, ...)
    rows[#rows + 1] = holds and remedy(...) or nil
  end
  offer(true, "building.ice_hut", gm.t(counts.ice_hut and "winter.more_huts" or "winter.ice_hut"))
  offer(
    not status.winter and status.upgrade and status.capacity < outlook.needed,
    "building.mill",
    gm.t("winter.mill", { capacity = status.capacity }),
    parts.link("colony.mill")
  )
  offer(known.bread, "building.bakery", gm.t("winter.bread"))
  offer(counts.market, "building.market", gm.t("winter.caravan"), parts.link("colony.market"))
  offer(
    known.coats and outlook.coats_missing > 0,
    "item.coats",
    gm.t("winter.coats", { count = outlook.coats_missing })
  )
  return ui.list(rows)
end

---A large number over what it counts.
---@param label Text
---@param count integer
---@return Widget
local function figure(label, count)
  return ui.column({
    ui.text(gm.t("number", { count = count }), { style = "figure" }),
    ui.text(label, { style = "muted" }),
  })
end

parts.screen("colony.winter", { menu = false }, function(_, colony)
  local status, outlook, figures = colony:status(), colony:winter(), { columns = 2 }
  for i, key in ipairs({ "needed", "stored", "expected", "missing" }) do
    figures[i] = figure(gm.t("winter." .. key), outlook[key])
  end
  local may_worry = outlook.missing > 0 or status.population == 0
  return ui.panel({
    title = gm.t("winter.title"),
    icon = "snowflake",
    parts.season_countdown(status),
    winter.gauge(colony),
    ui.grid(figures),
    ui.text(gm.t("winter.about"), { style = "muted" }),
    may_worry and ui.divider({ label = gm.t("winter.remedies") }),
    may_worry and remedies(colony, status, outlook),
  })
end)

return winter
