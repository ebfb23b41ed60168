return { version = "1.0.0", requires = { "quests" }, optional = { "town", "golems", "enchant", "market" } }
