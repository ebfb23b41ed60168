local gm = require("gristmill")

-- Example of gm.actor, Room:spawn, Actor:wander, Actor:follow, Actor:say
gm.actor("farm.dog", {
  name = "Dog",
  speed = 4,
  on_near = function(dog, player)
    dog:say("Woof!")
    dog:follow(player, { distance = 1.5 })
  end,
})

gm.command("farm.whistle", function(player)
  local room = player:room() or gm.refuse("not_in_room", "Go somewhere first.")
  room:spawn("farm.dog", { x = 3.5, y = 2.5 }):wander({ radius = 2 })
end)

-- Example of gm.verb, Actor:hurt, Actor:flee, Player:animate, Room:toss
gm.actor("farm.rat", {
  health = 10,
  on_died = function(rat)
    rat:room():burst(rat, { style = "dust" })
  end,
})

gm.verb("farm.swat", { on = "farm.rat", label = "Swat", reach = 8, cooldown = "500ms" }, function(player, rat)
  player:animate("attack")
  if rat:hurt(6, player) > 0 then
    rat:flee(player)
  else
    player:give("cash", 5)
    rat:room():toss(player, "cash", player)
  end
end)

-- Example of Room:shoot, Player:hurt
gm.actor("trap.dart", {
  speed = 12,
  on_hit = function(dart, target)
    target:hurt(15, dart)
  end,
})

gm.command("trap.spring", function(player)
  assert(player:room()):shoot("trap.dart", { from = { x = 6.5, y = 1.5 }, toward = player, hits = "players" })
end)

-- Example of Actor:go_to, Actor:patrol, Actor:stop, Actor:move_to, Actor:face
gm.actor("keep.guard", {
  on_spawn = function(guard)
    guard:patrol({ { x = 2.5, y = 2.5 }, { x = 5.5, y = 2.5 } }, { pause = "2s" })
  end,
})

gm.verb("keep.halt", { on = "keep.guard", label = "Halt", reach = 8 }, function(player, guard)
  guard:stop()
  guard:face(player)
end)

gm.verb("keep.dismiss", { on = "keep.guard", label = "Dismiss", key = "Q", reach = 8 }, function(_, guard)
  guard:move_to(4.5, 3.5) -- at once
  guard:go_to(1.5, 3.5) -- on foot
end)

-- Example of Actor:after, Actor:cancel, Actor:remove, Room:mark, Room:within, Room:burst, Room:sound, Player:shake
gm.actor("mine.bomb", {
  on_spawn = function(bomb)
    bomb:room():mark(bomb, { radius = 3, lasts = "2s" })
    bomb:after("2s")
  end,
  on_timer = function(bomb)
    local room = bomb:room()
    for _, player in ipairs(room:within(bomb, 3).players) do
      player:hurt(30, bomb)
      player:shake(0.4)
    end
    room:burst(bomb, { style = "rubble" })
    room:sound("well.splash", bomb) -- a name from gm.sound
    bomb:remove()
  end,
})

gm.verb("mine.defuse", { on = "mine.bomb", label = "Defuse" }, function(_, bomb)
  bomb:cancel()
end)

-- Example of Actor:set, Actor:get, Actor:change, Actor:reset, Actor:animate, Room:float
gm.actor("hall.torch", { fields = { lit = gm.boolean({ default = false }) } })

gm.verb("hall.toggle", { on = "hall.torch", label = "Light or put out" }, function(_, torch)
  torch:set("lit", not torch:get("lit"))
  if torch:get("lit") then
    torch:change({ light = "#ffaa44", caption = "Burning" })
    torch:animate("jump")
  else
    torch:reset({ "light", "caption" })
    torch:room():float(torch, "Hiss")
  end
end)

-- Example of Actor:heal, Actor:set_health, Player:heal, Player:set_health, Room:reveal
gm.actor("shrine.spirit", { health = 50 })

gm.verb("shrine.pray", { on = "shrine.spirit", label = "Pray" }, function(player, spirit)
  spirit:set_health(20, 80) -- 20 out of 80
  spirit:heal(10)
  player:set_health(60, 150)
  spirit:room():reveal(spirit, { figure = { look = "item.wood" }, text = "A blessing", to = player })
  return { yours = player:heal(25), its = spirit:heal(0) }
end)

-- Example of Player:change_avatar, Player:reset_avatar
gm.command("sprint", { on = gm.boolean() }, function(player, args)
  if args.on then
    player:change_avatar({ speed = 9, caption = "Sprinting" })
  else
    player:reset_avatar({ "speed", "caption" })
  end
end)
