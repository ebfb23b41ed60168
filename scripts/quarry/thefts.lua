-- Stealing: a hold at the pedestal, then a run home. Each theft is a hidden actor, whose one timer serves both stages.
-- The golem is its owner's until the thief arrives, and the core sends it back if they leave or the server stops.
local gm = require("gristmill")
local avatars = require("avatars")
local bases = require("bases")
local layout = require("layout")
local pedestals = require("pedestals")
local settings = require("settings")
local state = require("state")
local thefts = {}

---@param theft Actor
---@param role "thief"|"owner"
---@return Player
local function party(theft, role)
  return (assert(gm.player(theft:get(role))))
end

---A hold that never became a carry moves nothing, and so is no news.
---@param theft Actor
---@param reason "tagged"|"left"|"time"
local function foil(theft, reason)
  local thief, owner, uid, was_lifted =
    party(theft, "thief"), party(theft, "owner"), theft:get("golem"), theft:get("carrying")
  theft:remove()
  if was_lifted then
    gm.quarry.put_back(thief)
    avatars.update(owner)
    gm.emit("quarry.theft_foiled", { player = thief, owner = owner, golem = gm.golem(uid), reason = reason })
  end
end

---Checked when the hold begins, and again when it ends, since the owner may lock the base, or move or list the golem.
---@param thief Player
---@param at { base: integer, pedestal: integer }
---@return Golem, Player
local function require_loot(thief, at)
  local owner = state.owner_of(state.require_room(thief), at.base)
  local golem = owner and owner.id ~= thief.id and owner:mounted(at.pedestal)
  if not owner or not golem or golem.place ~= "mounted" then
    return gm.refuse("nothing_to_steal"), --[[@as Golem]]
      thief
  end
  thief:require_reach(layout.pedestal(at.base, at.pedestal))
  if state.safe_until(owner) > gm.now() then
    gm.refuse("base_safe")
  end
  gm.quarry.check_lift(thief, golem.uid)
  return golem, owner
end

---Whether the hold could end in a lift now.
---@param theft Actor
---@return boolean
local function holds(theft)
  local at = { base = theft:get("base"), pedestal = theft:get("pedestal") }
  local ok, found, owner = pcall(require_loot, party(theft, "thief"), at)
  if not ok and type(found) == "string" then
    error(found, 0)
  end
  return ok and found.uid == theft:get("golem") and owner.id == theft:get("owner")
end

---@param theft Actor
---@param seconds number
local function begin_stage(theft, seconds)
  theft:set("from", gm.now())
  theft:set("to", gm.now() + seconds)
  theft:after(seconds)
end

---@param theft Actor
local function lift(theft)
  local thief, owner = party(theft, "thief"), party(theft, "owner")
  local golem = gm.quarry.lift_golem(thief, theft:get("golem"))
  theft:set("carrying", true)
  begin_stage(theft, settings.theft.escape)
  if gm.quarry.record(thief).protected_until_ms > state.in_ms(gm.now()) then
    gm.quarry.change_record(thief, { protected_until_ms = 0 })
    bases.draw_for(thief)
  end
  avatars.update(owner)
  gm.emit("quarry.theft_lifted", { player = thief, owner = owner, golem = golem })
end

gm.actor("quarry.theft", {
  stored = false,
  hidden = true,
  fields = {
    thief = gm.id(),
    owner = gm.id(),
    golem = gm.id(),
    base = pedestals.ARGS.base,
    pedestal = pedestals.ARGS.pedestal,
    carrying = gm.boolean({ default = false }),
    from = gm.number(0, nil, { default = 0 }),
    to = gm.number(0, nil, { default = 0 }),
  },
  -- Reach is measured from a pedestal's edge, and nearness from its middle.
  near = math.min(settings.reach + 0.75, 16),
  on_far = function(theft, player)
    if player.id == theft:get("thief") and not theft:get("carrying") and not holds(theft) then
      foil(theft, "left")
    end
  end,
  on_timer = function(theft)
    if not theft:get("carrying") and holds(theft) then
      lift(theft)
    else
      foil(theft, "time")
    end
  end,
})

