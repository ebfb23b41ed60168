local gm = require("gristmill")
local ui = gm.ui
local pot = gm.store("pot") -- this mod's durable table

gm.command("lottery.buy", { tickets = gm.integer(1, 10) }, function(player, args)
  player:spend("cash", 100 * args.tickets) -- refuses the command when short
  local sold = pot:add("sold", args.tickets)
  if gm.random(sold) <= args.tickets then -- so every ticket of the day has the same chance
    pot:set("winner", player.id)
  end
  gm.emit("lottery.bought", { name = player.name, tickets = args.tickets })
  return { sold = sold }
end)

gm.on("lottery.bought", function(event)
  if event.tickets == 10 then
    gm.announce(gm.t("lucky", event))
  end
end)

---@return integer
local function prize()
  return 80 * (pot:get("sold") or 0)
end

gm.every("lottery.new_round", "1d", function()
  local winner = prize() > 0 and pot:get("winner") and gm.player(pot:get("winner"))
  if winner then
    winner:mail({ subject = gm.t("won"), items = { cash = prize() } })
  end
  pot:set("sold", 0)
end)

gm.screen("lottery", { menu = { label = gm.t("title"), icon = "ticket", color = "#8f9ff0", order = 120 } }, function()
  return ui.panel({
    ui.text(gm.t("about")),
    ui.item({ item = "cash", label = gm.t("prize"), count = prize() }),
    ui.text(gm.t("sold", { count = pot:get("sold") or 0 })),
    ui.button({ label = gm.t("buy"), command = "lottery.buy", args = { tickets = 1 } }),
  })
end)
