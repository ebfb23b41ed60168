-- The market. A saved change applies at once, and a listing keeps the fees and the expiry that it was made with.
return {
  -- The share of the price that is destroyed: for a golem's first sale in `flip_window`, its second, and later ones.
  fees = { 0.10, 0.20, 0.35 },
  flip_window = "24h",

  -- A bought golem cannot be listed for this long.
  relist_after = "6h",

  -- For each player.
  listings = 10,
  operations_per_minute = 300,

  expires_after = "7d",

  -- The price guide needs this many different players in the sales of the last `guide_window`.
  guide_accounts = 8,
  guide_window = "30d",

  -- The record of a trade is then removed. On a shared exchange it is kept for good.
  keep_trades = "90d",
}
