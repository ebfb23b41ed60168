-- A player's eggs, for the breeding screen.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

---@param egg Egg
---@param tokens integer # Instant Hatches that they hold.
---@param left integer # That they may still use today.
---@return Widget
local function nest(egg, tokens, left)
  local a, b = egg.parents[1], egg.parents[2]
  return ui.row({
    key = egg.id,
    ui.figure({ figure = { look = "golems.egg", accent = a.figure.accent } }),
    ui.countdown({
      label = gm.t("eggs.of", { a = pieces.name(a), b = pieces.name(b) }),
      from = egg.started_at,
      to = egg.ready_at,
    }),
    tokens > 0 and ui.button({
      label = gm.t("eggs.hatch_now"),
      icon = "zap",
      command = "breed.hatch_now",
      args = { egg = egg.id },
      disabled = left == 0,
      tooltip = gm.t("eggs.tokens", { count = tokens, left = left }),
    }),
  })
end

---@param player Player
---@param eggs Egg[]
---@param keeper Keeper
---@return Widget
return function(player, eggs, keeper)
  local nests, tokens = { empty = gm.t("eggs.none") }, player:count("instant_hatch")
  for i, egg in ipairs(eggs) do
    nests[i] = nest(egg, tokens, keeper.hatches_left)
  end
  return ui.column({
    ui.divider({ label = gm.t("eggs.title", { count = #eggs, most = keeper.slots }) }),
    ui.list(nests),
  })
end
