-- A player's golems, the strongest first.
local gm = require("gristmill")
local ui = gm.ui
local golems = gm.import("golems")

local PAGE_SIZE = 12

---@param player Player
---@param golem Golem
---@return Widget
local function take_button(player, golem)
  return ui.button({
    label = gm.t("profile.take"),
    style = "danger",
    command = "take",
    args = { player = player.id, golem = golem.uid },
    confirm = gm.t("profile.sure_take_golem", {
      name = player.name,
      what = golems.name(golem),
      power = golems.number(golem.power),
    }),
  })
end

---@param player Player
---@param chosen string
---@return Widget
local function rarity_filter(player, chosen)
  local options = { { value = "all", label = gm.t("profile.any_rarity") } }
  for rank, rarity in ipairs(gm.rarities()) do
    options[rank + 1] = { value = tostring(rank), label = rarity.name }
  end
  return ui.form({
    screen = "admin",
    args = { player = player.id },
    ui.select({ name = "filter", label = gm.t("profile.rarity"), options = options, value = chosen }),
  })
end

---@param player Player
---@param is_admin boolean
---@param args ConsoleArgs # `filter` is a rarity.
---@return Widget?
return function(player, is_admin, args)
  if not golems then
    return nil
  end
  local all, found, rank = player:golems(), {}, tonumber(args.filter or "")
  for _, golem in ipairs(all) do
    found[#found + 1] = (not rank or golem.rarity == rank) and golem or nil
  end
  table.sort(found, function(a, b)
    return a.power > b.power or (a.power == b.power and a.uid < b.uid)
  end)
  local page, cards = gm.page(#found, args.golem_page, PAGE_SIZE), { columns = 3 }
  for i = page.first, page.last do
    local golem = found[i]
    local card = golems.card(golem, { key = golem.uid, tooltip = golem.uid })
    card.children = { is_admin and take_button(player, golem) or nil }
    cards[#cards + 1] = card
  end
  local function turned(number)
    return number >= 1 and number <= page.count and { player = player.id, filter = args.filter, golem_page = number }
      or nil
  end
  return ui.column({
    #all > 0 and rarity_filter(player, args.filter or "all"),
    ui.list({
      empty = gm.t("profile.no_golems"),
      page = page.number,
      previous = turned(page.number - 1),
      next = turned(page.number + 1),
      #cards > 0 and ui.grid(cards),
    }),
  })
end
