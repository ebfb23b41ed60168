-- The lobby, the shop, the parties, the leaderboard and the HUD.
local gm = require("gristmill")
local floors = require("floors")
local hero = require("hero")
local run = require("run")
local ui = gm.ui

local WARES = { "potion", "blade", "heart" }
local ICONS = { potion = "potion", blade = "sword", heart = "heart" }

---@param player Player
---@param ware string
---@return integer? # `nil` once it is sold out.
local function price_of(player, ware)
  local level = hero.upgrades:of(player):get(ware) or 0
  return ware == "potion" and 20 or level < 5 and 40 * (level + 1) or nil
end

gm.command("crypt.buy", { ware = gm.choice(WARES), price = gm.integer() }, function(player, args)
  gm.check_price(args.price, price_of(player, args.ware) or gm.refuse("sold_out", gm.t("sold_out")))
  player:spend("crypt.silver", args.price)
  if args.ware == "potion" then
    player:give("crypt.potion")
  else
    hero.upgrades:of(player):add(args.ware, 1)
  end
end)

gm.screen("crypt.shop", { menu = false }, function(player)
  local silver, rows = player:count("crypt.silver"), {}
  for i, ware in ipairs(WARES) do
    local price = price_of(player, ware)
    local buy = { command = "crypt.buy", args = { ware = ware, price = price or 0 }, done = gm.t("bought") }
    buy.label, buy.disabled = price and gm.t("price", { price = price }) or gm.t("sold_out"), silver < (price or 1e9)
    rows[i] = ui.row({ ui.icon(ICONS[ware]), ui.text(gm.t("ware_" .. ware)), ui.button(buy) })
  end
  local purse = ui.item({ item = "crypt.silver", count = silver })
  return ui.panel({
    title = gm.t("keeper"),
    icon = "shop",
    ui.text(gm.t("stats", hero.stats(player))),
    purse,
    ui.list(rows),
  })
end)

gm.screen("crypt.parties", { menu = false }, function()
  local parties = { empty = gm.t("no_parties") }
  for _, room in ipairs(gm.rooms("crypt.floor")) do
    local players = room:players()
    if room:get("open") and players[1] and #players < 4 and room:get("depth") < floors.LAST and #parties < 20 then
      local about = gm.t("party", { name = players[#players], count = #players, depth = room:get("depth") })
      local join = ui.button({ label = gm.t("join"), command = "crypt.join", args = { party = room.key } })
      parties[#parties + 1] = ui.row({ key = room.key, ui.text(about), join })
    end
  end
  local alone =
    ui.button({ label = gm.t("alone"), command = "crypt.descend", args = { open = false }, style = "plain" })
  local start = ui.row({ ui.button({ label = gm.t("lead"), command = "crypt.descend" }), alone })
  return ui.panel({ title = gm.t("parties"), icon = "skull", ui.text(gm.t("advice")), start, ui.list(parties) })
end)

---@return Widget
local function standings()
  local rows = { columns = { "#", gm.t("delver"), gm.t("score") }, empty = gm.t("nobody") }
  for i, leader in ipairs(run.board:top(10) or {}) do
    rows[i] = ui.row({ ui.text(leader.rank), ui.text(leader.name, { style = "strong" }), ui.text(leader.score) })
  end
  return ui.table(rows)
end

gm.screen("crypt.board", { menu = false }, function()
  return ui.panel({ title = gm.t("board"), icon = "trophy", standings() })
end)

gm.screen("crypt.lobby", { menu = false }, function()
  return ui.panel({ ui.button({ label = gm.t("enter"), icon = "skull", command = "crypt.enter" }), standings() })
end)

gm.screen("crypt.hud", { hud = "top_left" }, function(player)
  local room = player:room()
  if not room or room.kind ~= "crypt.floor" and room.kind ~= "crypt.hall" then
    return nil
  end
  local below = room.kind == "crypt.floor"
  local goal = not below and "goal_hall" or room:get("depth") == floors.LAST and "goal_king"
  goal = goal or room:get("left") > 0 and "goal_floor" or "goal_stairs"
  local purse = { silver = player:count("crypt.silver"), potions = player:count("crypt.potion") }
  return ui.panel({
    ui.text(gm.t(goal, below and { depth = room:get("depth"), count = room:get("left") } or {}), { style = "strong" }),
    ui.text(gm.t("purse", purse)),
    below and ui.button({ label = gm.t("give_up"), command = "crypt.enter", confirm = gm.t("sure"), style = "plain" }),
  })
end)
