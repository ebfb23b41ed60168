return { version = "1.0.0", description = "Guilds, each with a bank and a chat channel." }
