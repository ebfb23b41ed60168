local gm = require("gristmill")
local ui = gm.ui
local pot = gm.store("pot") -- this mod's durable table

gm.command("lottery.buy", { tickets = gm.integer(1, 10) }, function(player, args)
  player:spend("cash", 100 * args.tickets) -- refuses the command when short
  local sold = (pot:get("sold") or 0) + args.tickets
  pot:set("sold", sold)
  gm.emit("lottery.bought", { name = player.name, tickets = args.tickets })
  return { sold = sold }
end)

gm.on("lottery.bought", function(event)
  if event.tickets == 10 then
    gm.announce(event.name .. " feels lucky")
  end
end)

gm.every("lottery.new_round", "1d", function()
  pot:set("sold", 0)
end)

gm.screen("lottery", function(player)
  return ui.panel({
    title = "Lottery",
    ui.text("Tickets sold: " .. (pot:get("sold") or 0)),
    ui.button({ label = "Buy one", command = "lottery.buy", args = { tickets = 1 } }),
  })
end)
