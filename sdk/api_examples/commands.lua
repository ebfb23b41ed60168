local gm = require("gristmill")

-- Example of gm.command, gm.refuse
-- Clients and buttons send bakery.buy, and players can type "/buns 3".
gm.command("bakery.buy", { buns = gm.integer(1, 12) }, { chat = "/buns buns" }, function(player, args)
  player:spend("cash", 5 * args.buns)
  if not player:room() then
    gm.refuse("too_far", "Come into town first.") -- this undoes the spending
  end
  return { bought = args.buns }
end)

-- Example of gm.before
gm.before("chat.say", function(_, args)
  if args.text:lower():find("free gold", 1, true) then
    gm.refuse("spam", "No advertising, please.")
  end
end)

-- Example of gm.query
gm.command("staff.count", {}, { role = "admin" }, function()
  return { online = gm.query("server.status").players }
end)

-- Example of Player:run
gm.command("gift.claim", { cash = gm.integer(1, 10) }, function(player, args)
  player:give("cash", args.cash)
end)

gm.command("gift.claim_most", function(player)
  player:run("gift.claim", { cash = 10 })
end)

-- Example of gm.integer, gm.number, gm.text, gm.paragraph, gm.id, gm.item_id, gm.boolean, gm.duration, gm.choice
gm.command("notice.check", {
  board = gm.id(),
  title = gm.text(40),
  body = gm.paragraph(500, { optional = true }),
  kind = gm.choice({ "wanted", "offered" }),
  item = gm.item_id({ default = "cash" }),
  count = gm.integer(1, 99, { default = 1 }),
  discount = gm.number(0, 0.5, { default = 0 }),
  urgent = gm.boolean({ default = false }),
  lasts = gm.duration({ default = "1h" }),
}, function(_, args)
  return { seconds = args.lasts, count = args.count } -- each has been checked, and has its default
end)

-- Example of gm.list, gm.map, gm.record
local stop = gm.record({ x = gm.integer(), y = gm.integer() })

gm.command("cart.plan", { route = gm.list(stop, 10), load = gm.map(gm.integer(1), 5) }, function(_, args)
  return { stops = #args.route, wood = args.load.wood }
end)

-- Example of gm.callback, gm.words, gm.icon, gm.any, Type:problem
-- A type can also check what another mod hands to yours.
local Badge = gm.record({ name = gm.words(), icon = gm.icon(), data = gm.any(), earned = gm.callback() })

local problem = Badge:problem({ name = "Early bird", icon = "bell", data = { hour = 6 }, earned = print }, "the badge")
assert(not problem, problem)

-- Example of gm.object
gm.event("duel.won", { doc = "A duel is over.", fields = { winner = gm.object("Player"), room = gm.object("Room") } })
