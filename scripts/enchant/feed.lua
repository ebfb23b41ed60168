-- What the log's feed on Discord says. Logins and addresses stay out of it.
local gm = require("gristmill")

gm.on("enchant.attempted", function(event)
  gm.enchant.post(gm.t("feed.attempt", {
    attempt = event.attempt,
    player = event.player,
    what = gm.item_name(event.gear),
    uid = event.item:sub(1, 8),
    scroll = event.scroll,
    before = event.before,
    after = event.outcome == "destroyed" and gm.t("feed.crystals", { count = event.crystals }) or "+" .. event.level,
    outcome = event.outcome,
    chance = event.chance,
    roll = event.roll,
  }))
end)

gm.on("enchant.restored", function(event)
  gm.enchant.post(gm.t("feed.undone", { attempt = event.attempt, admin = event.admin or gm.t("feed.console") }))
end)

gm.on("enchant.edited", function(event)
  gm.enchant.post(gm.t("feed.edited", {
    admin = event.admin or gm.t("feed.console"),
    scroll = event.scroll,
    file = event.file,
    changes = table.concat(event.changes, "; "),
  }))
end)
