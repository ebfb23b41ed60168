-- The three groups of styles, and the item that unlocks each.
local gm = require("gristmill")
local catalogue = {}

---@class Style
---@field id string
---@field theme? Theme # Of a skin or a land.
---@field shows string[] # The looks that picture it.
---@field folk? Folk # Who visits a land.

---@class StyleGroup
---@field id "outfit"|"skin"|"land"
---@field item string
---@field styles Style[]

---@type table<string, StyleGroup>
catalogue.groups = {
  outfit = { id = "outfit", item = "costume_trunk", styles = require("outfits") },
  skin = { id = "skin", item = "pattern_book", styles = require("skins") },
  land = { id = "land", item = "far_lands", styles = { require("lands.dunes"), (require("lands.blossom")) } },
}

local c, shapes = gm.import("town_art").colors, gm.import("town_art").shapes
local part = shapes.part

---Its button in the backpack opens the styles, which are in the menu only while there is a shop.
---@param id string
---@param options ItemOptions
local function define_item(id, options)
  options.limit, options.reusable, options.use_label = 1, true, gm.t("title")
  function options.use(player)
    player:open("premium")
  end
  gm.item(id, options)
end

define_item("costume_trunk", {
  name = gm.t("outfit.item"),
  icon = "crown",
  color = "#ab7be8",
  look = {
    part("box", { 1, 0.5, 0.62 }, { 0, 0.25, 0 }, "#9564d6"),
    part("box", { 1, 0.5, 0.12 }, { 0, 0.72, -0.36 }, "#ab7be8", { -14, 0, 0 }),
    part("box", { 0.1, 0.52, 0.66 }, { -0.32, 0.25, 0 }, c.GOLD),
    part("box", { 0.1, 0.52, 0.66 }, { 0.32, 0.25, 0 }, c.GOLD),
    part("box", { 0.3, 0.36, 0.05 }, { 0, 0.36, 0.33 }, c.BERRY),
    part("sphere", { 0.8, 0.24, 0.48 }, { 0, 0.52, 0 }, c.BERRY),
    part("cone", { 0.32, 0.42, 0.32 }, { 0.16, 0.8, 0 }, c.CLOTH, { 0, 0, -14 }),
  },
})
define_item("pattern_book", {
  name = gm.t("skin.item"),
  icon = "house",
  color = "#f0715c",
  look = {
    part("box", { 0.76, 0.96, 0.22 }, { 0, 0.48, 0 }, c.CORAL),
    part("box", { 0.74, 0.88, 0.14 }, { 0.04, 0.48, 0 }, c.LINEN),
    part("box", { 0.3, 0.24, 0.04 }, { 0, 0.38, 0.12 }, c.PLASTER),
    part("prism", { 0.44, 0.24, 0.05 }, { 0, 0.62, 0.12 }, c.GOLD),
  },
})
define_item("far_lands", {
  name = gm.t("land.item"),
  icon = "map",
  color = "#27a594",
  look = {
    part("cylinder", { 1.2, 0.08, 1.2 }, { 0, 0.04, 0 }, c.WATER),
    part("sphere", { 0.8, 0.3, 0.7 }, { 0, 0.08, 0 }, c.STRAW),
    part("cylinder", { 0.08, 0.5, 0.08 }, { -0.14, 0.42, 0 }, c.BARK),
    part("sphere", { 0.56, 0.42, 0.56 }, { -0.14, 0.74, 0 }, "#ffb3d1"),
    part("pyramid", { 0.4, 0.34, 0.4 }, { 0.2, 0.34, 0.1 }, c.CRUST),
  },
})

---@param group string
---@param id string?
---@return Style?
function catalogue.find(group, id)
  for _, style in ipairs(catalogue.groups[group].styles) do
    if style.id == id then
      return style
    end
  end
end

---@param item string
---@return StyleGroup?
function catalogue.group_of(item)
  for _, group in pairs(catalogue.groups) do
    if group.item == item then
      return group
    end
  end
end

---@param player Player
---@param group string
---@return boolean
function catalogue.is_owned(player, group)
  return player:count(catalogue.groups[group].item) > 0
end

return catalogue
