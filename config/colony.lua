-- The colony's numbers. A saved change reaches each colony once that has caught up with the time it was away.
-- Removing a resource, a node or a building loses nothing: what colonies have of it stays, inert, until it returns.
return {
  max_members = 8,
  -- Colonies that one player may found.
  max_founded = 3,

  -- Tiles a second.
  walk_speed = 5,
  -- How far E reaches, in tiles.
  reach = 1.5,
  harvest_cooldown = "600ms",

  -- What the Mill stores, in the order shown. Each is also an item that a player can hold.
  resources = {
    { id = "wood", name = "Wood", icon = "tree", color = "#c58a52" },
    { id = "stone", name = "Stone", icon = "mountain", color = "#9aa3b8" },
    { id = "food", name = "Food", icon = "cherry", color = "#f0476c" },
  },
  starting_stock = { wood = 30, stone = 15, food = 20 },

  -- A node gives `amount` for each of its `harvests`, and is back after `respawn`. A new map has `count` of them.
  nodes = {
    tree = { name = "Tree", resource = "wood", amount = 3, harvests = 5, respawn = "4m", count = 270 },
    rock = { name = "Rock", resource = "stone", amount = 2, harvests = 6, respawn = "6m", count = 90 },
    bush = { name = "Berry bush", resource = "food", amount = 2, harvests = 4, respawn = "3m", count = 90 },
  },

  -- Their shapes are in looks.lua.
  buildings = {
    mill = { name = "Mill", width = 3, height = 3, placeable = false },
    house = { name = "House", width = 2, height = 2, cost = { wood = 20, stone = 10 } },
  },
}
