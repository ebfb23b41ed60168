-- Choosing two parents, with the cost, the time and the odds that the player may know.
local gm = require("gristmill")
local ui = gm.ui
local nests = require("eggs")
local picker = require("picker")
local pieces = require("pieces")
local spotlight = require("spotlight")

local UID = gm.id({ optional = true })
local PLACES = { wallet = true, mounted = true }

---@param player Player
---@param uid string?
---@return Golem?
local function parent(player, uid)
  local golem = uid and gm.golem(uid)
  return golem and golem.owner == player.id and PLACES[golem.place] and not golem.inert and golem or nil
end

---@param side "a"|"b"
---@param golem Golem?
---@param other Golem?
---@return Widget
local function slot(side, golem, other)
  local choose = { screen = "golems.parents", args = { side = side, other = other and other.uid } }
  if not golem then
    choose.label, choose.icon, choose.style = gm.t("breeding.choose"), "plus", "plain"
    return ui.button(choose)
  end
  choose[1] = pieces.is_resting(golem) and ui.countdown({ label = gm.t("resting"), to = golem.cooldown_until })
  return pieces.card(golem, choose)
end

---@param preview BreedPreview
---@param has_eggs boolean
---@return Widget
local function odds(preview, has_eggs)
  local rarities, chances = gm.rarities(), {}
  for i, outcome in ipairs(preview.rarities) do
    local rarity = rarities[outcome.rarity]
    local text = gm.t("breeding.chance", { what = rarity.name, amount = pieces.number(outcome.chance * 100) })
    chances[i] = ui.badge(text, { color = rarity.color })
  end
  local worst, best = gm.t("finish." .. preview.worst_finish), gm.t("finish." .. preview.best_finish)
  return ui.column({
    ui.grid({
      columns = 5,
      pieces.fact(gm.t("breeding.cost"), gm.t("exact", { amount = preview.cost })),
      pieces.fact(gm.t("breeding.time"), pieces.duration(preview.seconds)),
      pieces.fact(gm.t("breeding.rest"), pieces.duration(preview.cooldown)),
      pieces.fact(gm.t("breeding.mutation"), pieces.percent(preview.mutation)),
      pieces.fact(
        gm.t("inspect.finish"),
        preview.worst_finish == preview.best_finish and best or gm.t("breeding.range", { from = worst, to = best })
      ),
    }),
    ui.row(chances),
    preview.recipe and ui.text(gm.t("breeding.makes", { what = preview.recipe }), { style = "good" }),
    pieces.note(gm.t("breeding.pity", { promotion = preview.pity, mutation = preview.mutation_pity })),
    has_eggs and pieces.note(gm.t("breeding.unhatched")),
  })
end

---@param player Player
---@param a Golem
---@param b Golem
---@param eggs integer # How many are unhatched.
---@param slots integer
---@return Widget
local function terms(player, a, b, eggs, slots)
  local preview = player:breed_preview(a.uid, b.uid)
  local hindrance = eggs >= slots and "breeding.no_slot"
    or (pieces.is_resting(a) or pieces.is_resting(b)) and "breeding.not_rested"
    or player:count("cash") < preview.cost and "too_dear"
    or nil
  return ui.column({
    odds(preview, eggs > 0),
    ui.row({
      align = "end",
      hindrance and pieces.note(gm.t(hindrance)),
      ui.button({
        label = gm.t("breeding.start"),
        icon = "egg",
        command = "breed.start",
        args = { a = a.uid, b = b.uid, price = preview.cost },
        done = gm.t("done.laid"),
        disabled = hindrance ~= nil,
      }),
    }),
  })
end

---@param player Player
---@return Widget
local function recipes(player)
  local names, lines = {}, { empty = gm.t("breeding.no_recipes"), page_size = 8 }
  for _, species in ipairs(gm.all_species()) do
    names[species.id] = species.name
  end
  for i, recipe in ipairs(player:dex().recipes) do
    local a, b = names[recipe.parents[1]], names[recipe.parents[2]] or gm.t("collection.any")
    lines[i] = ui.text(gm.t("breeding.recipe", { a = a, b = b, what = names[recipe.makes] }))
  end
  return ui.column({ ui.divider({ label = gm.t("breeding.recipes") }), ui.list(lines) })
end

gm.screen("golems.breeding", { menu = false, args = { a = UID, b = UID } }, function(player, args)
  local a, b = parent(player, args.a), args.b ~= args.a and parent(player, args.b) or nil
  local eggs, keeper = player:eggs(), player:keeper()
  return ui.panel({
    title = gm.t("breeding.title"),
    icon = "egg",
    spotlight.hatchling(player),
    ui.grid({ columns = 2, slot("a", a, b), slot("b", b, a) }),
    a and b and terms(player, a, b, #eggs, keeper.slots) or pieces.note(gm.t("breeding.about")),
    nests(player, eggs, keeper),
    recipes(player),
  })
end)

local CHOOSING = picker.args({ side = gm.choice({ "a", "b" }), other = UID })

gm.screen("golems.parents", { args = CHOOSING }, function(player, args)
  local cards = picker.draw(player, {
    screen = "golems.parents",
    args = args,
    empty = gm.t("breeding.no_parents"),
    places = PLACES,
    except = args.other,
    pick = { screen = "golems.breeding", args = { [args.side == "a" and "b" or "a"] = args.other }, as = args.side },
  })
  return ui.panel({ title = gm.t("breeding.choose"), icon = "egg", cards })
end)
