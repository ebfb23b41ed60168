-- What servers share: the market. docs/market.md says how to set up, move and restore it.
return {
  -- Empty keeps it in this server's own store. To share it, give every server the same PostgreSQL URL, such as
  -- "postgresql://gristmill@db.example.org/gristmill", and an `id` of its own in server.lua. Then restart.
  -- Keep the password in ~/.pgpass or PGPASSWORD.
  url = "",
}
