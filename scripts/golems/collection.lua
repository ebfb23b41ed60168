-- The screen of all of a player's golems, to sort, filter and dissolve.
local gm = require("gristmill")
local ui = gm.ui
local picker = require("picker")
local pieces = require("pieces")

-- As many uids as one request holds.
local MOST_DISSOLVED = 400

---The button names each golem, so it dissolves those and no others, whatever arrives or changes meanwhile.
---@param label string # A key of the locales.
---@param golems Golem[]
---@return Widget
local function dissolve(label, golems)
  local uids, dust, best = {}, 0, nil
  for _, golem in ipairs(golems) do
    if golem.place == "wallet" and not golem.favourite and not golem.inert and #uids < MOST_DISSOLVED then
      uids[#uids + 1], dust = golem.uid, dust + golem.dust
      best = best and best.power >= golem.power and best or golem
    end
  end
  return ui.button({
    key = label,
    label = gm.t(label, { count = #uids }),
    icon = "trash",
    style = "danger",
    command = "golem.dissolve",
    args = { golems = uids },
    disabled = not best,
    tooltip = gm.t("collection.dissolve_about"),
    confirm = best and gm.t("collection.dissolve_sure", { count = #uids, dust = dust, best = pieces.name(best) }),
    done = gm.t("done.dissolved", { count = #uids, dust = dust }),
  })
end

gm.screen("golems", {
  menu = { label = gm.t("collection.title"), icon = "gem", key = "g", color = "#ab7be8", order = 80 },
  args = picker.args(),
}, function(player, args)
  local keeper = player:keeper()
  local held = keeper.cap - keeper.room
  local cards, shown, matching =
    picker.draw(player, { screen = "golems", args = args, empty = gm.t("collection.none") })
  return ui.panel({
    title = gm.t("collection.title"),
    icon = "gem",
    ui.row({
      ui.progress({ label = gm.t("collection.held"), value = held, max = keeper.cap }),
      ui.button({ label = gm.t("breeding.title"), icon = "egg", style = "plain", screen = "golems.breeding" }),
      ui.button({ label = gm.t("base.title"), icon = "pickaxe", style = "plain", screen = "golems.base" }),
    }),
    cards,
    held > 0 and ui.row({
      align = "between",
      ui.badge(gm.t("dust", { amount = pieces.number(player:count("dust")) }), { icon = "sparkles" }),
      -- Pages that are out of sight can go only with one rarity chosen, so nothing better can be among them.
      args.rarity > 0 and #matching > #shown and dissolve("collection.dissolve_pages", matching),
      dissolve("collection.dissolve", shown),
    }),
  })
end)
