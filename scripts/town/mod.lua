return { version = "1.0.0", requires = { "colony", "welcome" }, optional = { "visitors", "premium" } }
