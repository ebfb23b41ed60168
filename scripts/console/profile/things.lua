-- A player's cash and items.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

---@param shown table # The result of `player.show`.
---@param command "grant"|"take"
---@param options SelectOption[]
---@return Widget
local function form(shown, command, options)
  return ui.form({
    key = command,
    command = command,
    args = { player = shown.id },
    submit = gm.t("profile." .. command),
    style = command == "take" and "danger" or nil,
    confirm = command == "take" and gm.t("profile.sure_take", { name = shown.name }) or nil,
    ui.select({ name = "item", label = gm.t("profile.to_" .. command), options = options }),
    ui.number({ name = "count", label = gm.t("profile.count"), value = 1, min = 1, required = true }),
  })
end

---@param shown table
---@param is_admin boolean
---@return Widget
return function(shown, is_admin)
  local ids = {}
  for id in pairs(shown.items) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  table.insert(ids, 1, "cash")
  local cards, held = {}, {}
  for i, id in ipairs(ids) do
    local exists = gm.item_exists(id)
    cards[i] = ui.item({
      key = id,
      item = exists and id or nil,
      label = not exists and id or nil,
      count = id == "cash" and shown.cash or shown.items[id],
      tooltip = id,
    })
    held[i] = i <= pieces.MOST_OPTIONS and { value = id, label = gm.item_name(id) } or nil
  end
  return ui.column({
    ui.grid(cards),
    is_admin and ui.grid({ columns = 2, form(shown, "grant", pieces.item_options()), form(shown, "take", held) }),
  })
end
