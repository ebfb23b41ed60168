-- Making gear from the colony's stock.
local gm = require("gristmill")
local ui = gm.ui
local looks = require("looks")
local parts = require("parts")

---@param colony Colony?
---@return Text? # Why nothing can be made.
local function hindrance(colony)
  local damaged = false
  for _, building in ipairs(colony and colony:buildings() or {}) do
    if building.kind == "smithy" and not building.damaged then
      return nil
    end
    damaged = damaged or building.kind == "smithy"
  end
  return gm.t(damaged and "smithy.damaged" or "smithy.none")
end

---@param cost table<string, integer>
---@param shown table<string, integer>
---@return boolean
local function was_shown(cost, shown)
  for resource, amount in pairs(cost) do
    if shown[resource] ~= amount then
      return false
    end
  end
  return true
end

local SHOWN_COST = gm.map(gm.integer(1), 8, { optional = true, doc = "As the player saw it." })

gm.command("gear.craft", { item = gm.id(), cost = SHOWN_COST }, function(player, args)
  local colony, design = player:colony(), looks.design(args.item)
  local why_not = hindrance(colony)
  if why_not or not colony then
    return gm.refuse("no_smithy", why_not)
  elseif not (design and design.cost) then
    return gm.refuse("no_recipe", gm.t("smithy.no_recipe"))
  elseif args.cost and not was_shown(design.cost, args.cost) then
    return gm.refuse("price_changed", gm.t("smithy.cost_changed"))
  elseif colony:status().level < design.level then
    return gm.refuse("level_too_low", gm.t("smithy.needs_level", { level = design.level }))
  elseif player:gear_room() == 0 then
    return gm.refuse("gear_full", gm.t("smithy.full"))
  end
  for resource, amount in pairs(design.cost) do
    colony:spend(resource, amount)
  end
  local uid = player:give_gear(design.id)
  player:toast(gm.t("smithy.made", { what = gm.item_name(design.id) }), "good")
  gm.emit("gear.crafted", { player = player, colony = colony, item = uid, gear = design.id })
  return { item = uid }
end)

---@param design Design
---@param level integer # The colony's.
---@param stock table<string, integer>
---@return Widget
local function recipe(design, level, stock)
  local resources, price, short = {}, {}, false
  for resource in pairs(design.cost) do
    resources[#resources + 1] = resource
  end
  table.sort(resources)
  for i, resource in ipairs(resources) do
    local amount = design.cost[resource]
    local lacking = (stock[resource] or 0) < amount
    price[i] = ui.badge(gm.t("amount", { count = amount, what = gm.item_name(resource) }), {
      color = lacking and "#d9534f" or nil,
      tooltip = gm.t("smithy.in_stock", { count = stock[resource] or 0 }),
    })
    short = short or lacking
  end
  local locked, is_weapon = level < design.level, design.kind == "weapon" or design.kind == "magic"
  local power = parts.power({ attack = is_weapon and design.power or 0, defence = design.power })
  return ui.item({
    key = design.id,
    item = design.id,
    figure = looks.figure(design.id, 0),
    caption = gm.t("gear.caption", { first = gm.t("kind." .. design.kind), second = power }),
    ui.row(price),
    ui.button({
      label = locked and gm.t("smithy.locked", { level = design.level }) or gm.t("smithy.make"),
      icon = locked and "lock" or "hammer",
      command = "gear.craft",
      args = { item = design.id, cost = design.cost },
      disabled = locked or short,
    }),
  })
end

gm.screen("smithy", { menu = false }, function(player)
  local colony = player:colony()
  local why_not = hindrance(colony)
  local panel = { title = gm.building_name("smithy"), icon = "hammer" }
  if why_not or not colony then
    panel[1] = parts.note(why_not or "")
    return ui.panel(panel)
  end
  local level, stock, grades, by_grade = colony:status().level, colony:stock(), {}, {}
  for _, design in ipairs(gm.gear_designs()) do
    if design.cost then
      if not by_grade[design.grade] then
        grades[#grades + 1], by_grade[design.grade] = design.grade, { columns = 2 }
      end
      table.insert(by_grade[design.grade], recipe(design, level, stock))
    end
  end
  local tabs = {}
  for i, grade in ipairs(grades) do
    tabs[i] = ui.tab({ key = grade, label = parts.grade(grade), ui.grid(by_grade[grade]) })
  end
  panel[1], panel[2] = parts.note(gm.t("smithy.about")), ui.tabs(tabs)
  return ui.panel(panel)
end)
