-- Gear and enchanting as players and admins meet them. The rolls themselves are the core's.
require("looks")
require("announce")
require("feed")
require("rewards")
require("wardrobe")
require("anvil")
require("admin.panel")
require("admin.profile")
