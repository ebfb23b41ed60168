return { version = "1.0.0", requires = { "enchant", "colony" }, optional = { "console" } }
