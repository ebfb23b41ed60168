-- Keeps the stored logs free of what must not stay: a deleted colony's entries, and players' names.
--
-- An entry holds Players, which are stored by id. One that holds a name as text would outlive that player's account,
-- so all logs are gone through once, in slices, to put the Player in its place.
local gm = require("gristmill")

local ROWS_PER_SLICE = 100
local STORES = { gm.store("log"), gm.store("archive") }

local upkeep = gm.store("upkeep") -- "names_replaced" → true, once that has been started

---@param values table
---@return boolean changed
local function replace_names(values)
  local changed = false
  for _, slot in ipairs({ "player", "member" }) do
    if type(values[slot]) == "string" then
      -- A name that could mean two players is refused, and must not hold up the rest.
      local is_clear, player = pcall(gm.player, slot == "player" and values.id or values[slot])
      values[slot] = is_clear and player or gm.t("log.someone")
      changed = true
    end
  end
  return changed
end

local sweep ---@type Timer
sweep = gm.timer("town.replace_names", function(place)
  local store = STORES[place.store]
  local rows = store:scan({ after = place.after, limit = ROWS_PER_SLICE })
  for _, row in ipairs(rows) do
    local entry = row.value.value or row.value
    if replace_names(entry.values) then
      store:set(row.key, row.value)
    end
  end
  if rows[ROWS_PER_SLICE] then
    sweep:after(0, { store = place.store, after = rows[ROWS_PER_SLICE].key })
  elseif STORES[place.store + 1] then
    sweep:after(0, { store = place.store + 1 })
  end
end)

gm.on("server.loaded", function()
  if not upkeep:get("names_replaced") then
    upkeep:set("names_replaced", true)
    if STORES[1]:scan({ limit = 1 })[1] then
      sweep:after(0, { store = 1 })
    end
  end
end)

gm.on("room.deleted", function(event)
  for _, store in ipairs(STORES) do
    for _, row in ipairs(store:scan({ prefix = { event.room.id }, limit = 1000 })) do
      store:set(row.key, nil)
    end
  end
end)
