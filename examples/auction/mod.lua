return { version = "1.0.0", description = "An auction house for gear, with bids in escrow.", requires = { "enchant" } }
