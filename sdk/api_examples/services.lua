local gm = require("gristmill")

-- Example of gm.http, Http:send
-- An admin must list weather.example in scripts.http_hosts.
local forecast = gm.http("weather.forecast", function(response, id)
  assert(gm.player(id)):toast(response.ok and "Tomorrow: " .. response.json.sky or "No forecast today.")
end)

gm.command("weather.ask", function(player)
  forecast:send({ url = "https://weather.example/tomorrow" }, player.id)
end)
