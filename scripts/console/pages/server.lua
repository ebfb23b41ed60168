local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

---@param clock table # Of `server.status`.
---@return Text?
local function clock_doubt(clock)
  return clock.step_ms ~= 0
      and gm.t(clock.step_ms > 0 and "clock.ahead" or "clock.behind", { span = pieces.span(math.abs(clock.step_ms)) })
    or nil
end

---@param clock table
---@return Widget?
local function clock_news(clock)
  local doubt, last = clock_doubt(clock), clock.last
  local lines = {
    doubt and ui.text(doubt, { style = "bad" }) or false,
    doubt and ui.row({
      align = "between",
      clock.adopts_in_ms and ui.text(gm.t("clock.adopts", { span = pieces.span(clock.adopts_in_ms) })),
      ui.button({
        label = gm.t("clock.trust"),
        style = "danger",
        command = "clock.trust",
        confirm = gm.t("clock.sure"),
        done = gm.t("clock.trusted"),
      }),
    }) or false,
    last
        and ui.text(
          gm.t(last.adopted and "clock.adopted" or "clock.ignored", { span = pieces.span(math.abs(last.step_ms)) }),
          { style = "muted" }
        )
      or false,
    clock.ahead_of_utc_ms > 0
      and ui.text(gm.t("clock.past_utc", { span = pieces.span(clock.ahead_of_utc_ms) }), { style = "muted" }),
  }
  return (doubt or last or clock.ahead_of_utc_ms > 0) and ui.column(lines) or nil
end

---@return Widget
local function draw()
  pieces.keep_fresh()
  local status = gm.query("server.status")
  return ui.column({
    ui.row({
      ui.badge(gm.t("running.players", { count = status.players }), { icon = "users" }),
      ui.badge(gm.t("running.memory", { size = pieces.size(status.memory_bytes) }), { icon = "zap" }),
      ui.badge(gm.t("running.store", { size = pieces.size(status.store_bytes) }), { icon = "box" }),
    }),
    clock_news(status.clock),
    ui.form({
      key = "announce",
      command = "announce",
      submit = gm.t("running.announce"),
      reset = true,
      ui.input({ name = "text", label = gm.t("running.message"), max_length = 300 }),
    }),
  })
end

return {
  draw = draw,
  alert = function()
    return clock_doubt(gm.query("server.status").clock)
  end,
}
