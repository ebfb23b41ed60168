-- The quarry and its rules. Prices and the drop roll are the core's, and the screens are in scripts/golems.
require("api")
require("looks")
require("visits")
require("mining")
require("upgrades")
