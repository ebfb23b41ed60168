-- Who wears what, how each colony is drawn, and telling the browsers.
--
-- A choice is kept for good, and shows while the one whom it depends on owns its item. So a refund or a new founder
-- hides a style, and buying it again brings it back.
local gm = require("gristmill")
local catalogue = require("catalogue")
local choices = {}

local outfits = gm.store("outfits") -- for each player: "worn" → an outfit's id
local skins = gm.store("skins") -- colony → { id, by }, where `by` is the id of the member who chose it
local lands = gm.store("lands") -- colony → a land's id

---@param player Player
---@return Style?
function choices.outfit(player)
  return catalogue.is_owned(player, "outfit") and catalogue.find("outfit", outfits:of(player):get("worn")) or nil
end

---Any member can lend the colony a skin.
---@param colony Colony
---@return Style?
function choices.skin(colony)
  local chosen = skins:get(colony.id)
  for _, member in ipairs(chosen and colony:members() or {}) do
    if member.id == chosen.by and catalogue.is_owned(member, "skin") then
      return catalogue.find("skin", chosen.id)
    end
  end
end

---@param colony Colony
---@return Style?
function choices.land(colony)
  local land = catalogue.find("land", lands:get(colony.id))
  return land and catalogue.is_owned(colony.founder, "land") and land or nil
end

---The land gives the ground and the nodes. It has buildings of its own too, unless there is a skin.
---@param colony Colony
---@return Theme?
local function theme_of(colony)
  local land, skin = choices.land(colony), choices.skin(colony)
  if not (land and skin) then
    return (land or skin or {}).theme
  end
  local looks = {}
  for _, style in ipairs({ land, skin }) do
    for name, replacement in pairs(style.theme.looks) do
      looks[name] = replacement
    end
  end
  return { looks = looks, colors = skin.theme.colors, ground = land.theme.ground }
end

---@param colony Colony?
local function show_theme(colony)
  if colony then
    local theme = theme_of(colony)
    for _, player in ipairs(colony:room():players()) do
      player:set_theme(colony.id, theme)
    end
  end
end

---@param player Player
local function show_outfit(player)
  local outfit = choices.outfit(player)
  player:wear("outfit", outfit and { look = outfit.shows[1] })
end

---@param player Player
---@param group string
---@param id string? # Nothing is the plain style, which is free.
local function require_style(player, group, id)
  if id and not catalogue.find(group, id) then
    gm.refuse("no_such_style", gm.t("no_such_style"))
  elseif id and not catalogue.is_owned(player, group) then
    gm.refuse("not_owned", gm.t("not_owned", { what = gm.t(group .. ".item") }))
  end
end

---@param player Player
---@return Colony
local function colony_here(player)
  return player:colony() or gm.refuse("not_in_room", gm.t("nowhere"))
end

local STYLE = { style = gm.id({ optional = true, doc = "Without it, the plain one." }) }

gm.command("premium.set_outfit", STYLE, function(player, args)
  require_style(player, "outfit", args.style)
  outfits:of(player):set("worn", args.style)
  show_outfit(player)
end)

gm.command("premium.set_skin", STYLE, function(player, args)
  local colony = colony_here(player)
  require_style(player, "skin", args.style)
  skins:set(colony.id, args.style and { id = args.style, by = player.id })
  show_theme(colony)
  gm.emit("premium.restyled", { player = player, colony = colony, time = gm.now() })
end)

gm.command("premium.set_land", STYLE, function(player, args)
  local colony = colony_here(player)
  if colony.founder ~= player then
    gm.refuse("not_founder", gm.t("land.founder_only"))
  end
  require_style(player, "land", args.style)
  lands:set(colony.id, args.style)
  show_theme(colony)
  gm.emit("premium.restyled", { player = player, colony = colony, time = gm.now() })
end)

gm.before("colony.create", function(player, args)
  require_style(player, "land", args.land)
end)

gm.on("colony.created", function(event)
  lands:set(event.colony.id, event.land)
end)

gm.on("room.entered", function(event)
  local colony = event.player:colony()
  if colony then
    event.player:set_theme(colony.id, theme_of(colony))
  end
end)

gm.on("player.joined", function(event)
  if choices.outfit(event.player) then
    show_outfit(event.player)
  end
end)

for _, name in ipairs({ "colony.handed_over", "colony.taken_over", "colony.member_left", "colony.joined" }) do
  gm.on(name, function(event)
    show_theme(event.colony)
  end)
end

---After a purchase or a refund.
---@param player Player
local function refresh(player)
  show_outfit(player)
  for _, colony in ipairs(player:colonies()) do
    show_theme(colony)
  end
end

gm.on("shop.order_changed", function(event)
  if event.change ~= 0 and catalogue.group_of(event.order.item) then
    refresh(event.player)
  end
end)

gm.on("colony.member_left", function(event)
  local chosen = skins:get(event.colony.id)
  if chosen and chosen.by == event.member.id then
    skins:set(event.colony.id, nil)
  end
end)

gm.on("room.deleted", function(event)
  skins:set(event.room.id, nil)
  lands:set(event.room.id, nil)
end)

return choices
