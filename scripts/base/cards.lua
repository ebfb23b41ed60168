local gm = require("gristmill")

---A card for each item, in the order of their ids.
---@param counts table<string, integer>
---@param button_for? fun(id: string): Widget?
---@return Widget[]
return function(counts, button_for)
  local ids = {}
  for id in pairs(counts) do
    ids[#ids + 1] = id
  end
  table.sort(ids)

  local cards = {}
  for i, id in ipairs(ids) do
    local caption = not gm.item_exists(id) and gm.t("backpack.inert") or nil
    cards[i] = gm.ui.item({ key = id, item = id, count = counts[id], caption = caption, button_for and button_for(id) })
  end
  return cards
end
