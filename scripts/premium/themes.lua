-- Makes a skin or a land from its looks.
local gm = require("gristmill")
local palette = gm.import("town_art").colors

---@class StyleSource
---@field looks table<string, Part[]> # By the name of the look that each replaces.
---@field colors table<string, string> # By their names in the palette. Roofs are left, since they tell kinds apart.
---@field shows string[] # Which of `looks` picture it.
---@field ground? table
---@field folk? Folk

---@param id string
---@param source StyleSource
---@return Style
return function(id, source)
  local looks, colors, shows = {}, {}, {}
  for name, parts in pairs(source.looks) do
    looks[name] = name .. "." .. id
    gm.look(looks[name], parts)
  end
  for name, color in pairs(source.colors) do
    colors[#colors + 1] = { from = palette[name], to = color }
  end
  for i, name in ipairs(source.shows) do
    shows[i] = looks[name]
  end
  local theme = { looks = looks, colors = colors, ground = source.ground }
  return { id = id, theme = theme, shows = shows, folk = source.folk }
end
