-- Golems and the quarry as players meet them. The rules themselves are the core's.
require("looks.init")
require("collection")
require("breeding")
require("base")
require("pedestal")
require("hud")
require("news")
require("trail")

local inspect, pieces = require("inspect"), require("pieces")

return {
  with_crystals = require("looks.shapes").with_crystals,
  name = pieces.name,
  number = pieces.number,
  percent = pieces.percent,
  card = pieces.card,
  portrait = inspect.portrait,
  family_tree = inspect.family_tree,
  add_action = inspect.add_action,
}
