local gm = require("gristmill")

-- Example of gm.player, Player:is_online, Player:is_muted
gm.command("wave", { name = gm.text() }, function(player, args)
  local friend = gm.player(args.name) or gm.refuse("no_such_player", "Nobody has that name.")
  if friend:is_online() and not player:is_muted() then
    friend:tell(player.name .. " waves at you.")
  end
end)

-- Example of gm.online, Player:has_role
gm.command("help.call", function(caller)
  for _, player in ipairs(gm.online()) do
    if player:has_role("moderator") then
      player:toast(caller.name .. " needs help.", "urgent")
    end
  end
end)

-- Example of gm.export
local mottos = gm.store("mottos")

gm.export(function(player)
  return { motto = mottos:get(player.id) or "" }
end)