-- The same as `quarry.steal`, but for the words that a player who is still protected sees.
gm.verb("quarry.first_steal", {
  on = "quarry.pedestal",
  on_offer = true,
  label = gm.t("verb.first_steal"),
  release = "quarry.release",
}, function(player, pedestal)
  return player:run("quarry.steal", { base = pedestal:get("base"), pedestal = pedestal:get("pedestal") })
end)

gm.verb("quarry.steal", {
  doc = "Begins the hold at another player's golem.",
  returns = "`until_ms`",
  on = "quarry.pedestal",
  on_offer = true,
  label = gm.t("verb.steal"),
  release = "quarry.release",
  -- `require_loot` has its own check, which the end of the hold repeats.
  reach = math.min(settings.reach + 0.35, 100),
  args = pedestals.ARGS,
  find = function(player, args)
    require_loot(player, args)
    return state.require_room(player):find("quarry.pedestal", args)
  end,
}, function(player, pedestal, args)
  local room, golem, owner = pedestal:room(), require_loot(player, args)
  local theft = state.theft_by(room, player)
  if not theft or theft:get("golem") ~= golem.uid then
    thefts.abandon(room, player)
    local fields =
      { thief = player.id, owner = owner.id, golem = golem.uid, base = args.base, pedestal = args.pedestal }
    theft = room:spawn("quarry.theft", { x = pedestal.x, y = pedestal.y, fields = fields })
    begin_stage(theft, settings.theft.hold)
    gm.emit("quarry.theft_began", { player = player, owner = owner, golem = golem })
  end
  return { until_ms = state.in_ms(theft:get("to")) }
end)

gm.command(
  "quarry.release",
  {},
  { doc = "Gives up a hold. It does nothing once the golem is lifted." },
  function(player)
    local theft = state.theft_by(state.require_room(player), player)
    if theft and not theft:get("carrying") then
      foil(theft, "left")
    end
  end
)

gm.verb("quarry.tag", {
  doc = "Sends the player's golem back from a thief's hands.",
  on = "player",
  place = "quarry",
  on_offer = true,
  label = gm.t("verb.tag"),
  reach = settings.theft.tag_reach,
  repeats = true,
  args = { thief = gm.id({ doc = "An id." }) },
  find = function(player, args)
    local wanted = { thief = args.thief, owner = player.id, carrying = true }
    return state.require_room(player):find("quarry.theft", wanted) and gm.player(args.thief) or gm.refuse("not_a_thief")
  end,
}, function(player, thief)
  foil(assert(state.getaway_of(state.require_room(player), thief)), "tagged")
end)

gm.command("quarry.deliver", {}, {
  doc = "Ends a theft: the golem becomes the thief's. The server runs it for them as they reach their doormat.",
}, function(player)
  local room = state.require_room(player)
  local theft, base = state.getaway_of(room, player), assert(state.base_of(room, player)):get("base")
  if not theft or gm.now() >= theft:get("to") then
    return gm.refuse("nothing_to_steal")
  elseif not layout.covers(layout.doormat(base), assert(player:position())) then
    gm.refuse("not_at_base")
  end
  local owner = party(theft, "owner")
  theft:remove()
  local golem = gm.quarry.keep_golem(player)
  avatars.update(owner)
  gm.emit("quarry.stolen", { player = player, owner = owner, golem = golem })
end)

---@param room Room
---@param player Player
---@param zone string
function thefts.zone_entered(room, player, zone)
  if state.getaway_of(room, player) and zone == "doormat" .. assert(state.base_of(room, player)):get("base") then
    player:run("quarry.deliver")
  end
end

---@param room Room
---@param player Player
function thefts.abandon(room, player)
  local theft = state.theft_by(room, player)
  if theft then
    foil(theft, "left")
  end
end

return thefts
