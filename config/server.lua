-- The server as a whole. A saved change applies at once. Any key can also be set with --set server.KEY=VALUE.
return {
  -- This server's name among others.
  id = "main",

  -- Game systems to switch off from the next restart, such as { "chat" }. Their data is kept.
  systems_off = {},

  -- Set this behind a reverse proxy such as Caddy, so that limits count each player's own address.
  -- Without a proxy it would let a client claim any address.
  behind_proxy = false,

  -- "open", "closed", or "invite" for those with a code from the Admin screen.
  sign_ups = "open",

  -- How long players are warned before a stop.
  stop_warning = "5s",

  max_players = 10000,
  connections_per_address = 32,

  -- From one connection. Four seconds' worth can build up.
  requests_per_second = 500,
}
