local gm = require("gristmill")
local ui = gm.ui

-- Example of gm.screen, gm.ui.panel, gm.ui.text, gm.ui.button
gm.command("purse.beg", function(player)
  player:give("cash", 1)
end)

-- It is drawn again by itself when their cash changes.
gm.screen("begging", { menu = { label = "Purse", icon = "coins" } }, function(player)
  return ui.panel({
    title = "Your purse",
    ui.text("Coins: " .. player:count("cash"), { style = "strong" }),
    ui.button({ label = "Beg", command = "purse.beg" }),
  })
end)

-- Example of Player:purse
gm.screen("savings", { hud = "top_left" }, function(player)
  local purse = player:purse()
  return ui.item({ item = "cash", count = purse.count, growth = purse.growth })
end)

-- Example of Player:open, Player:close, Player:toast, Player:tell, gm.announce
gm.command("tour.start", function(player)
  player:close()
  player:open("backpack")
  player:toast("This is your backpack.")
  player:tell("Press Escape to close it.")
  gm.announce(player.name .. " is taking the tour.")
end)

-- Example of gm.ui.countdown, gm.ui.progress, gm.redraw_at
gm.screen("day", { hud = "top" }, function()
  local today = gm.period("day")
  gm.redraw_at(gm.now() + 600) -- time alone redraws nothing
  return ui.column({
    ui.countdown({ label = "Midnight in", to = today.to }),
    ui.progress({ label = "The day", value = gm.now() - today.from, max = today.to - today.from }),
  })
end)

-- Example of gm.ui.row, gm.ui.column, gm.ui.divider, gm.ui.badge, gm.ui.icon, gm.ui.image, gm.ui.link
gm.screen("about", function()
  return ui.column({
    ui.row({ align = "between", ui.icon("crown"), ui.badge("New", { color = "#7cc95c" }) }),
    ui.image("well.pearl", { label = "A pearl", height = 4 }), -- a name from gm.image
    ui.divider({ label = "Elsewhere" }),
    ui.link({ label = "Our forum", url = "https://forum.example" }),
  })
end)

-- Example of gm.ui.tabs, gm.ui.tab, gm.ui.grid, gm.ui.item, gm.ui.table
gm.screen("yard", function(player)
  local wood = player:count("wood")
  local row = ui.row({ ui.text("Wood"), ui.text(wood) })
  return ui.tabs({
    ui.tab({ label = "Cards", ui.grid({ columns = 4, ui.item({ item = "wood", count = wood }) }) }),
    ui.tab({ label = "Table", ui.table({ columns = { "Item", "Count" }, row }) }),
  })
end)

-- Example of gm.ui.list, gm.page
gm.screen("who", { args = { page = gm.integer(1, nil, { default = 1 }) } }, function(_, args)
  local players = gm.online()
  local page = gm.page(#players, args.page, 10)
  local list = { page = page.number, pages = page.count }
  for i = page.first, page.last do
    list[#list + 1] = ui.text(players[i].name)
  end
  return ui.list(list)
end)

-- Example of gm.ui.form, gm.ui.input, gm.ui.number, gm.ui.select, gm.ui.checkbox
local ORDER = { name = gm.text(20), cups = gm.integer(1, 9), drink = gm.id(), iced = gm.boolean() }

gm.command("cafe.order", ORDER, function(player, args)
  player:toast(args.cups .. " " .. args.drink .. " for " .. args.name)
end)

gm.screen("cafe", function()
  return ui.form({
    command = "cafe.order",
    submit = "Order",
    ui.input({ name = "name", label = "For whom?" }),
    ui.number({ name = "cups", label = "Cups", value = 1 }),
    ui.select({ name = "drink", options = { { value = "tea", label = "Tea" }, { value = "ale", label = "Ale" } } }),
    ui.checkbox({ name = "iced", label = "With ice" }),
  })
end)

-- Example of gm.ui.reveal, gm.ui.figure
gm.screen("prize", { args = { attempt = gm.id() } }, function(_, args)
  return ui.reveal({
    key = args.attempt, -- it plays once for each key
    label = "Opening",
    ui.figure({ figure = { look = "item.wood", glow = 1 } }),
  })
end)

-- Example of gm.ui.chart
gm.screen("harvests", function()
  return ui.chart({ x_label = "Day", series = { { label = "Wheat", points = { { 1, 20 }, { 2, 35 }, { 3, 31 } } } } })
end)
