-- The place, and coming to it and leaving.
local gm = require("gristmill")
local bases = require("bases")
local ground = require("ground")
local layout = require("layout")
local rocks = require("rocks")
local settings = require("settings")
local state = require("state")
local thefts = require("thefts")
local gatherings = require("gatherings")
local view = require("view")

gm.actor("quarry.gate", { stored = false, figure = { look = "quarry.gate" }, size = 2, solid = false, dot = "#9b59b6" })

gm.verb("quarry.leave", { on = "quarry.gate", label = gm.t("verb.leave"), icon = "house" }, function(player)
  player:leave()
end)

---@param player Player
local function note_visit(player)
  if not gm.quarry.record(player).has_visited then
    local protected_until_ms = state.in_ms(gm.now() + settings.theft.protection)
    gm.quarry.change_record(player, { has_visited = true, protected_until_ms = protected_until_ms })
  end
end

---@param room Room
---@param player Player
local function see_off(room, player)
  thefts.abandon(room, player)
  bases.vacate(room, player)
end

---Frees the base of anyone who has gone. It is called on each arrival too, so a departure that failed costs no base.
---@param room Room
local function see_off_the_absent(room)
  for base = 1, layout.BASES do
    local owner = state.owner_of(room, base)
    local theirs = owner and owner:room()
    if owner and not (theirs and theirs.id == room.id) then
      see_off(room, owner)
    end
  end
end

-- It is stored so that the props that other mods place in an instance are there when it opens again.
local quarry = gm.place("quarry", {
  name = gm.t("name"),
  map = ground.map,
  tiles = ground.tiles,
  zones = ground.zones,
  sky = ground.sky,
  stored = true,
  -- A base can be robbed, so nobody is put here unasked.
  returns = false,
  rejoin = "quarry.enter",
  capacity = layout.BASES,
  speed = settings.walk_speed,
  reach = settings.reach,
  on_load = function(room)
    rocks.lay_out(room)
    bases.lay_out(room)
    local gate = layout.centre(layout.GATE)
    room:spawn("quarry.gate", { x = gate.x, y = gate.y })
  end,
  on_enter = function(room, player)
    see_off_the_absent(room)
    see_off(room, player)
    note_visit(player)
    bases.occupy(room, player)
    gatherings.start(room)
  end,
  on_leave = see_off_the_absent,
  on_zone_entered = thefts.zone_entered,
})

---@param player Player
---@param name string
---@return Room
local function room_of_friend(player, name)
  local room =
    state.room_of(gm.player(name) or gm.refuse("unknown_player", gm.t("refused.unknown_player", { name = name })))
  if not room then
    return gm.refuse("friend_absent") --[[@as Room]]
  elseif #room:players() == layout.BASES and not state.base_of(room, player) then
    gm.refuse("quarry_full")
  end
  return room
end

local SHOWN = "[the quarry](protocol.md#the-quarry)"

gm.command("quarry.enter", {
  friend = gm.text(100, { optional = true, doc = "A name or an id, to join that player's instance." }),
}, { doc = "Takes the player to the quarry, and gives them a base there.", returns = SHOWN }, function(player, args)
  local room = args.friend and room_of_friend(player, args.friend) or state.room_of(player) or quarry:open()
  see_off_the_absent(room)
  -- Entering the instance that one is in moves nobody, or it would carry a thief home.
  if not state.base_of(room, player) then
    local plot = layout.base(assert(bases.first_free(room)):get("base"))
    player:enter(room, { at = { x = layout.centre(plot).x, y = plot.y + 0.4 } })
  end
  return view(room, player)
end)

gm.command(
  "quarry.show",
  {},
  { doc = "The instance that the player is in.", returns = SHOWN, only_reads = true },
  function(player)
    return view(state.require_room(player), player)
  end
)

gm.on("server.loaded", function()
  for _, room in ipairs(gm.rooms("quarry")) do
    rocks.update(room)
    gatherings.start(room)
    for _, player in ipairs(room:players()) do
      bases.update(player)
    end
  end
end)
