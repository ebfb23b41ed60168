-- Draws the bases from what is stored about their owners.
local gm = require("gristmill")
local avatars = require("avatars")
local layout = require("layout")
local settings = require("settings")
local state = require("state")
local bases = {}

local VACANT, LOCKED, WARD = "#d5cbe0", "#8d8798", "#62e8ff"
local AT_BASE = { base = gm.integer(1, layout.BASES) }
local AT_PEDESTAL = { base = AT_BASE.base, pedestal = gm.integer(1, layout.PEDESTALS) }

gm.actor("quarry.base", {
  stored = false,
  -- With a size, it is a landmark on the minimap.
  size = 3,
  solid = false,
  fields = { base = AT_BASE.base, owner = gm.id({ optional = true }), status = gm.any({ optional = true }) },
  on_timer = function(base)
    local owner = state.owner_of(base:room(), base:get("base"))
    if owner then
      bases.update(owner)
    end
  end,
})
gm.actor(
  "quarry.ward",
  { stored = false, fields = AT_BASE, figure = { look = "quarry.ward", accent = WARD }, ghostly = true }
)
gm.actor("quarry.sign", { stored = false, fields = AT_BASE, scale = 0.05 })
gm.actor("quarry.pedestal", { stored = false, fields = AT_PEDESTAL, radius = 0.4, bumps = true })
gm.actor(
  "quarry.golem",
  { stored = false, fields = AT_PEDESTAL, lift = 0.44, scale = 1.15, animation = "pose", name_range = 7 }
)

---Spawns, changes or, with no `shown`, removes the one actor of this kind that has these fields.
---@param room Room
---@param kind string
---@param fields table
---@param plot Plot
---@param shown? table|false
local function show(room, kind, fields, plot, shown)
  local actor = room:find(kind, fields)
  if actor and shown then
    actor:change(shown)
  elseif actor then
    actor:remove()
  elseif shown then
    local centre = layout.centre(plot)
    shown.x, shown.y, shown.fields = centre.x, centre.y, fields
    room:spawn(kind, shown)
  end
end

---@param cash number
---@return Text
local function income(cash)
  if cash >= 99.95 then
    return gm.t("income.whole", { cash = math.floor(cash + 0.5) })
  end
  local whole, tenths = ("%.1f"):format(cash):match("(%d+)%.(%d)")
  return gm.t("income.decimal", { whole = whole, tenths = tenths })
end

---The golems by pedestal, and how many pedestals there are: the config may allow fewer than are in use.
---@param owner Player
---@return table<integer, Golem>, integer
function bases.mounted(owner)
  local golems = {}
  local count = math.min(settings.pedestal.first + gm.quarry.record(owner).pedestal, settings.pedestal.most)
  for pedestal = 1, layout.PEDESTALS do
    golems[pedestal] = owner:mounted(pedestal)
    count = golems[pedestal] and math.max(count, pedestal) or count
  end
  return golems, count
end

---@param room Room
---@param base integer
---@param owner Player
---@param is_safe boolean
---@return number # What they earn in a second.
local function draw_pedestals(room, base, owner, is_safe)
  local golems, count = bases.mounted(owner)
  local power = 0
  local theirs, others, yield = { only = owner.id }, { except = owner.id }, owner:keeper().yield
  for pedestal = 1, layout.PEDESTALS do
    local fields, plot, golem = { base = base, pedestal = pedestal }, layout.pedestal(base, pedestal), golems[pedestal]
    local is_there = golem and golem.place == "mounted"
    power = power + (is_there and golem.power or 0)
    show(room, "quarry.pedestal", fields, plot, pedestal <= count and {
      figure = { look = "quarry.pedestal", accent = avatars.COLORS[base] },
      offers = {
        ["quarry.set_down"] = not golem and theirs or nil,
        ["quarry.open_pedestal"] = theirs,
        ["quarry.see_lock"] = is_there and is_safe and others or nil,
        ["quarry.first_steal"] = is_there and others or nil,
        ["quarry.steal"] = is_there and others or nil,
      },
    })
    show(room, "quarry.golem", fields, plot, is_there and {
      figure = golem.figure,
      name = golem.rarity_name,
      name_color = golem.figure.accent,
      caption = income(golem.power * yield),
    })
  end
  return power * yield
