return { version = "1.0.0", requires = { "colony", "town_art" }, optional = { "visitors" } }
