-- Species against rarity: a picture for what was produced, a pale one for what was seen, and else a silhouette.
local gm = require("gristmill")
local ui = gm.ui

-- The shipped species that drop fill the first page, and the secret ones the second.
local PAGE_SIZE = 18

---@param rarities integer[]?
---@return table<integer, boolean>
local function set_of(rarities)
  local set = {}
  for _, rarity in ipairs(rarities or {}) do
    set[rarity] = true
  end
  return set
end

---A secret species that they have not seen is sent with neither its name nor its shape.
---@param species { id: string, name: Text, secret: boolean, min_rarity: integer }
---@param number integer # Its place in the Dex.
---@param dex Dex
---@param rarities { name: Text, color: string, rainbow: boolean }[]
---@return Widget
local function row_of(species, number, dex, rarities)
  local seen, produced = set_of(dex.seen[species.id]), set_of(dex.produced[species.id])
  local is_known = dex.seen[species.id] or not species.secret
  local name, look = is_known and species.name or "???", is_known and "golem." .. species.id or "golems.egg"
  local row = { key = is_known and species.id or "secret " .. number, ui.text(name, { style = "strong" }) }
  for rank, rarity in ipairs(rarities) do
    local state = produced[rank] and "produced" or seen[rank] and "seen" or "unknown"
    row[rank + 1] = rank < species.min_rarity and ui.text("·", { style = "muted" })
      or ui.figure({
        figure = seen[rank] and { look = look, accent = rarity.color, rainbow = rarity.rainbow, rank = rank }
          or { look = look },
        silhouette = state == "unknown",
        faded = state == "seen",
        tooltip = gm.t("grid." .. state, { rarity = rarity.name, species = name }),
      })
  end
  return ui.row(row)
end

---How far each rarity is from adding to the rebirth multiplier.
---@param all { id: string, base: boolean }[]
---@param dex Dex
---@param rarities { name: Text, color: string }[]
---@return Widget
local function totals(all, dex, rarities)
  local counts, most = {}, 0
  for _, species in ipairs(all) do
    most = most + (species.base and 1 or 0)
    for _, rank in ipairs(species.base and dex.produced[species.id] or {}) do
      counts[rank] = (counts[rank] or 0) + 1
    end
  end
  local row = { key = "totals", ui.text(gm.t("grid.of", { most = most }), { style = "muted" }) }
  for rank, rarity in ipairs(rarities) do
    local count = counts[rank] or 0
    row[rank + 1] = ui.badge(count == most and "✓" or count, {
      color = rarity.color,
      tooltip = gm.t("grid.total", { rarity = rarity.name, count = count, most = most }),
    })
  end
  return ui.row(row)
end

---@param dex Dex
---@param page integer
---@return Widget
return function(dex, page)
  local all, rarities, ordered = gm.all_species(), gm.rarities(), {}
  for _, secret in ipairs({ false, true }) do
    for _, species in ipairs(all) do
      ordered[#ordered + 1] = species.secret == secret and species or nil
    end
  end
  local last = math.ceil(#ordered / PAGE_SIZE)
  page = math.min(page, last)
  ---@type Words[]
  local columns = { gm.t("grid.rarity") }
  local rows = { columns = columns, page == 1 and totals(all, dex, rarities) }
  for rank = 1, #rarities do
    columns[rank + 1] = rank
  end
  for i = (page - 1) * PAGE_SIZE + 1, math.min(page * PAGE_SIZE, #ordered) do
    rows[#rows + 1] = row_of(ordered[i], i, dex, rarities)
  end
  return ui.column({
    ui.row({
      align = "between",
      ui.text(gm.t("grid.about"), { style = "muted" }),
      page > 1
        and ui.button({ label = gm.t("grid.back"), style = "plain", screen = "dex", args = { page = page - 1 } }),
      page < last
        and ui.button({ label = gm.t("grid.more"), style = "plain", screen = "dex", args = { page = page + 1 } }),
    }),
    ui.table(rows),
  })
end
