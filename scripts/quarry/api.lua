-- What other mods can hear and ask.
local gm = require("gristmill")
local layout = require("layout")
local state = require("state")

local PLAYER = gm.object("Player")

gm.event("quarry.rock_broken", {
  doc = "A player has broken a rock, or won a rock's worth from a vein or a boulder.",
  fields = {
    player = PLAYER,
    zone = gm.integer(1, layout.ZONES),
    cash = gm.integer(0),
    golem = gm.object("Golem", { optional = true, doc = "That it dropped." }),
    missed = gm.boolean({ optional = true, doc = "It would have dropped one, but they have no room." }),
  },
})

---@param name string
---@param doc string
---@param reason? Type
local function theft_event(name, doc, reason)
  local thief, owner =
    gm.object("Player", { doc = "The thief." }), gm.object("Player", { doc = "Whose it is, or was." })
  local fields = { player = thief, owner = owner, golem = gm.object("Golem") }
  fields.reason = reason
  gm.event(name, { doc = doc, fields = fields })
end

theft_event("quarry.theft_began", "A thief has begun the hold at a pedestal.")
theft_event("quarry.theft_lifted", "They have the golem in their hands.")
theft_event("quarry.theft_foiled", "It has gone back to its pedestal.", gm.choice({ "tagged", "left", "time" }))
theft_event("quarry.stolen", "They got it home, and it is theirs.")

gm.event("quarry.upgraded", {
  doc = "A player has bought something for their base.",
  fields = {
    player = PLAYER,
    what = gm.choice({ "zone", "pedestal", "pick", "haul" }),
    bought = gm.integer(1, nil, { doc = "Of that, in all." }),
  },
})

gm.event("quarry.reborn", {
  doc = "A player has had a rebirth.",
  fields = { player = PLAYER, rebirths = gm.integer(1) },
})

gm.method("Player", "enter_quarry", {
  doc = "Runs `quarry.enter` for them. Returns `false` if they are not connected.",
  returns = "boolean",
  writes = true,
}, function(player)
  return player:is_online() and player:run("quarry.enter") ~= nil
end)

gm.method("Player", "base_owner", {
  doc = "Who has that base in the instance that they are in, or `nil`.",
  params = { { base = gm.integer(1, layout.BASES) } },
  returns = "Player?",
}, function(player, base)
  local room = state.room_of(player)
  return room and state.owner_of(room, base)
end)

gm.class("Base", {
  doc = "A player's base in the quarry.",
  fields = {
    number = gm.integer(1, layout.BASES),
    income = gm.number(0, nil, { doc = "Cash a second." }),
    protected_until = gm.number(),
    locked_until = gm.number(),
    lock_ready_at = gm.number(),
  },
})

gm.method("Player", "base", {
  doc = "Theirs, or `nil` outside the quarry. Unlike `Player:miner`, it does not redraw a screen for each rock.",
  returns = "Base?",
}, function(player)
  local room = state.room_of(player)
  local base = room and state.base_of(room, player)
  return base and base:get("status")
end)

gm.class("Theft", {
  doc = "One that is under way.",
  fields = {
    thief = PLAYER,
    owner = PLAYER,
    golem = gm.id({ doc = "Its uid." }),
    carrying = gm.boolean({ doc = "Or else still holding at the pedestal." }),
    from = gm.number(),
    to = gm.number(),
  },
})

gm.method("Player", "thefts", {
  doc = "Those under way in the instance that they are in.",
  returns = "Theft[]",
}, function(player)
  local room = state.room_of(player)
  return room and state.thefts(room) or {}
end)
