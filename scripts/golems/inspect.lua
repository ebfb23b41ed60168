-- One golem in full, with its float, which no list shows.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local inspect = {}

---@type { label: Words, icon: string, screen: string }[]
local added_actions = {}

---For another mod, while it loads: a button that opens its screen with the `golem` of a player's that is free to use.
---@param action { label: Words, icon: string, screen: string }
function inspect.add_action(action)
  added_actions[#added_actions + 1] = action
end

---@param float integer
---@return Text
local function exact(float)
  return gm.t("decimal", { whole = math.floor(float / 10000), fraction = ("%04d"):format(float % 10000), unit = "" })
end

---@param ancestor Ancestor
---@return Widget
local function relative(ancestor)
  return pieces.card(ancestor, { pieces.note(gm.t("inspect.its_float", { float = exact(ancestor.float) })) })
end

---@param parents Ancestor[]
---@return Widget
function inspect.family_tree(parents)
  local sides = { columns = 2 }
  for i, parent in ipairs(parents) do
    local elders = parent.parents
    sides[i] = ui.column({
      ui.grid({ columns = 1, relative(parent) }),
      elders[1] and ui.divider({ label = gm.t("inspect.grandparents") }),
      elders[1] and ui.grid({ columns = 2, relative(elders[1]), relative(elders[2]) }),
    })
  end
  return #sides > 0 and ui.grid(sides) or pieces.note(gm.t("inspect.no_parents"))
end

---@param player Player
---@param golem Golem
---@return Widget
local function actions(player, golem)
  local this, in_wallet = { golem = golem.uid }, golem.place == "wallet"
  local is_free = (in_wallet or golem.place == "mounted") and not golem.inert
  local row = {
    is_free and pieces.is_in_quarry(player) and pieces.carry_button(golem),
    (golem.place == "mounted" or golem.place == "carrying") and pieces.stow_button(golem),
    is_free and ui.button({
      label = gm.t("breeding.start"),
      icon = "egg",
      screen = "golems.breeding",
      args = { a = golem.uid },
    }),
    ui.button({
      label = gm.t(golem.favourite and "inspect.unfavourite" or "favourite"),
      icon = "star",
      style = "plain",
      command = "golem.favourite",
      args = { golem = golem.uid, favourite = not golem.favourite },
      done = gm.t(golem.favourite and "done.unfavourite" or "done.favourite"),
    }),
    ui.button({
      label = gm.t("inspect.dissolve"),
      icon = "trash",
      style = "danger",
      command = "golem.dissolve",
      args = { golems = { golem.uid } },
      screen = "golems",
      disabled = golem.favourite or not in_wallet,
      tooltip = gm.t("collection.dissolve_about"),
      confirm = gm.t("inspect.dissolve_sure", { what = pieces.name(golem), dust = golem.dust }),
      done = gm.t("done.dissolved", { count = 1, dust = golem.dust }),
    }),
  }
  for _, action in ipairs(is_free and added_actions or {}) do
    table.insert(row, 4, ui.button({ label = action.label, icon = action.icon, screen = action.screen, args = this }))
  end
  return ui.row(row)
end

---Its picture, and the facts about it.
---@param golem Golem
---@param yield? number # A player's, to show what it would earn them.
---@return Widget
function inspect.portrait(golem, yield)
  return ui.row({
    ui.figure({ figure = golem.figure }),
    ui.grid({
      columns = 3,
      pieces.fact(gm.t("inspect.float"), exact(golem.float)),
      pieces.fact(gm.t("inspect.finish"), gm.t("finish." .. golem.finish)),
      pieces.fact(gm.t("sort.power"), pieces.number(golem.power)),
      pieces.fact(gm.t("sort.generation"), golem.generation),
      pieces.fact(gm.t("origin." .. golem.origin), gm.date(golem.created_at).iso),
      pieces.fact(gm.t("inspect.place"), gm.t("place." .. golem.place)),
      yield and pieces.fact(gm.t("inspect.earns"), pieces.number(golem.power * yield)),
      golem.mutations[1] and pieces.fact(gm.t("breeding.mutation"), golem.mutations[1]),
    }),
  })
end

gm.screen("golems.inspect", { args = { golem = gm.id() } }, function(player, args)
  local golem = gm.golem(args.golem)
  if not golem then
    return ui.panel({ title = gm.t("inspect.title"), pieces.note(gm.t("inspect.gone")) })
  end
  local is_theirs = golem.owner == player.id
  return ui.panel({
    title = pieces.name(golem),
    icon = "search",
    color = golem.figure.accent,
    inspect.portrait(golem, is_theirs and player:keeper().yield or nil),
    golem.inert and ui.text(gm.t("inspect.inert"), { style = "bad" }),
    pieces.is_resting(golem) and ui.countdown({ label = gm.t("resting"), to = golem.cooldown_until }),
    is_theirs and actions(player, golem),
    ui.divider({ label = gm.t("inspect.parents") }),
    inspect.family_tree(golem:parents()),
  })
end)

return inspect
