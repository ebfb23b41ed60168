-- Each chain of production, from its raw goods to its product, and the step that holds it back.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")
local chains = {}

---@param step ChainStep
---@return Text
local function advice(step)
  return gm.t("chains.limit." .. step.limit, {
    building = gm.building_name(step.kind),
    what = gm.item_name(step.needs or step.resource),
    level = step.level,
    percent = step.walking,
  })
end

---@param step ChainStep
---@param bottleneck ChainStep?
---@return Widget
local function step_card(step, bottleneck)
  local is_bottleneck = bottleneck and bottleneck.kind == step.kind and bottleneck.resource == step.resource
  local rate = { count = step.made, what = gm.item_name(step.resource) }
  return ui.item({
    key = step.kind .. " " .. step.resource,
    figure = { look = "building." .. step.kind },
    label = gm.building_name(step.kind),
    count = step.buildings > 1 and step.buildings or nil,
    caption = step.buildings > 0 and gm.t("chains.rate", rate) or gm.t("chains.none"),
    color = is_bottleneck and parts.BAD or nil,
    tooltip = step.limit and advice(step),
    step.buildings > 0 and ui.badge(gm.t("chains.seats", step), { icon = "users" }),
    is_bottleneck and ui.icon("warning", { color = parts.BAD }),
  })
end

---@param chain Chain
---@return Widget
local function chain_view(chain)
  local cards = { columns = 5 }
  for i, step in ipairs(chain.steps) do
    cards[i] = step_card(step, chain.bottleneck)
  end
  return ui.column({
    key = chain.product,
    ui.divider({ label = gm.item_name(chain.product) }),
    ui.grid(cards),
    chain.bottleneck and ui.row({
      ui.badge(gm.t("chains.bottleneck"), { icon = "warning", color = parts.BAD }),
      ui.text(advice(chain.bottleneck)),
    }),
  })
end

---Those that the colony has begun or could begin, the longest first, and what the rest wait for.
---@param colony Colony
---@return Widget
function chains.view(colony)
  local level, open, views, locked = colony:status().level, {}, {}, {}
  for _, chain in ipairs(colony:chains()) do
    local has_begun = false
    for _, step in ipairs(chain.steps) do
      has_begun = has_begun or step.level > 1 and step.level <= level
    end
    if has_begun or chain.level <= level then
      open[#open + 1] = chain
    else
      local values = { what = gm.item_name(chain.product), level = chain.level }
      locked[#locked + 1] = ui.badge(gm.t("chains.locked", values), { icon = "lock" })
    end
  end
  table.sort(open, function(a, b)
    return #a.steps > #b.steps or #a.steps == #b.steps and a.product < b.product
  end)
  for i, chain in ipairs(open) do
    views[i] = chain_view(chain)
  end
  views[#views + 1] = locked[1] and ui.row(locked)
  return ui.column(views)
end

return chains
