-- Does things to a room at random, in commands and in callbacks. spec/churn_spec.lua drives it.
local gm = require("gristmill")
local random = math.random
local KINDS = { "churn.imp", "churn.imp", "churn.crate" }
local stir

local function rows()
  local made, width = {}, random(2) == 1 and 12 or 100
  for y = 1, random(6, 12) do
    made[y] = "S"
      .. ("."):rep(width):gsub(".", function()
        local at = random(30)
        return ("####~Xi"):sub(at, at):match(".")
      end)
  end
  return made
end

local function at_times(actor)
  if random(3) == 1 then
    stir(actor:room())
  end
  if random(4) == 1 then
    gm.refuse("no")
  end
end

local imp = { health = 3, speed = 9, near = 3, fields = { mood = gm.integer(0, 9, { default = 0 }) } }
for _, name in ipairs({ "arrived", "blocked", "near", "far", "touch", "timer", "zone_entered", "died", "hit" }) do
  imp["on_" .. name] = at_times
end
gm.actor("churn.imp", imp)
imp.size, imp.remains = 2, true
gm.actor("churn.crate", imp)

local tiles = { ["#"] = { solid = true }, ["~"] = { low = true }, ["."] = {}, S = { spawn = true }, X = { zone = "x" } }
tiles.i = { actor = "churn.imp" }
local places = {
  gm.place("churn.kept", { map = { "S..." }, tiles = tiles, health = 9, stored = true }),
  gm.place("churn.brief", { map = { "S..." }, tiles = tiles, health = 9 }),
}

-- stylua: ignore
local CHANGES = {
  function(room, _, _, at) room:spawn(KINDS[random(3)], { x = at.x, y = at.y, lasts = random(20) }) end,
  function(room, _, player, at) room:shoot("churn.imp", { from = at, toward = player, hits = "all" }) end,
  function(room, _, _, at) room:set_tile(at.x, at.y, ({ "#", ".", "X" })[random(3)]) end,
  function(room) return random(8) == 1 and #room:actors() < 60 and room:set_map(rows()) end,
  function(_, actor, _, at) actor:go_to(at.x, at.y) end,
  function(_, actor, _, at) actor:move_to(at.x, at.y) end,
  function(_, actor, _, at) actor:patrol({ at, actor }) end,
  function(room, actor, player) actor:follow(random(2) == 1 and player or room:actors()[1]) end,
  function(_, actor, player) actor:flee(player) end,
  function(_, actor) actor:wander({ pause = 0 }) end,
  function(_, actor, player) actor:hurt(random(3), player) end,
  function(_, actor) actor:remove() end,
  function(_, actor) actor:after(random() / 2) end,
  function(_, actor) actor:set("mood", random(9)) end,
  function(_, actor) actor:change({ hidden = random(3) == 1, solid = random(2) == 1, speed = random(20) }) end,
  function(_, actor, player) player:hurt(random(9), actor) end,
  function(_, _, player, at) player:move_to(at.x, at.y) end,
  function(room) return random(25) == 1 and room:close() end,
}

-- Many of these are mistakes, such as telling a crate to walk, and each is then undone by itself.
function stir(room)
  pcall(function()
    local actors, size = room:actors(), room:size()
    local at = { x = random() * size.width, y = random() * size.height }
    CHANGES[random(#CHANGES)](room, actors[random(math.max(#actors, 1))], room:players()[1], at)
  end)
end

gm.command("churn.enter", { place = gm.integer(1, 2) }, function(player, args)
  player:enter(places[args.place]:open("one", { map = rows() }))
end)

gm.command("churn.stir", { undo = gm.boolean() }, function(player, args)
  local room = player:room()
  for _ = 1, random(12) do
    stir(room)
  end
  if args.undo then
    gm.refuse("undone")
  end
end)

gm.command("churn.look", {}, function(player)
  local room = player:room()
  local seen = room and { actors = room:actors(), at = player:position(), health = player:health(), tiles = "" }
  for _, actor in ipairs(seen and seen.actors or {}) do
    seen[actor.id] = actor:get("mood")
  end
  for tile = 0, seen and 6 * 12 - 1 or -1 do
    seen.tiles = seen.tiles .. room:tile(tile % 12, math.floor(tile / 12)).name
  end
  return { room = seen }
end)
