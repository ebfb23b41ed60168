return { version = "1.1.0", optional = { "golems" } }
