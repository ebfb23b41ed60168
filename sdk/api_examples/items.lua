local gm = require("gristmill")

-- Example of gm.item
gm.item("orchard.apple", {
  name = "Apple",
  icon = "apple",
  use_label = "Eat",
  use = function(player)
    player:toast("Crunch!", "good")
  end,
})

-- Example of gm.items, gm.item_name, gm.item_exists
gm.command("items.describe", { id = gm.id() }, function(_, args)
  return { name = gm.item_name(args.id), exists = gm.item_exists(args.id), kinds = #gm.items() }
end)

-- Example of Player:give, Player:spend, Player:count, gm.check_price
gm.command("timber.buy", { price = gm.integer(0) }, function(player, args)
  gm.check_price(args.price, 30) -- refuses if the button showed another price
  player:spend("cash", 30) -- refuses if they have too little
  player:give("wood", 10)
  return { wood = player:count("wood") }
end)

-- Example of Player:pay
gm.command("tip", { name = gm.text(), cash = gm.integer(1) }, function(player, args)
  local friend = gm.player(args.name) or gm.refuse("no_such_player", "Nobody has that name.")
  player:pay(friend, "cash", args.cash)
end)

-- Example of Player:give_unique, Player:update_unique, Player:take_unique, Player:uniques
gm.item("camp.lamp", { name = "Lamp", data = { oil = 3 } })

gm.command("lamp.light", function(player)
  local lamp = player:uniques("camp.lamp")[1] or player:give_unique("camp.lamp", { oil = 2 })
  if lamp.data.oil > 1 then
    player:update_unique(lamp.uid, { oil = lamp.data.oil - 1 })
  else
    player:take_unique(lamp.uid)
  end
end)

-- Example of Player:pass_unique, Vault:pass_unique
local cloakroom = gm.vault("cloakroom")

gm.command("cloakroom.leave", { uid = gm.id() }, function(player, args)
  player:pass_unique(cloakroom:at(player.id), args.uid)
end)

gm.command("cloakroom.fetch", { uid = gm.id() }, function(player, args)
  cloakroom:at(player.id):pass_unique(player, args.uid)
end)

-- Example of Player:mail
gm.command("parcel.order", function(player)
  player:mail({ subject = "Your parcel", body = "With our thanks.", items = { wood = 5 } })
end)

-- Example of gm.vault, Vault:at, Vault:pay, Vault:spend, Vault:count, Vault:add_stake, Vault:remove_stake
local bank = gm.vault("bank")

gm.command("bank.deposit", { cash = gm.integer(10) }, function(player, args)
  local account = bank:at(player.id)
  player:pay(account, "cash", args.cash)
  account:add_stake(player, "cash", args.cash) -- so that an admin can refund it
end)

gm.command("bank.close", function(player)
  local account = bank:at(player.id)
  account:spend("cash", 1) -- the fee
  account:pay(player, "cash", account:count("cash"))
  account:remove_stake(player)
end)
