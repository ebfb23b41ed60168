-- The screen of all of a player's golems, to sort, filter and dissolve.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local SORTS = { "power", "rarity", "float", "created_at", "generation" }
local SHOWS = { "all", "wallet", "mounted", "favourite" }
local ANY = "any"
-- As many uids as one request holds.
local MOST_DISSOLVED = 400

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
---@param args table
---@return Widget
local function filters(player, args)
  local any, seen = gm.t("collection.any"), player:dex().seen
  local rarities, species = { { value = 0, label = any } }, { { value = ANY, label = any } }
  for rank, rarity in ipairs(gm.rarities()) do
    rarities[rank + 1] = { value = rank, label = rarity.name }
  end
  for _, each in ipairs(gm.all_species()) do
    species[#species + 1] = seen[each.id] and { value = each.id, label = each.name } or nil
  end
  return ui.form({
    screen = "golems",
    submit = gm.t("collection.apply"),
    ui.grid({
      columns = 4,
      choice("sort", SORTS, args.sort),
      choice("show", SHOWS, args.show),
      ui.select({ name = "rarity", label = gm.t("collection.rarity"), options = rarities, value = args.rarity }),
      ui.select({ name = "species", label = gm.t("collection.species"), options = species, value = args.species }),
    }),
  })
end

---The button names each golem, so one that arrives while the question is open is not dissolved.
---@param golems Golem[]
---@return Widget
local function dissolve_all(golems)
  local uids, dust, best = {}, 0, nil
  for _, golem in ipairs(golems) do
    if golem.place == "wallet" and not golem.favourite and not golem.inert and #uids < MOST_DISSOLVED then
      uids[#uids + 1], dust = golem.uid, dust + golem.dust
      best = best and best.power >= golem.power and best or golem
    end
  end
  return ui.button({
    label = gm.t("collection.dissolve", { count = #uids }),
    icon = "trash",
    style = "danger",
    command = "golem.dissolve",
    args = { golems = uids },
    disabled = not best,
    tooltip = gm.t("collection.dissolve_about"),
    confirm = best and gm.t("collection.dissolve_sure", { count = #uids, dust = dust, best = pieces.name(best) }),
  })
end

gm.screen("golems", {
  menu = { label = gm.t("collection.title"), icon = "gem", key = "g", color = "#ab7be8", order = 80 },
  args = {
    sort = gm.choice(SORTS, { default = "power" }),
    show = gm.choice(SHOWS, { default = "all" }),
    rarity = gm.integer(0, 10, { default = 0 }),
    species = gm.id({ default = ANY }),
    page = pieces.PAGE,
  },
}, function(player, args)
  local keeper = player:keeper()
  local golems = pieces.golems(player, function(golem)
    return (args.rarity == 0 or args.rarity == golem.rarity)
      and (args.species == ANY or args.species == golem.species)
      and (args.show == "all" or args.show == golem.place or (args.show == "favourite" and golem.favourite))
  end, args.sort)
  local held = keeper.cap - keeper.room
  return ui.panel({
    title = gm.t("collection.title"),
    icon = "gem",
    ui.row({
      ui.progress({ label = gm.t("collection.held"), value = held, max = keeper.cap }),
      ui.button({ label = gm.t("breeding.title"), icon = "egg", style = "plain", screen = "golems.breeding" }),
      ui.button({ label = gm.t("base.title"), icon = "pickaxe", style = "plain", screen = "golems.base" }),
    }),
    held > 0 and filters(player, args),
    pieces.pages(golems, args, gm.t(held > 0 and "collection.no_match" or "collection.none"), pieces.owned_card),
    held > 0 and ui.row({
      align = "between",
      ui.badge(gm.t("dust", { amount = pieces.number(player:count("dust")) }), { icon = "sparkles" }),
      dissolve_all(golems),
    }),
  })
end)
