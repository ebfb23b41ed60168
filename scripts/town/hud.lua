local gm = require("gristmill")
local ui = gm.ui
local alarm = require("alarm")
local parts = require("parts")
local winter = require("winter")

---The one thing that most wants seeing to, since the HUD has room for no more.
---@param colony Colony
---@param status ColonyHeadlines
---@return Widget?
local function call_to_action(colony, status)
  local missing = winter.shortage(colony, status)
  if status.under_attack then
    return nil
  elseif status.caravan_here then
    return ui.button({ label = gm.t("market.here"), icon = "shop", screen = "colony.market" })
  elseif missing then
    local label = gm.t("winter.alert", { count = missing })
    return ui.button({ label = label, icon = "snowflake", style = "danger", screen = "colony.winter" })
  elseif status.broken_walls > 0 then
    return ui.button({ label = gm.t("defence.alert"), icon = "wrench", style = "plain", screen = "colony.defence" })
  end
end

gm.screen("colony.status", { hud = "top_right" }, function(player)
  local colony = player:colony()
  if not colony then
    return player:room() and alarm.countdown(player)
  end
  local status = colony:headlines()
  return ui.column({
    ui.progress({
      label = gm.t("level", { level = status.level }),
      value = status.next_xp and status.xp - status.level_xp or 1,
      max = status.next_xp and status.next_xp - status.level_xp or 1,
      tooltip = status.next_xp and gm.t("xp", { xp = status.xp, next_xp = status.next_xp }),
    }),
    parts.season_countdown(status),
    parts.raid_countdown(status),
    call_to_action(colony, status),
  })
end)
