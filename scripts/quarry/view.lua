-- An instance as `quarry.enter` and `quarry.show` describe it, for programs that play without drawing it.
local gm = require("gristmill")
local bases = require("bases")
local layout = require("layout")
local settings = require("settings")
local state = require("state")

---@param reader Player
---@param golem? Golem
---@param yield number
---@return table|false
local function golem_view(reader, golem, yield)
  return golem ~= nil
    and {
      uid = golem.uid,
      name = reader:translate(golem.name),
      rarity = golem.rarity,
      figure = golem.figure,
      income = math.floor(golem.power * yield * 1e6 + 0.5) / 1e6,
      stolen = golem.place == "stolen_out",
    }
end

---@param room Room
---@param reader Player
---@param base integer
---@return table
local function base_view(room, reader, base)
  local view = layout.base(base) --[[@as table]]
  local owner = state.owner_of(room, base)
  view.base, view.doormat, view.pedestals = base, layout.doormat(base), {}
  view.owner, view.zones, view.safe_until_ms, view.protected_until_ms = false, 1, 0, 0
  if not owner then
    return view
  end
  local record, yield = gm.quarry.record(owner), owner:keeper().yield
  view.owner, view.zones = { id = owner.id, name = owner.name }, 1 + record.zone
  view.safe_until_ms, view.protected_until_ms = state.in_ms(state.safe_until(owner)), record.protected_until_ms
  local golems, count = bases.mounted(owner)
  for pedestal = 1, count do
    local plot = layout.pedestal(base, pedestal)
    view.pedestals[pedestal] =
      { pedestal = pedestal, x = plot.x, y = plot.y, golem = golem_view(reader, golems[pedestal], yield) }
  end
  return view
end

---@param room Room
---@param reader Player
---@return table
return function(room, reader)
  local view =
    { quarry = room.id, size = layout.SIZE, gate = layout.GATE, zones = {}, rocks = {}, bases = {}, thefts = {} }
  for zone, row in ipairs(settings.zones) do
    local plot = layout.zone(zone) --[[@as table]]
    plot.zone, plot.name, plot.color = zone, reader:translate(settings.zone_names[zone]), row.color
    view.zones[zone] = plot
  end
  for i, rock in ipairs(room:actors("quarry.rock")) do
    local id, x, y = rock:get("rock"), math.floor(rock.x), math.floor(rock.y)
    view.rocks[i] =
      { id = id, zone = layout.zone_of(i - 1), x = x, y = y, health = rock.health, max_health = rock.max_health }
  end
  for base = 1, layout.BASES do
    view.bases[base] = base_view(room, reader, base)
  end
  for i, theft in ipairs(state.thefts(room)) do
    local from_ms, until_ms = state.in_ms(theft.from), state.in_ms(theft.to)
    view.thefts[i] = {
      thief = theft.thief.id,
      owner = theft.owner.id,
      carrying = theft.carrying,
      from_ms = from_ms,
      until_ms = until_ms,
    }
  end
  return view
end
