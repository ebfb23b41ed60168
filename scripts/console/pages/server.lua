local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local MOST_BACKUPS = 6

---@return Widget
return function()
  pieces.keep_fresh()
  local status, shelf = gm.query("server.status"), gm.query("backup.list")
  local newest = { table.unpack(shelf.backups, 1, math.min(#shelf.backups, MOST_BACKUPS)) }
  return ui.column({
    ui.row({
      ui.badge(gm.t("running.players", { count = status.players }), { icon = "users" }),
      ui.badge(gm.t("running.memory", { size = pieces.size(status.memory_bytes) }), { icon = "zap" }),
      ui.badge(gm.t("running.store", { size = pieces.size(status.store_bytes) }), { icon = "box" }),
    }),
    ui.form({
      command = "announce",
      submit = gm.t("running.announce"),
      reset = true,
      ui.input({ name = "text", label = gm.t("running.message"), max_length = 300 }),
    }),
    ui.divider({ label = gm.t("running.backups") }),
    shelf.trouble and ui.text(gm.t("running.trouble", { why = shelf.trouble }), { style = "bad" }),
    pieces.table("running", { "file", "size" }, newest, function(backup)
      return { backup.file, pieces.size(backup.bytes) }
    end),
    ui.button({ label = gm.t("running.back_up"), style = "plain", command = "backup.now" }),
  })
end
