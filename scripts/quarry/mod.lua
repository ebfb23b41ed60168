return { version = "1.0.0", requires = { "golem", "quarry" } }
