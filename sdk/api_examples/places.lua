local gm = require("gristmill")

-- Example of gm.place, Place:open, Player:enter, Player:leave
local cellar = gm.place("cellar", {
  map = {
    "#########",
    "#S......#",
    "#.......#",
    "#......X#",
    "#########",
  },
  tiles = { ["#"] = { solid = true }, ["."] = {}, S = { spawn = true }, X = { zone = "exit" } },
  health = 100,
  on_zone_entered = function(_, player)
    player:leave()
  end,
})

gm.command("cellar.enter", function(player)
  player:enter(cellar:open(player.id)) -- each player has a room of their own
end)

-- Example of gm.rooms, gm.room, Room:close, Room:players
gm.command("cellar.close_empty", {}, { role = "admin" }, function()
  for _, room in ipairs(gm.rooms("cellar")) do
    if #room:players() == 0 then
      room:close()
    end
  end
end)

gm.command("room.kind", { id = gm.id() }, function(_, args)
  local room = gm.room(args.id)
  return { kind = room and room.kind }
end)

-- Example of Room:set, Room:get, Room:set_tile, Room:set_map, Room:set_sky, Player:move_to
local maze = gm.place("maze", {
  map = { "..#..", "..#.." },
  tiles = { ["#"] = { solid = true }, ["."] = {} },
  fields = { depth = gm.integer(1, nil, { default = 1 }) },
})

gm.command("maze.descend", function(player)
  local room = maze:open(player.id)
  player:enter(room)
  room:set("depth", room:get("depth") + 1)
  room:set_map({ "...#...", "...#..." })
  room:set_tile(3, 1, ".") -- a gap in the wall
  room:set_sky({ brightness = 0.4, lantern = "#ffcc88" })
  player:move_to(0.5, 0.5)
  return { depth = room:get("depth") }
end)

-- Example of gm.prop, Room:place, Room:remove, Player:room
gm.prop("camp.crate", { label = "Open the crate" }, function(player, crate)
  assert(player:room()):remove(crate.id)
  player:give("wood", 3)
end)

gm.command("camp.drop_crate", function(player)
  local room = player:room() or gm.refuse("not_in_room", "Go somewhere first.")
  room:place("camp.crate", { x = 4, y = 2, within = 5 })
end)
