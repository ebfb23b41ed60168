-- Carrying and mounting one's own golems.
local gm = require("gristmill")
local layout = require("layout")
local settings = require("settings")
local state = require("state")
local pedestals = {}

pedestals.ARGS = { base = gm.integer(1, layout.BASES), pedestal = gm.integer(1, layout.PEDESTALS) }

---The one that a command names, or else the one in their hands.
---@param player Player
---@param uid? string
---@return string
local function choose(player, uid)
  local golem = uid and gm.golem(uid) or not uid and player:carrying()
  if uid and not (golem and golem.owner == player.id) then
    gm.refuse("not_owned", gm.t("refused.not_owned"))
  elseif not golem then
    gm.refuse("hands_empty")
  elseif golem.place == "stolen_out" then
    gm.refuse("golem_busy", gm.t("refused.golem_busy"))
  end
  return assert(golem).uid
end

gm.command("quarry.carry", { golem = gm.id({ doc = "Its uid." }) }, {
  doc = "Takes one of the player's golems in hand, in place of any other of theirs.",
}, function(player, args)
  state.require_room(player)
  local uid, carried = choose(player, args.golem), player:carrying()
  if carried and carried.place == "carrying" and carried.uid ~= uid then
    gm.quarry.put_back(player)
  end
  gm.quarry.move_golem(player, uid, "carrying")
end)

gm.command("quarry.mount", {
  pedestal = pedestals.ARGS.pedestal,
  golem = gm.id({ optional = true, doc = "By default, the one in their hands." }),
  swap = gm.boolean({ optional = true, doc = "Sends a golem that is there to the wallet." }),
}, { doc = "Puts a golem on one of the player's pedestals that is within reach." }, function(player, args)
  local base = assert(state.base_of(state.require_room(player), player)):get("base")
  local uid, other = choose(player, args.golem), player:mounted(args.pedestal)
  if args.pedestal > math.min(settings.pedestal.first + gm.quarry.record(player).pedestal, settings.pedestal.most) then
    gm.refuse("no_such_pedestal")
  end
  player:require_reach(layout.pedestal(base, args.pedestal))
  if args.swap and other and other.place == "mounted" and other.uid ~= uid then
    gm.quarry.move_golem(player, other.uid, "wallet")
  end
  gm.quarry.move_golem(player, uid, "mounted", args.pedestal)
end)

---@param player Player
---@param pedestal Actor
---@return table
local function set_down(player, pedestal)
  return player:run("quarry.mount", { pedestal = pedestal:get("pedestal") })
end

---@param player Player
---@param actor Actor
local function open(player, actor)
  state.open_screen(player, "golems.pedestal", { base = actor:get("base"), pedestal = actor:get("pedestal") })
end

-- At a pedestal, E is the first of these that it offers, and after them comes `quarry.steal`.
gm.verb("quarry.set_down", { on = "quarry.pedestal", label = gm.t("verb.mount"), on_offer = true }, set_down)
gm.verb("quarry.open_pedestal", { on = "quarry.pedestal", label = gm.t("verb.pedestal"), on_offer = true }, open)
gm.verb("quarry.see_lock", { on = "quarry.pedestal", label = gm.t("verb.safe"), icon = "lock", on_offer = true }, open)
gm.verb("quarry.inspect", { on = "quarry.golem", label = gm.t("verb.inspect"), key = "click", reach = 100 }, open)

return pedestals
