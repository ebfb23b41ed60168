-- The server as a whole. A saved change applies at once. Any key can also be set with --set server.KEY=VALUE.
return {
  -- This server's name among others.
  id = "main",

  -- Game systems to switch off from the next restart, such as { "chat" }. Their data is kept.
  systems_off = {},

  -- The address that players open, such as "https://game.example". `gristmill doctor` tries it.
  public_url = "",

  -- Set this behind a reverse proxy such as Caddy, so that limits count each player's own address.
  behind_proxy = false,

  -- Addresses or ranges of any other proxies: one in front of the first, or one with a public address.
  trusted_proxies = {},

  -- "open", "closed", or "invite" for those with a code from the Admin screen.
  sign_ups = "open",

  -- With "invite": whether a player's invite link is enough too, so that any player can bring friends.
  members_invite = false,

  -- How long players are warned before a stop.
  stop_warning = "5s",

  max_players = 10000,
  connections_per_address = 32,

  -- From one connection. Four seconds' worth can build up.
  requests_per_second = 500,
}
