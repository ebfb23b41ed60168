local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
require("pages.inside")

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

---@param words Words
---@return Widget
local function bad(words)
  return ui.text(words, { style = "bad" })
end

---@param fault table # One of the `faults` of `server.status`.
---@return Widget
local function fault_of(fault)
  return ui.column({
    bad(gm.t("mods.fault", { what = fault.what, count = fault.count, message = fault.message })),
    fault.traceback[2] and ui.text(table.concat(fault.traceback, "\n"), { style = "muted" }),
  })
end

---@return Widget
local function draw()
  pieces.keep_fresh()
  local status = gm.query("server.status")
  local troubles = { page_size = 5, empty = gm.t("mods.sound") }
  local function add(lines, widget_of)
    for i = 1, math.min(#lines, MOST_LINES) do
      troubles[#troubles + 1] = widget_of(lines[i])
    end
  end
  add(status.problems, bad)
  add(slow_mods(status), bad)
  add(status.faults, fault_of)
  add(status.warnings or {}, ui.text)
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
      local name = ui.button({ label = mod.name, style = "plain", screen = "admin.mod", args = { mod = mod.name } })
      return { name, errors, seconds, pieces.size(mod.memory_bytes), pieces.size(mod.stored_bytes) }
    end),
    ui.form({
      submit = gm.t("mod.look"),
      style = "plain",
      screen = "admin.mod",
      ui.input({ name = "mod", label = gm.t("mod.removed") }),
    }),
  })
end

return {
  draw = draw,
  alert = function()
    local status = gm.query("server.status")
    return status.problems[1] and gm.t("mods.not_in_force") or slow_mods(status)[1]
  end,
}
