-- What a player does for their base: locking it, buying for it, and being reborn.
local gm = require("gristmill")
local bases = require("bases")
local layout = require("layout")
local settings = require("settings")
local state = require("state")

local PRICE = gm.integer(
  nil,
  nil,
  { optional = true, doc = "The price that was shown. Any other is refused with `price_changed`." }
)

gm.command("quarry.lock", {}, {
  doc = "Makes the base that the player stands in safe for a while.",
  returns = "`until_ms`",
}, function(player)
  local base = assert(state.base_of(state.require_room(player), player)):get("base")
  if player:miner().lock_ready_at > gm.now() then
    gm.refuse("lock_resting")
  elseif not pcall(player.require_reach, player, layout.base(base)) then
    gm.refuse("not_at_base")
  end
  local until_ms = state.in_ms(gm.now() + settings.theft.lock)
  gm.quarry.change_record(player, { locked_until_ms = until_ms })
  bases.draw_for(player)
  return { until_ms = until_ms }
end)

gm.command("quarry.upgrade", {
  what = gm.choice({ "zone", "pedestal", "pick", "haul" }),
  price = PRICE,
  dust = gm.integer(nil, nil, { optional = true, doc = "The same, for its price in dust." }),
}, { doc = "Buys the next zone, pedestal or level.", returns = "how many are now `bought`" }, function(player, args)
  local miner = player:miner()
  local offer = miner.offers[args.what] or gm.refuse("fully_upgraded")
  if miner.rocks < offer.rocks then
    gm.refuse("too_few_rocks", nil, { need = offer.rocks, have = miner.rocks })
  end
  gm.check_price(args.price, offer.cash)
  gm.check_price(args.dust, offer.dust)
  player:spend("cash", offer.cash, args.what)
  player:spend("dust", offer.dust, args.what)
  local bought = gm.quarry.record(player)[args.what] + 1
  gm.quarry.change_record(player, { [args.what] = bought })
  bases.update(player)
  gm.emit("quarry.upgraded", { player = player, what = args.what, bought = bought })
  return { bought = bought }
end)

gm.command("quarry.rebirth", { price = PRICE }, {
  doc = "Gives up all cash, zones and mining upgrades for a higher rebirth multiplier.",
  returns = "`rebirths`",
}, function(player, args)
  local cost = player:miner().rebirth_cost
  local rebirths = gm.quarry.add_rebirth(player)
  gm.check_price(args.price, cost)
  player:spend("cash", math.max(player:count("cash"), cost), "rebirth")
  gm.quarry.change_record(player, { zone = 0, pick = 0, haul = 0 })
  bases.update(player)
  gm.emit("quarry.reborn", { player = player, rebirths = rebirths })
  return { rebirths = rebirths }
end)
