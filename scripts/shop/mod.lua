return { version = "1.1.0", requires = { "shop" }, optional = { "golems", "console", "premium" } }
