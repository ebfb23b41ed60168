-- A party's way down: one room of their own, whose map changes at each flight of stairs.
local gm = require("gristmill")
local floors = require("floors")
local hall = require("hall")
local hero = require("hero")
local looks = require("looks")
local run = { board = gm.leaderboard("crypt") }
local config = gm.config({ prize = gm.integer(0, nil, { default = 500, doc = "Cash for each who slays the king." }) })

---@param room Room
---@return Player[]
function run.standing(room)
  local standing = {}
  for _, player in ipairs(room:players()) do
    standing[#standing + 1] = assert(player:health()).health > 0 and player or nil
  end
  return standing
end

---@param room Room
---@param at Actor
---@param silver integer
local function share(room, at, silver)
  room:set("haul", room:get("haul") + silver)
  room:float(at, "+" .. silver, { color = "#dfe6f2" })
  for _, player in ipairs(room:players()) do
    player:give("crypt.silver", silver)
  end
end

local ending = gm.timer("crypt.ending", function(id)
  local room = gm.room(id)
  if room and (room:get("won") or #run.standing(room) == 0) then
    room:close()
  end
end)

---Ends the run if it is won, or if nobody is left standing.
---@param room Room
---@param won boolean
local function finish(room, won)
  if room:get("won") or not won and #run.standing(room) > 0 then
    return
  end
  local score = room:get("haul") + (won and math.max(900 - math.floor(gm.now() - room:get("started")), 100) or 0)
  room:set("won", won)
  room:sound(won and "fanfare" or "defeat")
  for _, player in ipairs(room:players()) do
    run.board:set(player, math.max(score, run.board:standing(player).score))
    player:toast(gm.t(won and "won" or "lost", { score = score }), won and "good" or "bad")
    if won and config.prize > 0 then
      player:give("cash", config.prize)
    end
  end
  ending:after(won and 8 or 3, room.id, room.id)
end

---@param monster Actor
---@param silver integer
function run.slain(monster, silver)
  local room = monster:room()
  share(room, monster, silver)
  room:set("left", room:get("left") - 1)
  if monster.kind == "crypt.king" then
    for _, actor in ipairs(room:actors("crypt.rat")) do
      actor:remove()
    end
    finish(room, true)
  elseif gm.random(30) <= silver + 1 then
    room:spawn("crypt.heart", { x = monster.x, y = monster.y, lasts = "30s" })
  end
  for _, grate in ipairs(room:get("left") == 0 and room:markers("grate") or {}) do
    room:set_tile(grate.x, grate.y, ">")
    room:sound("triumph")
    for _, player in ipairs(room:players()) do
      player:change_avatar({ guide = { x = grate.x, y = grate.y, label = gm.t("stairs") } })
    end
  end
end

gm.actor("crypt.heart", {
  animation = "bob",
  light = "#f0476c",
  on_touch = function(heart, player)
    heart:remove()
    player:heal(10)
  end,
})

gm.actor("crypt.chest", { size = 1, dot = "#ffcf4d" })
gm.verb("crypt.open", { on = "crypt.chest", label = gm.t("open") }, function(player, chest)
  local room = chest:room()
  chest:remove()
  player:give("crypt.potion")
  room:sound("coins", chest)
  share(room, chest, gm.random(6, 12) * room:get("depth"))
end)

---@param room Room
local function descend(room)
  local depth = room:get("depth") + 1
  for _, actor in ipairs(room:actors()) do
    actor:remove()
  end
  room:set("depth", depth)
  room:set_map(depth == floors.LAST and floors.THRONE or floors.generate(depth, math.random))
  room:set_sky({ light = ({ "#8f9cd8", "#7fb8a8", "#c0b08f", "#c08f8f", "#a88ce0" })[depth] })
  local start = room:markers("start")[1]
  for i, player in ipairs(room:players()) do
    hero.raise(player, 15)
    player:reset_avatar({ "guide" })
    player:move_to(start.x + (i - 1) % 2, start.y - math.floor((i - 1) / 2))
  end
end

local tiles = looks.tiles
tiles.S, tiles.o = { spawn = true, marker = "start" }, { marker = "hole", material = "dirt" }
tiles.G = { marker = "grate", figure = { look = "crypt.grate" } }
tiles[">"] = { zone = "stairs", figure = { look = "crypt.stairs" }, light = "#8fe3ff" }
for letter, kind in pairs({ r = "rat", a = "archer", k = "knight", K = "king", C = "chest" }) do
  tiles[letter] = { actor = "crypt." .. kind }
end

local COUNT, FLAG = gm.integer(0, nil, { default = 0 }), gm.boolean({ default = false })
run.place = gm.place("crypt.floor", {
  name = gm.t("title"),
  map = { "S" },
  tiles = tiles,
  sky = looks.sky,
  capacity = 4,
  fields = { depth = COUNT, left = COUNT, haul = COUNT, started = gm.number(), open = FLAG, won = FLAG },
  on_open = descend,
  on_enter = function(_, player, how)
    player:wear("hand", { look = "crypt.sword" })
    if not how.returned then
      player:set_health(hero.stats(player).health, hero.stats(player).health)
    elseif assert(player:health()).health == 0 then
      player:enter(hall:open())
    end
  end,
  on_zone_entered = descend,
  on_died = function(room, player)
    player:change_avatar({ caption = gm.t("fallen"), offers = { ["crypt.revive"] = { except = player.id } } })
    finish(room, false)
  end,
  on_leave = function(room)
    if #room:players() > 0 then
      finish(room, false)
    end
  end,
  on_close = function(room)
    for _, player in ipairs(room:players()) do
      player:enter(hall:open())
    end
  end,
})

gm.command("crypt.descend", { open = gm.boolean({ default = true }) }, function(player, args)
  player:enter(run.place:open(gm.uid(), { fields = { started = gm.now(), open = args.open } }))
  player:close()
end)

gm.command("crypt.join", { party = gm.id() }, function(player, args)
  local room = run.place:find(args.party)
  if not room or not room:get("open") or room:get("depth") == floors.LAST or #run.standing(room) == 0 then
    return gm.refuse("party_gone", gm.t("party_gone"))
  end
  player:enter(room, { at = run.standing(room)[1] })
  player:close()
end)

return run
