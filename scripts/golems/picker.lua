-- A player's golems as cards to choose from, with filters and numbered pages.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local picker = {}

local PAGE_SIZE = 24
local SORTS = { "power", "rarity", "float", "created_at", "generation" }
local SHOWS = { "all", "wallet", "mounted", "favourite", "rested" }
local ANY = "any"

local ARGS = {
  sort = gm.choice(SORTS, { default = "power" }),
  show = gm.choice(SHOWS, { default = "all" }),
  rarity = gm.integer(0, 10, { default = 0 }),
  species = gm.id({ default = ANY }),
  page = gm.integer(1, nil, { default = 1 }),
}

---What pressing a card does, as for a button.
---@class GolemPick
---@field command? string
---@field screen? string
---@field args? table
---@field done? Words
---@field as? string # The argument that gets the golem's uid. By default `golem`.

---It is plain data, since one mod cannot pass another a function while a screen is drawn.
---@class GolemPicker
---@field screen string # The one that it is drawn in.
---@field args table # That screen's.
---@field empty Words # For when there is none to pick.
---@field places? table<string, boolean> # Offers only golems that are in one of these, and not inert.
---@field except? string # The uid of one to leave out.
---@field pick? GolemPick # By default, a card opens Inspect.

---The `args` to declare for a screen that draws a picker.
---@param own? table # The screen's other arguments.
---@return table
function picker.args(own)
  local all = own or {}
  for name, type in pairs(ARGS) do
    all[name] = type
  end
  return all
end

---@param name string
---@param ids string[]
---@param value string
---@return Widget
local function choice(name, ids, value)
  local options = {}
  for i, id in ipairs(ids) do
    options[i] = { value = id, label = gm.t(name .. "." .. id) }
  end
  return ui.select({ name = name, label = gm.t("collection." .. name), options = options, value = value })
end

---Only species that they have seen are offered, so the list gives no secret away.
---@param player Player
---@param screen string
---@param args table
---@return Widget
local function filters(player, screen, args)
  local any, seen, kept = gm.t("collection.any"), player:dex().seen, {}
  local rarities, species = { { value = 0, label = any } }, { { value = ANY, label = any } }
  for rank, rarity in ipairs(gm.rarities()) do
    rarities[rank + 1] = { value = rank, label = rarity.name }
  end
  for _, each in ipairs(gm.all_species()) do
    species[#species + 1] = seen[each.id] and { value = each.id, label = each.name } or nil
  end
  for name, value in pairs(args) do
    if not ARGS[name] then
      kept[name] = value
    end
  end
  return ui.form({
    screen = screen,
    args = kept,
    ui.grid({
      columns = 4,
      choice("sort", SORTS, args.sort),
      choice("show", SHOWS, args.show),
      ui.select({ name = "rarity", label = gm.t("collection.rarity"), options = rarities, value = args.rarity }),
      ui.select({ name = "species", label = gm.t("collection.species"), options = species, value = args.species }),
    }),
  })
end

---@param golem Golem
---@param args table
---@return boolean
local function matches(golem, args)
  local is_shown = args.show == "all"
    or args.show == golem.place
    or (args.show == "favourite" and golem.favourite)
    or (args.show == "rested" and not pieces.is_resting(golem))
  return is_shown
    and (args.rarity == 0 or args.rarity == golem.rarity)
    and (args.species == ANY or args.species == golem.species)
end

---@param golems Golem[]
---@param by string # A field of theirs, highest first. Among equals, the strongest is.
local function sort(golems, by)
  table.sort(golems, function(a, b)
    if a[by] ~= b[by] then
      return a[by] > b[by]
    end
    return a.power > b.power or (a.power == b.power and a.uid < b.uid)
  end)
end

---@param golem Golem
---@param pick GolemPick?
---@return Widget
local function card(golem, pick)
  if not pick then
    return pieces.owned_card(golem)
  end
  local args = { [pick.as or "golem"] = golem.uid }
  for name, value in pairs(pick.args or {}) do
    args[name] = value
  end
  return pieces.owned_card(golem, { command = pick.command, screen = pick.screen, args = args, done = pick.done })
end

---@param player Player
---@param options GolemPicker
---@return Widget
---@return Golem[] shown # On this page.
---@return Golem[] matching # On all pages.
function picker.draw(player, options)
  local args, has_any, matching, shown, cards = options.args, false, {}, {}, {}
  for _, golem in ipairs(player:golems()) do
    if golem.uid ~= options.except and (not options.places or options.places[golem.place] and not golem.inert) then
      has_any, matching[#matching + 1] = true, matches(golem, args) and golem or nil
    end
  end
  sort(matching, args.sort)
  local page = gm.page(#matching, args.page, PAGE_SIZE)
  for i = page.first, page.last do
    shown[#shown + 1], cards[#cards + 1] = matching[i], card(matching[i], options.pick)
  end
  local list = ui.list({
    key = "golems",
    empty = has_any and gm.t("collection.no_match") or options.empty,
    page = page.number,
    pages = page.count,
    #cards > 0 and ui.grid(cards),
  })
  return ui.column({ key = "picker", has_any and filters(player, options.screen, args), list }), shown, matching
end

return picker
