-- The quarry's numbers; docs/golems.md says how they work together, and `gristmill golem economy` what a change does.
return {
  -- Avatars: tiles a second, and how far E reaches.
  walk_speed = 5,
  reach = 1.5,

  -- A swing does `bare_damage` plus the weapon's attack, times the pick's bonus.
  swing = "500ms",
  bare_damage = 4,

  -- A rock has `health` and pays `cash`. Unlocking a zone costs `price`, once a player has broken `rocks` in all.
  zones = {
    { name = "Gravel Pit", color = "#ffcf4d", health = 16, cash = 40, respawn = "8s" },
    { name = "Copper Cut", color = "#ff8a5c", health = 50, cash = 300, respawn = "10s", price = 5000, rocks = 100 },
    {
      name = "Crystal Shelf",
      color = "#62d4f5",
      health = 150,
      cash = 2000,
      respawn = "12s",
      price = 250000,
      rocks = 600,
    },
    {
      name = "Ember Deep",
      color = "#e0569b",
      health = 400,
      cash = 15000,
      respawn = "15s",
      price = 10000000,
      rocks = 2000,
    },
  },

  theft = {
    -- The thief holds at the pedestal, and then has `escape` to get home at `speed`, unless the owner gets in reach.
    hold = "3s",
    escape = "60s",
    speed = 2.5,
    tag_reach = 2,

    -- An owner who stands in their base can lock it, and again `lock_rest` after that has ended.
    lock = "2m",
    lock_rest = "1m",
    -- A new player's base is safe for this long from their first visit, unless they steal.
    protection = "30m",
  },

  -- Each purchase costs the one before times its growth. A level of the pick adds `bonus` to damage, and a level of
  -- the haul to a rock's cash.
  pedestal = { first = 4, most = 12, cash = 2000, cash_growth = 12, dust = 5, dust_growth = 1.7 },
  pick = { most = 20, bonus = 0.25, cash = 100, cash_growth = 2.5, dust = 1, dust_growth = 1.15 },
  haul = { most = 20, bonus = 0.5, cash = 250, cash_growth = 2.5, dust = 1, dust_growth = 1.15 },

  -- A rebirth needs this much cash and takes all of it, with the zones, the pick and the haul.
  rebirth = { cash = 100000000, cash_growth = 4 },
}
