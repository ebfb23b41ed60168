-- Each lot has a vault, which holds the piece and the highest bid until the lot closes.
local gm = require("gristmill")
local lots = {}

local MOST_CASH = 10 ^ 13

lots.config = gm.config({
  fee_percent = gm.integer(0, 50, { default = 5, doc = "Of the winning bid. It is burned." }),
  raise_percent = gm.integer(0, 100, { default = 5, doc = "The least by which a bid must beat the last." }),
  hours = gm.list(gm.integer(1, 168), 6, { default = { 24, 8, 1 }, doc = "How long a seller may choose to wait." }),
  last_call = gm.duration({ default = "1m", doc = "A late bid leaves others this long to answer." }),
  lots_each = gm.integer(1, 50, { default = 5 }),
})

---@class Lot
---@field id integer
---@field seller Player
---@field piece Gear
---@field least integer # What the next bid must reach.
---@field ends_at number
---@field bidder? Player
---@field bid? integer

lots.open = gm.store("lots") -- id → Lot
lots.involved = gm.store("involved") -- for each player: id → "selling" or "leading"
local counters = gm.store("counters")
local vaults = gm.vault("lots")

---@param piece Gear
---@return Text
function lots.name(piece)
  local name = gm.item_name(piece.item)
  return piece.level > 0 and gm.t("levelled", { level = piece.level, what = name }) or name
end

---@param player Player
---@param news string
---@param lot Lot
---@param cash? integer
local function notify(player, news, lot, cash)
  local text = gm.t("news." .. news, { what = lots.name(lot.piece), cash = cash })
  if player:is_online() then
    player:toast(text)
  else
    player:mail({ subject = gm.t("title"), body = text })
  end
end

---It goes by the stakes, so it is still right if an admin refunded some while this mod was away.
---@param vault Vault
---@param only? Player
local function give_back(vault, only)
  for _, stake in ipairs(vault:stakes()) do
    if stake.player == (only or stake.player) then
      vault:pay(stake.player, "cash", stake.items.cash or 0)
      for _, uid in ipairs(stake.uids) do
        vault:pass_gear(stake.player, uid)
      end
      vault:remove_stake(stake.player)
    end
  end
end

---@param lot Lot
---@param may_sell boolean
local function close(lot, may_sell)
  local vault = vaults:at(lot.id)
  lots.open:set(lot.id, nil)
  lots.involved:of(lot.seller):set(lot.id, nil)
  if lot.bidder then
    lots.involved:of(lot.bidder):set(lot.id, nil)
  end
  if may_sell and vault:gear()[1] and vault:count("cash") == lot.bid then
    local fee = math.floor(lot.bid * lots.config.fee_percent / 100)
    vault:pass_gear(lot.bidder, lot.piece.uid)
    vault:spend("cash", fee, "fee")
    vault:pay(lot.seller, "cash", lot.bid - fee)
    notify(lot.bidder, "won", lot, lot.bid)
    notify(lot.seller, "sold", lot, lot.bid - fee)
    return
  end
  give_back(vault)
  notify(lot.seller, "unsold", lot)
  if lot.bidder then
    notify(lot.bidder, "called_off", lot)
  end
end

local hammer = gm.timer("auction.hammer", function(id)
  close(lots.open:get(id), true)
end)

---@param id integer
---@return Lot
local function find(id)
  local lot = lots.open:get(id)
  if not lot or lot.ends_at <= gm.now() then
    gm.refuse("lot_closed", gm.t("refusals.closed"))
  end
  return lot
end

---@param lot Lot
local function save(lot)
  lots.open:set(lot.id, lot)
  hammer:at(lot.ends_at, lot.id, tostring(lot.id))
end

---@param lot Lot
local function call_off(lot)
  hammer:cancel(tostring(lot.id))
  close(lot, false)
end

local SALE = { piece = gm.id(), price = gm.integer(1, MOST_CASH), hours = gm.integer(1) }

gm.command("auction.sell", SALE, function(player, args)
  local selling, offered = 0, false
  for _, row in ipairs(lots.involved:of(player):scan({ limit = 1000 })) do
    selling = selling + (row.value == "selling" and 1 or 0)
  end
  for _, hours in ipairs(lots.config.hours) do
    offered = offered or hours == args.hours
  end
  if selling >= lots.config.lots_each then
    gm.refuse("too_many_lots", gm.t("refusals.too_many", { most = lots.config.lots_each }))
  elseif not offered then
    gm.refuse("bad_length", gm.t("refusals.length"))
  end
  local id = counters:add("lots", 1)
  local piece = player:pass_gear(vaults:at(id), args.piece)
  vaults:at(id):add_stake(player, piece.uid)
  lots.involved:of(player):set(id, "selling")
  save({ id = id, seller = player, piece = piece, least = args.price, ends_at = gm.now() + args.hours * 3600 })
  return { lot = id }
end)

gm.command("auction.bid", { lot = gm.integer(1), cash = gm.integer(1, MOST_CASH) }, function(player, args)
  local lot, vault = find(args.lot), vaults:at(args.lot)
  if not vault:gear()[1] then
    gm.refuse("lot_closed", gm.t("refusals.closed"))
  elseif player == lot.seller then
    gm.refuse("own_lot", gm.t("refusals.own"))
  elseif args.cash < lot.least then
    gm.refuse("bid_too_low", gm.t("refusals.low", { cash = lot.least }))
  end
  if lot.bidder then
    give_back(vault, lot.bidder)
    lots.involved:of(lot.bidder):set(lot.id, nil)
  end
  if lot.bidder and lot.bidder ~= player then
    notify(lot.bidder, "outbid", lot, lot.bid)
  end
  player:pay(vault, "cash", args.cash)
  vault:add_stake(player, "cash", args.cash)
  lots.involved:of(player):set(lot.id, "leading")
  lot.bidder, lot.bid = player, args.cash
  lot.least = args.cash + math.max(1, math.ceil(args.cash * lots.config.raise_percent / 100))
  lot.ends_at = math.max(lot.ends_at, gm.now() + lots.config.last_call)
  save(lot)
end)

gm.command("auction.withdraw", { lot = gm.integer(1) }, function(player, args)
  local lot = find(args.lot)
  if lot.seller ~= player or lot.bidder then
    gm.refuse("cannot_withdraw", gm.t("refusals.withdraw"))
  end
  call_off(lot)
end)

local CALL_OFF = { role = "admin", chat = "/call_off lot", doc = gm.t("call_off") }

gm.command("auction.call_off", { lot = gm.integer(1) }, CALL_OFF, function(_, args)
  call_off(find(args.lot))
end)

return lots
