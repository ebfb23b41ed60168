-- What a colony needs of its members just now, for the top of the welcome-back report.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")
local winter = require("winter")

local HAS_VISITOR_SCREENS = gm.import("visitors") ~= nil

---@class Outlook
---@field colony Colony
---@field status ColonyStatus
---@field production Production
---@field add fun(key: string, values: table, trouble?: boolean, screen?: string, args?: table)

---@param outlook Outlook
local function food(outlook)
  local status, hungry = outlook.status, 0
  for _, colonist in ipairs(outlook.colony:colonists()) do
    hungry = hungry + (colonist.hungry and 1 or 0)
  end
  local missing = winter.shortage(outlook.colony, status)
  local values = { count = hungry, missing = missing, left = parts.span(status.season_ends_at - status.time) }
  if hungry > 0 then
    outlook.add(
      status.winter and "hungry_in_winter" or "hungry",
      values,
      true,
      status.winter and "colony.winter" or "colony"
    )
  elseif missing then
    outlook.add(status.winter and "food_runs_out" or "winter_is_near", values, status.winter, "colony.winter")
  end
end

---@param outlook Outlook
local function defence(outlook)
  local status, damaged, is_guarded = outlook.status, {}, false
  for _, building in ipairs(outlook.colony:buildings()) do
    damaged[#damaged + 1] = building.damaged and building or nil
    is_guarded = is_guarded or building.guard_post
  end
  if status.under_attack then
    outlook.add("under_attack", {}, true)
  end
  if damaged[1] then
    outlook.add("damaged", { count = #damaged }, true, "colony.building", { x = damaged[1].x, y = damaged[1].y })
  end
  if status.broken_wall then
    outlook.add("breached", { count = status.broken_walls }, true, "colony.defence")
  end
  if not is_guarded and not status.under_attack and status.population > 0 then
    outlook.add("unguarded", { count = status.goblins, left = parts.span(math.max(status.raid_at - status.time, 60)) })
  end
end

---@param outlook Outlook
local function visitors(outlook)
  local ready, asking = {}, {}
  for _, visitor in ipairs(outlook.colony:visitors()) do
    table.insert(visitor.ready and ready or asking, visitor.name)
  end
  if ready[1] then
    outlook.add("need_beds", { count = #ready, names = table.concat(ready, ", ") })
  end
  if asking[1] then
    local values = { count = #asking, names = table.concat(asking, ", ") }
    outlook.add("waiting", values, false, HAS_VISITOR_SCREENS and "visitors" or nil)
  end
end

---@param outlook Outlook
local function work(outlook)
  local production = outlook.production
  if production.bottleneck and production.bottleneck ~= "winter" and production.bottleneck ~= "summer" then
    local values = { count = production.stuck, why = parts.reason(production.bottleneck, production.needs) }
    outlook.add(production.bottleneck == "mill_full" and "mill_full" or "held_up", values, false, "colony")
  end
end

---@param outlook Outlook
local function trade(outlook)
  local market = outlook.colony:market()
  if market.here then
    local values = { name = market.name, left = parts.span(math.max(market.leaves_at - outlook.status.time, 60)) }
    outlook.add("caravan", values, false, "colony.market")
  end
end

---Adds to `todo`. A colony's screens show the one that the player is in, so any other gets a button to go there.
---@param todo WelcomeTask[]
---@param colony Colony
---@param is_here boolean
return function(todo, colony, is_here)
  ---@type Outlook
  local outlook = {
    colony = colony,
    status = colony:status(),
    production = colony:production(),
    add = function(key, values, trouble, screen, args)
      local text = gm.t("tasks." .. key, values)
      local button = screen and ui.button({ label = gm.t("tasks.show"), style = "plain", screen = screen, args = args })
      if not is_here then
        text = gm.t("tasks.elsewhere", { colony = colony.name, task = text })
        button = ui.button({
          label = gm.t("tasks.go"),
          style = "plain",
          command = "colony.enter",
          args = { colony = colony.id },
        })
      end
      todo[#todo + 1] = { text = text, trouble = trouble, button = button }
    end,
  }
  for _, check in ipairs({ food, defence, visitors, trade, work }) do
    check(outlook)
  end
end
