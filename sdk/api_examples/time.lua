local gm = require("gristmill")

-- Example of gm.now, gm.date, gm.period
gm.command("calendar.show", function()
  local now = gm.now()
  return { today = gm.date(now).iso, seconds_to_midnight = gm.period("day").to - now }
end)

-- Example of gm.every
gm.every("tower.chime", "1h", function()
  gm.announce("The bell strikes the hour.")
end)

-- Example of gm.timer, Timer:after, Timer:at, Timer:cancel
local alarm = gm.timer("alarm.ring", function(id)
  assert(gm.player(id)):toast("Wake up!")
end)

-- The player's id is the data, and also the key: so each has one alarm, and a new one replaces it.
gm.command("alarm.nap", function(player)
  alarm:after("20m", player.id, player.id)
end)

gm.command("alarm.midnight", function(player)
  alarm:at(gm.period("day").to, player.id, player.id)
end)

gm.command("alarm.off", function(player)
  alarm:cancel(player.id)
end)

-- Example of gm.window, Window:current
local happy_hour = gm.window("inn.happy_hour", {
  from = "01:00",
  to = "02:00",
  on_open = function()
    gm.announce("Ale is half price for an hour.")
  end,
})

gm.command("inn.price", function()
  return { cash = happy_hour:current() and 2 or 4 }
end)

-- Example of gm.sequence, Sequence:start, Sequence:cancel
local function rise(data)
  data.loaves = 2 -- kept for the next step
end

local function bake(data, id)
  assert(gm.player(id)):toast(data.loaves .. " loaves are ready.")
end

local baking = gm.sequence("oven.baking", {
  steps = { { name = "rise", after = "10m", run = rise }, { name = "bake", after = "30m", run = bake } },
})

gm.command("oven.start", function(player)
  baking:cancel(player.id) -- throws out any batch that was in
  baking:start({}, player.id)
end)
