-- What each product does, from the numbers in force, for a player to read before they buy.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")
local premium = gm.import("premium")
local effects = {}

local ZONES = 4

---@param odds { chance: number, rarities: number[] }
---@return string
local function signature(odds)
  return odds.chance .. " " .. table.concat(odds.rarities, " ")
end

---Each run of zones that have the same odds.
---@return { first: integer, last: integer }[]
local function zone_runs()
  local runs, previous = {}, nil
  for zone = 1, ZONES do
    local odds = signature(gm.drop_odds(zone))
    runs[odds == previous and #runs or #runs + 1] =
      { first = odds == previous and runs[#runs].first or zone, last = zone }
    previous = odds
  end
  return runs
end

---@param zone integer
---@return Widget
local function odds_table(zone)
  local plain, lucky, rarities = gm.drop_odds(zone), gm.drop_odds(zone, true), gm.rarities()
  local function row(label, without, with)
    return ui.row({ label, ui.text(golems.percent(without)), ui.text(golems.percent(with), { style = "strong" }) })
  end
  local rows = {
    columns = { "", gm.t("luck.without"), gm.t("luck.with") },
    row(ui.text(gm.t("luck.chance"), { style = "strong" }), plain.chance, lucky.chance),
  }
  for rank, share in ipairs(plain.rarities) do
    local label = ui.badge(rarities[rank].name, { color = rarities[rank].color })
    rows[#rows + 1] = share > 0 and row(label, share, lucky.rarities[rank]) or nil
  end
  return ui.table(rows)
end

---@type table<string, fun(): Widget>
local BY_ITEM = {
  hunters_luck = function()
    local tabs, events = {}, {}
    for i, run in ipairs(zone_runs()) do
      tabs[i] =
        ui.tab({ label = gm.t(run.first == run.last and "luck.zone" or "luck.zones", run), odds_table(run.first) })
    end
    for i, event in ipairs(gm.drop_events()) do
      events[i] = ui.countdown({ label = gm.t("luck.event", { what = event.name }), to = event.ends_at })
    end
    return ui.column({ ui.text(gm.t("luck.about")), ui.tabs(tabs), events[1] and ui.column(events) })
  end,
  breeders_crest = function()
    local numbers = gm.pass_effects()
    return ui.text(
      gm.t("crest", { from = numbers.slots, to = numbers.crest_slots, cut = golems.percent(numbers.crest_cut) })
    )
  end,
  instant_hatch = function()
    return ui.text(gm.t("hatch", { most = gm.pass_effects().hatches_per_day }))
  end,
}

---@param offer Offer
---@return Widget
function effects.of(offer)
  local styles = premium and premium.describe(offer.item)
  if styles then
    return styles
  end
  local describe = golems and BY_ITEM[offer.item]
  return ui.column({
    (offer.count > 1 or not describe) and ui.list({ ui.item({ item = offer.item, count = offer.count }) }),
    describe and describe(),
  })
end

---@return Widget|false
function effects.promise()
  return golems ~= nil and ui.text(gm.t("promise"), { style = "muted" })
end

return effects
