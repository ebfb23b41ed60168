-- Golems and the quarry as players meet them. The rules themselves are the core's.
require("looks.init")
require("collection")
require("breeding")
require("base")
require("pedestal")
require("hud")
require("news")
require("report")
require("trail")

local inspect, picker, pieces = require("inspect"), require("picker"), require("pieces")

return {
  with_crystals = require("looks.shapes").with_crystals,
  name = pieces.name,
  number = pieces.number,
  percent = pieces.percent,
  card = pieces.card,
  is_resting = pieces.is_resting,
  ---@param player Player
  ---@param options GolemPicker
  ---@return Widget
  picker = function(player, options)
    return (picker.draw(player, options))
  end,
  picker_args = picker.args,
  portrait = inspect.portrait,
  family_tree = inspect.family_tree,
  add_action = inspect.add_action,
}
