-- The colony's numbers; docs/colony.md says how they work together. A saved change reaches each colony once that has
-- caught up with the time it was away. Removing a kind loses nothing: what colonies have of it stays, inert.
return {
  max_members = 8,
  -- Colonies that one player may found. Deleting one frees its founding.
  max_founded = 3,
  -- After a founder has not been in their colony for this long, any member can take over.
  founder_absence = "14d",

  -- Avatars: tiles a second, how many times that on a road, and how far E reaches.
  walk_speed = 5,
  road_speed = 1.4,
  reach = 1.5,
  harvest_cooldown = "600ms",
  gather_xp = 1,

  -- The XP in all for level 2, 3 and so on.
  levels = { 80, 250, 700, 2000, 5000, 12000, 30000, 70000, 150000 },

  -- What the Mill stores, in the order shown. `value` counts towards delivery orders, and `feeds` is how long one keeps
  -- a colonist fed. Each is also an item that a player can hold.
  resources = {
    { id = "wood", name = "Wood", icon = "tree", color = "#c58a52", value = 1 },
    { id = "stone", name = "Stone", icon = "mountain", color = "#9aa3b8", value = 2 },
    { id = "food", name = "Food", icon = "cherry", color = "#f0476c", value = 1, feeds = "150s" },
    { id = "planks", name = "Planks", icon = "hammer", color = "#e3b877", value = 6 },
    { id = "bread", name = "Bread", icon = "wheat", color = "#d99a3d", value = 5, feeds = "10m" },
  },
  starting_stock = { wood = 30, stone = 15, food = 20 },

  -- The most of each resource at the start, and then after each upgrade of the Mill.
  storage = {
    { capacity = 200 },
    { capacity = 500, level = 2, cost = { wood = 120, stone = 80 } },
    { capacity = 1200, level = 4, cost = { planks = 150, stone = 300 } },
    { capacity = 3000, level = 6, cost = { planks = 600, stone = 900 } },
    { capacity = 6000, level = 8, cost = { planks = 2000, stone = 2500 } },
    { capacity = 14000, level = 10, cost = { planks = 5000, stone = 5000 } },
  },

  -- A node gives `amount` for each of its `harvests`, and is back after `respawn`. A new map has `count` of them.
  nodes = {
    tree = { name = "Tree", resource = "wood", amount = 3, harvests = 5, respawn = "4m", count = 270 },
    rock = { name = "Rock", resource = "stone", amount = 2, harvests = 6, respawn = "6m", count = 90 },
    bush = {
      name = "Berry bush",
      resource = "food",
      amount = 2,
      harvests = 4,
      respawn = "3m",
      count = 90,
      seasonal = true,
    },
  },

  -- On each trip a worker carries `takes` from the Mill, works for `work`, and carries `makes` back. Shapes are in
  -- looks.lua.
  refund_percent = 50,
  repair_percent = 30,
  buildings = {
    mill = {
      name = "Mill",
      about = "The storehouse. Everything is carried here.",
      width = 3,
      height = 3,
      placeable = false,
    },
    road = { name = "Road", about = "Colonists walk twice as fast.", width = 1, height = 1, cost = { stone = 1 } },
    house = {
      name = "House",
      about = "Beds for three.",
      width = 2,
      height = 2,
      cost = { wood = 20, stone = 10 },
      xp = 10,
      beds = 3,
    },
    tavern = {
      name = "Tavern",
      about = "Visitors wait here. Do what they ask, and they stay.",
      width = 3,
      height = 3,
      cost = { wood = 40, stone = 15 },
      xp = 20,
      welcomes = true,
    },
    camp = {
      name = "Camp",
      about = "Gathers wood and stone from within 7 tiles.",
      width = 2,
      height = 2,
      cost = { wood = 25 },
      xp = 10,
      workers = 4,
      work = "20s",
      gathers = { "tree", "rock" },
      range = 7,
    },
    farm = {
      name = "Farm",
      about = "Grows food, except in winter.",
      width = 3,
      height = 3,
      cost = { wood = 30, stone = 5 },
      xp = 10,
      workers = 3,
      work = "30s",
      makes = { food = 2 },
      seasonal = true,
    },
    watchtower = {
      name = "Watchtower",
      about = "Shoots at goblins, far harder with guards.",
      width = 2,
      height = 2,
      level = 2,
      cost = { wood = 40, stone = 30 },
      xp = 20,
      workers = 2,
      work = "30s",
      takes = { wood = 1 },
      range = 9,
      attack = 1,
      guard_attack = 2,
    },
    sawmill = {
      name = "Sawmill",
      about = "Saws wood into planks.",
      width = 3,
      height = 2,
      level = 2,
      cost = { wood = 50, stone = 25 },
      xp = 25,
      workers = 2,
      work = "25s",
      takes = { wood = 3 },
      makes = { planks = 1 },
    },
    bakery = {
      name = "Bakery",
      about = "Bakes food into bread, which goes twice as far.",
      width = 2,
      height = 2,
      level = 3,
      cost = { planks = 25, stone = 40 },
      xp = 40,
      workers = 2,
      work = "25s",
      takes = { food = 2 },
      makes = { bread = 1 },
    },
    smithy = {
      name = "Smithy",
      about = "An anvil and a forge.",
      width = 2,
      height = 2,
      level = 3,
      cost = { planks = 30, stone = 60 },
      xp = 50,
    },
  },

  -- Percentages of the usual.
  traits = {
    swift = { name = "Swift", about = "Walks a third faster.", walk = 133 },
    frugal = { name = "Frugal", about = "Eats a quarter less.", appetite = 75 },
    hearty = { name = "Hearty", about = "Eats more, and walks faster for it.", appetite = 130, walk = 115 },
    green_thumb = { name = "Green thumb", about = "Farms half as fast again.", job = "farm", work = 150 },
    woodwise = { name = "Woodwise", about = "Gathers half as fast again.", job = "camp", work = 150 },
    early_riser = { name = "Early riser", about = "Bakes half as fast again.", job = "bakery", work = 150 },
    straight_cut = { name = "Straight cut", about = "Saws half as fast again.", job = "sawmill", work = 150 },
  },

  -- The first visitor comes within `first` of the tavern, `early` of them within `early_within`, and then one every
  -- `soonest` to `latest`. Who they are is up to scripts/visitors and ai.lua.
  visitors = { first = "1m", early = 6, early_within = "2h", soonest = "6h", latest = "12h", wait = "24h" },

  -- With nothing to eat, work takes `time_percent` as long, and after about `patience` a colonist leaves.
  hunger = { arrival_meal = "1h", patience = "10h", time_percent = 200 },
  winter = { every = "3d", lasts = "12h" },

  -- Deliveries grow from `first` by `step`, up to `most`.
  orders = { first = 150, step = 150, most = 50000, xp_percent = 20 },

  raids = {
    first = "40m",
    every = "1d",
    notice = "6h",
    -- Members who must be there to call it early, and how soon it then comes.
    callers = 2,
    call = "30s",
    -- The first has `goblins`. Later ones have one more for each level and for each so many colonists.
    goblins = 3,
    colonists_per_goblin = 4,
    growth_percent = 10,
    -- It is won if no more of them than this get away.
    escape_percent = 25,
    -- For each goblin after a win, and the share of the stock that is lost if all of them get away.
    xp = 15,
    theft_percent = 30,
    damaged_time_percent = 150,
  },
  goblins = {
    grunt = { health = 9, hit = 3, step = "1s" },
    runner = { health = 6, hit = 2, step = "667ms", every = 4 },
    brute = { health = 24, hit = 6, step = "1333ms", every = 7 },
  },
  fight = {
    attack = 3,
    defence = 0,
    health = 10,
    reach = 1.9,
    cooldown = "667ms",
    -- A goblin that is struck swings after `windup`, at every fighter within `swing_reach`.
    windup = "1667ms",
    swing_reach = 2.1,
    knockout = "8s",
  },
}
