-- The screen on which styles are chosen, and their pictures in the shop.
local gm = require("gristmill")
local ui = gm.ui
local catalogue = require("catalogue")
local choices = require("choices")
local screens = {}

local MAX_NAME_LENGTH = 40
local PLAIN = {
  outfit = { "kit.backpack" },
  skin = { "building.house" },
  land = { "node.tree", "building.house" },
}

---@param group StyleGroup
---@param style Style? # Nothing for the plain one.
---@param action Widget|false|nil
---@return Widget
local function card(group, style, action)
  local pictures = { align = "center" }
  for i, look in ipairs(style and style.shows or PLAIN[group.id]) do
    local model = { skin = "#f8cda4", hair = "#9a6238", clothes = "#4f9df0", parts = { "hair.short", look } }
    pictures[i] = ui.figure(group.id == "outfit" and { person = model } or { figure = { look = look } })
  end
  local id = style and style.id or "plain"
  return ui.column({
    key = id,
    ui.row(pictures),
    ui.row({ align = "center", ui.text(gm.t(group.id .. "." .. id), { style = "strong" }) }),
    action and ui.row({ align = "center", action }),
  })
end

---@param group StyleGroup
---@return Widget
function screens.preview(group)
  local cards = { columns = math.min(#group.styles, 4) }
  for i, style in ipairs(group.styles) do
    cards[i] = card(group, style)
  end
  return ui.column({
    ui.grid(cards),
    ui.text(gm.t(group.id .. ".about")),
    ui.text(gm.t("promise"), { style = "muted" }),
  })
end

---@param player Player
---@param group StyleGroup
---@return Widget
local function how_to_get(player, group)
  for _, offer in ipairs(gm.shop and player:offers() or {}) do
    if offer.item == group.item then
      local label = gm.t("get", { what = gm.item_name(group.item) })
      return ui.button({ label = label, icon = "gift", screen = "shop.product", args = { product = offer.id } })
    end
  end
  return ui.text(gm.t("not_owned", { what = gm.item_name(group.item) }), { style = "muted" })
end

---@param player Player
---@param group StyleGroup
---@param current Style?
---@param may_choose boolean
---@param more? Widget|false
---@return Widget
local function tab(player, group, current, may_choose, more)
  local is_owned, cards = catalogue.is_owned(player, group.id), { columns = 3 }
  for i = 0, #group.styles do
    local style = group.styles[i]
    local action = style == current and ui.badge(gm.t("chosen"), { icon = "check", color = "#4fb45c" })
      or may_choose
        and (is_owned or not style)
        and ui.button({
          label = gm.t("choose"),
          style = "plain",
          command = "premium.set_" .. group.id,
          args = { style = style and style.id },
        })
    cards[i + 1] = card(group, style, action)
  end
  return ui.tab({
    label = gm.t(group.id .. ".title"),
    ui.grid(cards),
    ui.text(gm.t(group.id .. ".about"), { style = "muted" }),
    is_owned and more,
    not is_owned and how_to_get(player, group),
  })
end

---@return Widget
local function founding_form()
  local options = {}
  for i, land in ipairs(catalogue.groups.land.styles) do
    options[i] = { value = land.id, label = gm.t("land." .. land.id) }
  end
  return ui.form({
    command = "colony.create",
    submit = gm.t("land.found"),
    done = gm.t("land.founded"),
    reset = true,
    ui.input({ name = "name", label = gm.t("land.name"), required = true, max_length = MAX_NAME_LENGTH }),
    ui.select({ name = "land", label = gm.t("land.where"), options = options }),
  })
end

local MENU = { label = gm.t("title"), icon = "crown", color = "#ab7be8", order = 115 }

gm.screen("premium", { menu = gm.shop and gm.shop.provider() and MENU or false }, function(player)
  local colony, groups = player:colony(), catalogue.groups
  local is_founder = colony ~= nil and colony.founder == player
  return ui.panel({
    title = gm.t("title"),
    icon = "crown",
    ui.tabs({
      tab(player, groups.outfit, choices.outfit(player), true),
      tab(player, groups.skin, colony and choices.skin(colony), colony ~= nil),
      tab(player, groups.land, colony and choices.land(colony), is_founder, founding_form()),
    }),
  })
end)

return screens
