-- Golems and the quarry as players meet them. The rules themselves are the core's.
require("looks.init")
require("collection")
require("inspect")
require("breeding")
require("base")
require("pedestal")
require("hud")
require("news")
require("trail")

return { with_crystals = require("looks.shapes").with_crystals }
