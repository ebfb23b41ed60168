-- Items for real money; docs/shop.md has the steps. A saved change applies at once, and an order keeps its own terms.
return {
  -- "stripe" needs `public_url`, and STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET in the server's environment.
  -- With "off" there is no shop, but for a test checkout under `serve --dev`.
  provider = "off",
  -- Where players reach the game, as in "https://game.example". Empty is server.lua's.
  public_url = "",

  -- Prices are in the minor unit as Stripe counts it: 599 is USD 5.99, and JPY 599.
  currency = "usd",
  -- Stripe's least charge in that currency. What costs less is not offered through it.
  stripe_minimum = 50,

  -- "off", "automatic" for Stripe Tax, or "managed" for Managed Payments, where Stripe is the seller.
  tax = "off",
  -- Lets buyers enter the codes that you make in Stripe.
  promotion_codes = false,

  -- Each gives `count` of one item. What the passes and the token do is in golem.lua.
  products = {
    { id = "hunters_luck", name = "Hunter's Luck", price = 599, item = "hunters_luck" },
    { id = "breeders_crest", name = "Breeder's Crest", price = 499, item = "breeders_crest" },
    { id = "instant_hatch", name = "Instant Hatch", price = 35, item = "instant_hatch" },
    { id = "instant_hatch_5", name = "5 Instant Hatches", price = 149, item = "instant_hatch", count = 5 },
    { id = "cash_small", name = "Small Cash Pack", price = 199, item = "cash", count = 50000 },
    { id = "cash_large", name = "Large Cash Pack", price = 799, item = "cash", count = 250000 },
    -- Outfits, skins for buildings, and lands: scripts/premium.
    { id = "costume_trunk", name = "Costume Trunk", price = 399, item = "costume_trunk" },
    { id = "pattern_book", name = "Pattern Book", price = 399, item = "pattern_book" },
    { id = "far_lands", name = "Far Lands Map", price = 799, item = "far_lands" },
  },
}
