local gm = require("gristmill")
local ui = gm.ui

-- Example of gm.on
gm.on("room.entered", function(event)
  event.player:tell("Mind the goblins.")
end)

-- Example of gm.event, gm.emit
gm.event("race.won", { doc = "Someone has won a race.", fields = { player = gm.object("Player") } })

gm.command("race.finish", function(player)
  gm.emit("race.won", { player = player })
end)

-- In this mod, or in any other:
gm.on("race.won", function(event)
  gm.announce(event.player.name .. " wins the race!")
end)

-- Example of gm.import, gm.has
-- mod.lua has optional = { "console" }.
if gm.has("console") then
  gm.import("console").page({
    id = "races",
    label = "Races",
    draw = function()
      return ui.text("No race is running.")
    end,
  })
end

-- Example of gm.config
-- An admin changes it in config/mods/NAME.lua, with: return { wage = 25 }
local config = gm.config({ wage = gm.integer(0, 1000, { default = 10, doc = "Cash for one shift." }) })

gm.command("work.shift", function(player)
  player:give("cash", config.wage)
end)

-- Example of gm.random, gm.pick, gm.uid
gm.command("chest.open", function(player)
  player:spend("cash", 20) -- take the stake before drawing
  local prize, count = gm.pick({ wood = 9, stone = 1 }), gm.random(1, 6)
  player:give(prize, count)
  return { receipt = gm.uid(), prize = prize, count = count }
end)

-- Example of gm.log.info, gm.log.warn, gm.log.error
gm.command("bug.report", { text = gm.text() }, function(player, args)
  gm.log.info("a report came in", { player = player.id })
  gm.log.warn("nobody is on duty")
  gm.log.error("a player is stuck", { text = args.text })
end)

-- Example of gm.method, gm.class
gm.class("Renown", { doc = "How well a player is known.", fields = { fame = gm.integer() } })

gm.method("Player", "town_fame", { doc = "Their fame.", params = {}, returns = "Renown" }, function(player)
  return { fame = #player:colonies() * 10 }
end)

-- In this mod, or in any other:
gm.command("town.fame", function(player)
  return player:town_fame() ---@diagnostic disable-line: undefined-field
end)

-- Example of gm.change
gm.change("building", "house", { name = "Cottage", cost = { wood = 15 } })

-- Example of gm.replace
-- mod.lua has requires = { "lottery" }, so that it loads first.
gm.replace("screen", "lottery", function()
  return ui.text("The lottery is closed.")
end)
