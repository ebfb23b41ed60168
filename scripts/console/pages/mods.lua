local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local MOST_LINES = 30

---@param status table # The result of `server.status`.
---@return Text[]
local function slow_mods(status)
  local lines = {}
  for _, mod in ipairs(status.mods) do
    if (mod.throttled or 0) > 0 then
      lines[#lines + 1] = gm.t("mods.slow", { name = mod.name, count = mod.throttled, where = mod.slowest or "?" })
    end
  end
  return lines
end

---@return Widget
local function draw()
  pieces.keep_fresh()
  local status = gm.query("server.status")
  local troubles = { page_size = 5, empty = gm.t("mods.sound") }
  local function add(lines, style, in_words)
    for i = 1, math.min(#lines, MOST_LINES) do
      troubles[#troubles + 1] = ui.text(in_words and gm.t(in_words, lines[i]) or lines[i], { style = style })
    end
  end
  add(status.problems, "bad")
  add(slow_mods(status), "bad")
  add(status.faults, "bad", "mods.fault")
  add(status.warnings or {}, nil)
  return ui.column({
    ui.row({
      align = "between",
      ui.text(gm.t("mods.version", { version = status.version }), { style = "muted" }),
      ui.button({
        label = gm.t("mods.reload"),
        style = "plain",
        command = "reload",
        confirm = gm.t("mods.sure"),
        done = gm.t("mods.reloaded"),
      }),
    }),
    ui.list(troubles),
    pieces.table("mods", { "name", "errors", "time", "memory", "stored" }, status.mods, function(mod)
      local errors = ui.text(mod.errors, { style = mod.errors > 0 and "bad" or nil })
      local seconds = ("%.2f s"):format(mod.processor_ms / 1000)
      return { mod.name, errors, seconds, pieces.size(mod.memory_bytes), pieces.size(mod.stored_bytes) }
    end),
  })
end

return {
  draw = draw,
  alert = function()
    local status = gm.query("server.status")
    return status.problems[1] and gm.t("mods.not_in_force") or slow_mods(status)[1]
  end,
}
