-- Steps that the specs share.
local trader = {}

function trader.grant(player, golem)
  return player.world:admin("grant", { player = player.id, golem = golem or "stone:common:0.5" }).uids[1]
end

---Grants a golem and lists it. Gives the listing's id and the uid.
function trader.list(player, price, golem)
  local uid = trader.grant(player, golem)
  return player:call("market.list", { golem = uid, price = price }).listing, uid
end

---Where each of their golems is.
function trader.places(player)
  local places = {}
  for _, golem in ipairs(player.world:admin("player.show", { player = player.id }).golems) do
    places[golem.uid] = golem.place
  end
  return places
end

---Sells a golem that they have, and gives what they got.
function trader.sell(seller, buyer, uid, price)
  local before = seller:count("cash")
  buyer:give("cash", price)
  buyer:call("market.buy", { listing = seller:call("market.list", { golem = uid, price = price }).listing })
  return seller:count("cash") - before
end

return trader
