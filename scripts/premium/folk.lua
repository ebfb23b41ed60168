-- Each land's visitors have names, clothes and stories of their own. Their quests and traits are as anywhere.
local gm = require("gristmill")
local catalogue = require("catalogue")
local choices = require("choices")
local visitors = gm.import("visitors")

for _, land in ipairs(visitors and catalogue.groups.land.styles or {}) do
  visitors.add_folk(land.folk, function(colony)
    return choices.land(colony) == land
  end)
end
