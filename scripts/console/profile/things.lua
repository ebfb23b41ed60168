-- A player's cash and items.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local PAGE_SIZE = 12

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
---@param args ConsoleArgs
---@return Widget cards
---@return Widget? forms
return function(shown, is_admin, args)
  local ids = {}
  for id in pairs(shown.items) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  table.insert(ids, 1, "cash")
  local page, cards, held = gm.page(#ids, args.item_page, PAGE_SIZE), {}, {}
  for i = page.first, page.last do
    local id = ids[i]
    local exists = gm.item_exists(id)
    cards[#cards + 1] = ui.item({
      key = id,
      item = exists and id or nil,
      label = not exists and id or nil,
      count = id == "cash" and shown.cash or shown.items[id],
      tooltip = id,
    })
    held[#held + 1] = { value = id, label = gm.item_name(id) }
  end
  local grid = page.count == 1 and ui.grid(cards)
    or ui.list({
      page = page.number,
      previous = page.number > 1 and { player = shown.id, item_page = page.number - 1 } or nil,
      next = page.number < page.count and { player = shown.id, item_page = page.number + 1 } or nil,
      ui.grid(cards),
    })
  return grid,
    is_admin and ui.grid({ columns = 2, form(shown, "grant", pieces.item_options()), form(shown, "take", held) }) or nil
end
