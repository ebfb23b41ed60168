-- What the shop sells for the colony: outfits, skins for buildings, and lands to found a colony in.
--
-- All of it is a matter of looks and stories. This mod never changes a colony: it only tells browsers how to draw one.
local catalogue = require("catalogue")
local screens = require("screens")
require("choices")
require("folk")

return {
  ---What an item unlocks, for its page in the shop.
  ---@param item string
  ---@return Widget?
  describe = function(item)
    local group = catalogue.group_of(item)
    return group and screens.preview(group)
  end,
}
