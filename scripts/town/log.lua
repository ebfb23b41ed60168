-- Each colony's latest happenings, which every member can read.
local gm = require("gristmill")
local parts = require("parts")
local log = {}

local KEPT = 200
-- Within this, one player's harvests of one resource are one line.
local SITTING_SECONDS = 900

local entries = gm.store("log") -- { colony, number } → LogEntry
-- What matters moves here as it drops out of those, so a flood of trifles cannot hide it.
local archive = gm.store("archive") -- { colony, place } → a Row of `entries`
local LASTING = { demolished = true, razed = true, removed = true }
local WEIGHTY = {
  joined = true,
  demolished = true,
  razed = true,
  removed = true,
  left = true,
  taken_over = true,
  appointed = true,
  colonist_left = true,
  visitor_left = true,
  raid_lost = true,
  robbed = true,
  winter_short = true,
}
local MOST_EXPORTED = 1000

---@class LogEntry
---@field time number
---@field key string # In the locales, under `log`.
---@field values table # Players as such, never their names.
---@field notable? boolean # Worth telling someone who was away.

---@param colony Colony
---@param limit integer
---@return Row[]
local function newest(colony, limit)
  return entries:scan({ prefix = { colony.id }, reverse = true, limit = limit })
end

---@param colony Colony
---@return integer
function log.last_number(colony)
  local last = newest(colony, 1)[1]
  return last and last.key[2] or 0
end

---@param colony Colony
---@param entry LogEntry
function log.add(colony, entry)
  local number = log.last_number(colony) + 1
  entries:set({ colony.id, number }, entry)
  local key = { colony.id, number - KEPT }
  local dropped = entries:get(key)
  entries:set(key, nil)
  if dropped and (dropped.notable or LASTING[dropped.key]) then
    local last = archive:scan({ prefix = { colony.id }, reverse = true, limit = 1 })[1]
    local place = last and last.key[2] + 1 or 1
    archive:set({ colony.id, place }, { key = key, value = dropped })
    archive:set({ colony.id, place - KEPT }, nil)
  end
end

---@param event event.colony.gathered
function log.add_harvest(event)
  for _, row in ipairs(newest(event.colony, 12)) do
    local entry = row.value
    local same = entry.key == "gathered"
      and entry.values.id == event.player.id
      and entry.values.resource == event.resource
    if same and event.time - entry.time < SITTING_SECONDS then
      entry.values.count = entry.values.count + event.amount
      entries:set(row.key, entry)
      return
    end
  end
  local values = { player = event.player, id = event.player.id, resource = event.resource, count = event.amount }
  values.what = gm.item_name(event.resource)
  log.add(event.colony, { time = event.time, key = "gathered", values = values })
end

---Newest first, with the archive.
---@param colony Colony
---@param after integer # A number in the log.
---@return Row[]
local function rows_after(colony, after)
  local count = log.last_number(colony) - after
  local rows = count > 0 and newest(colony, math.min(count, KEPT)) or {}
  if count <= KEPT then
    return rows
  end
  for _, kept in ipairs(archive:scan({ prefix = { colony.id }, reverse = true, limit = KEPT })) do
    rows[#rows + 1] = kept.value.key[2] > after and kept.value or nil
  end
  return rows
end

---Newest first.
---@param colony Colony
---@return LogEntry[]
function log.read(colony)
  local found = {}
  for i, row in ipairs(rows_after(colony, 0)) do
    found[i] = row.value
  end
  return found
end

---What someone who was away should know of a stretch of the log: who joined or left and what members destroyed,
---then other losses, then what else members did, and then the rest.
---@param colony Colony
---@param after integer
---@param last number
---@return LogEntry[]
function log.news(colony, after, last)
  local groups, news = { {}, {}, {}, {} }, {}
  for _, row in ipairs(rows_after(colony, after)) do
    local entry = row.value
    local by_member = entry.values.player or entry.values.member
    local rank = WEIGHTY[entry.key] and (by_member and 1 or 2) or by_member and 3 or entry.notable and 4
    if rank and row.key[2] <= last then
      table.insert(groups[rank], entry)
    end
  end
  for _, group in ipairs(groups) do
    for _, entry in ipairs(group) do
      news[#news + 1] = entry
    end
  end
  return news
end

gm.export(function(player)
  local own = {}
  for _, colony in ipairs(player:colonies()) do
    for _, entry in ipairs(#own < MOST_EXPORTED and log.read(colony) or {}) do
      if entry.values.player == player or entry.values.member == player then
        local text = player:translate(gm.t("log." .. entry.key, entry.values))
        own[#own + 1] = { colony = colony.id, time = entry.time, text = text }
      end
    end
  end
  return { log = own }
end)

---@param shown LogEntry[]
---@return Widget
function log.list(shown)
  local rows = { page_size = 8, empty = gm.t("log.empty") }
  for i, entry in ipairs(shown) do
    local date = gm.date(entry.time)
    local exactly = ("%s %02d:%02d UTC"):format(date.iso, date.hour, date.minute)
    rows[i] = gm.ui.row({
      align = "between",
      gm.ui.text(gm.t("log." .. entry.key, entry.values)),
      gm.ui.text(
        gm.t("ago", { span = parts.span(math.max(60, gm.now() - entry.time)) }),
        { style = "muted", tooltip = exactly }
      ),
    })
  end
  return gm.ui.list(rows)
end

return log
