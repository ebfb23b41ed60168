-- How the colony is drawn. An entry of the same name in config/looks.lua replaces any of these.
local gm = require("gristmill")

---@param group string
---@param looks table<string, Part[]>
local function define(group, looks)
  for id, parts in pairs(looks) do
    gm.look(group .. "." .. id, parts)
  end
end

define("building", require("village"))
define("building", require("workshops"))
define("building", require("civic"))
define("building", require("laid"))
define("caravan", require("wagons").caravans)
gm.look("colony.cart", require("wagons").cart)
define("item", require("goods"))
define("worn", require("worn"))
define("node", require("nodes"))
define("goblin", require("goblins"))

return { colors = require("colors"), shapes = require("joinery") }
