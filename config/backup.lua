-- Backups, made while the game runs. Each is verified before any old one is deleted.
return {
  -- With 0 there are none.
  every = "6h",

  -- Empty is data-backups/, beside data/. Copy it to another machine too: a backup on the same disk dies with it.
  folder = "",

  -- The newest ones, and also the last one of each day and of each week, for this many.
  keep_latest = 4,
  keep_days = 7,
  keep_weeks = 4,
}
