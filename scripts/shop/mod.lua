return { version = "1.0.0", requires = { "shop" }, optional = { "golems" } }
