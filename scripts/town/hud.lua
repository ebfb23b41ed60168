local gm = require("gristmill")
local ui = gm.ui
local alarm = require("alarm")

gm.screen("colony.status", { hud = "top_right" }, function(player)
  local colony = player:colony()
  if not colony then
    return player:room() and alarm.countdown(player)
  end
  local status = colony:status()
  return ui.column({
    ui.progress({
      label = gm.t("level", status),
      value = status.next_xp and status.xp - status.level_xp or 1,
      max = status.next_xp and status.next_xp - status.level_xp or 1,
      tooltip = status.next_xp and gm.t("xp", status),
    }),
    ui.countdown({
      label = gm.t(status.winter and "season.spring_in" or "season.winter_in"),
      to = status.season_ends_at,
    }),
    status.under_attack and ui.text(gm.t("raid.now"), { style = "bad" })
      or ui.countdown({ label = gm.t("raid.in", { count = status.goblins }), to = status.raid_at }),
  })
end)