end

---Shows a base as it is now, if it has an owner.
---@param room Room
---@param actor Actor
function bases.draw(room, actor)
  local base = actor:get("base")
  local owner = state.owner_of(room, base)
  if not owner then
    return
  end
  local miner = owner:miner()
  local safe_for, protected_for = state.safe_until(owner) - gm.now(), miner.protected_until - gm.now()
  show(room, "quarry.ward", { base = base }, layout.base(base), safe_for > 0 and {})
  actor:set("status", {
    number = base,
    income = draw_pedestals(room, base, owner, safe_for > 0),
    protected_until = miner.protected_until,
    locked_until = miner.locked_until,
    lock_ready_at = miner.lock_ready_at,
  })
  if safe_for > 0 then
    actor:after(protected_for > 0 and protected_for or safe_for)
  end
end

---@param room Room
---@param base integer
---@param kinds string[]
local function clear(room, base, kinds)
  for _, kind in ipairs(kinds) do
    for _, actor in ipairs(room:actors(kind)) do
      if actor:get("base") == base then
        actor:remove()
      end
    end
  end
end

---Its own signs, and those of the zones as its owner sees them.
---@param room Room
---@param base integer
---@param owner Player
local function post_signs(room, base, owner)
  local function post(plot, past_edge, sign)
    sign.x, sign.y, sign.fields = layout.centre(plot).x, plot.y + plot.height + past_edge, { base = base }
    room:spawn("quarry.sign", sign)
  end
  local color, theirs, zones = avatars.COLORS[base], { only = owner.id }, 1 + gm.quarry.record(owner).zone
  clear(room, base, { "quarry.sign" })
  post(layout.base(base), 1.1, { name = gm.t("home"), name_color = color, shown_to = theirs })
  post(
    layout.base(base),
    1.1,
    { name = gm.t("owner", { player = owner }), name_color = color, shown_to = { except = owner.id } }
  )
  for zone, row in ipairs(settings.zones) do
    local name = settings.zone_names[zone]
    post(layout.zone(zone), 0.8, { name = name, name_color = zone <= zones and row.color or LOCKED, shown_to = theirs })
  end
end

---Shows a player's base, signs and avatar afresh, if they are in the quarry.
---@param player Player
function bases.update(player)
  local room = state.room_of(player)
  local actor = room and state.base_of(room, player)
  if room and actor then
    bases.draw(room, actor)
    post_signs(room, actor:get("base"), player)
    avatars.update(player)
  end
end

---@param room Room
function bases.lay_out(room)
  for base = 1, layout.BASES do
    show(
      room,
      "quarry.base",
      { base = base },
      layout.base(base),
      { figure = { look = "quarry.kerb", accent = VACANT } }
    )
  end
end

---@param room Room
---@return Actor?
function bases.first_free(room)
  for _, actor in ipairs(room:actors("quarry.base")) do
    if not actor:get("owner") then
      return actor
    end
  end
end

---@param room Room
---@param player Player
function bases.occupy(room, player)
  local actor = assert(bases.first_free(room))
  actor:set("owner", player.id)
  local color = avatars.COLORS[actor:get("base")]
  actor:change({ figure = { look = "quarry.kerb", accent = color }, dot = color })
  bases.update(player)
end

---@param room Room
---@param player Player
function bases.vacate(room, player)
  local actor = state.base_of(room, player)
  if actor then
    clear(room, actor:get("base"), { "quarry.ward", "quarry.sign", "quarry.pedestal", "quarry.golem" })
    actor:set("owner", nil)
    actor:reset({ "dot" })
    actor:change({ figure = { look = "quarry.kerb", accent = VACANT } })
  end
end

---@param player Player
function bases.draw_for(player)
  local room = state.room_of(player)
  local actor = room and state.base_of(room, player)
  if room and actor then
    bases.draw(room, actor)
  end
end

gm.on("golem.moved", function(event)
  if event.golem.pedestal or event.from == "mounted" or event.from == "stolen_out" then
    bases.draw_for(event.player)
  end
end)

-- A new cell of the Dex may have raised what each pedestal earns.
gm.on("golem.gained", { where = { produced = true, first = true } }, function(event)
  bases.draw_for(event.player)
end)

return bases
