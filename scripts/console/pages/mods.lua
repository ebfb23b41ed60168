local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local MOST_FAULTS = 30

---@return Widget
return function()
  pieces.keep_fresh()
  local status = gm.query("server.status")
  local troubles = { page_size = 5, empty = gm.t("mods.sound") }
  for _, problem in ipairs(status.problems) do
    troubles[#troubles + 1] = ui.text(problem, { style = "bad" })
  end
  for i = 1, math.min(#status.faults, MOST_FAULTS) do
    troubles[#troubles + 1] = ui.text(gm.t("mods.fault", status.faults[i]), { style = "bad" })
  end
  return ui.column({
    ui.row({
      align = "between",
      ui.text(gm.t("mods.version", { version = status.version }), { style = "muted" }),
      ui.button({ label = gm.t("mods.reload"), style = "plain", command = "reload", confirm = gm.t("mods.sure") }),
    }),
    ui.list(troubles),
    pieces.table("mods", { "name", "errors", "time", "memory", "stored" }, status.mods, function(mod)
      local errors = ui.text(mod.errors, { style = mod.errors > 0 and "bad" or nil })
      local seconds = ("%.2f s"):format(mod.processor_ms / 1000)
      return { mod.name, errors, seconds, pieces.size(mod.memory_bytes), pieces.size(mod.stored_bytes) }
    end),
  })
end
