local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local MOST_COPIES = 6
local LEVEL_MS, LATE_MS = 5000, 60000

---@param state table # The result of `backup.list`.
---@return Text?
local function alert(state)
  local lag_ms = math.max(state.lag_ms, state.bucket and state.bucket.lag_ms or 0)
  return state.trouble and gm.t("backups.trouble", { why = state.trouble })
    or state.warning and gm.t("backups.warning", { why = state.warning })
    or lag_ms > LATE_MS and gm.t("backups.late", { span = pieces.span(lag_ms) })
    or state.bucket and state.bucket.key_unconfirmed and gm.t("backups.key_unconfirmed")
    or nil
end

---@param key string
---@param lag_ms integer
---@return Widget
local function lag_badge(key, lag_ms)
  local late = lag_ms > LEVEL_MS
  local state = late and gm.t("backups.behind", { span = pieces.span(lag_ms) }) or gm.t("backups.level")
  return ui.badge(gm.t(key, { state = state }), { color = late and pieces.RED or nil })
end

---@param key string
---@param ms? integer
---@return Widget|false
local function span_line(key, ms)
  return ms and ui.text(gm.t(key, { span = pieces.span(ms) }), { style = "muted" }) or false
end

---@return Widget
local function draw()
  pieces.keep_fresh()
  local state = gm.query("backup.list")
  local bucket = state.bucket
  local newest = { table.unpack(state.backups, 1, math.min(#state.backups, MOST_COPIES)) }
  return ui.column({
    state.continuous
        and ui.row({ lag_badge("backups.folder", state.lag_ms), bucket and lag_badge("backups.bucket", bucket.lag_ms) })
      or ui.text(gm.t("backups.off"), { style = "bad" }),
    not state.off_disk and not bucket and ui.text(gm.t("backups.same_disk"), { style = "bad" }),
    span_line("backups.from", state.continuous and state.kept_ms or nil),
    span_line("backups.proven", state.proven_ms_ago) or ui.text(gm.t("backups.unproven"), { style = "muted" }),
    span_line("backups.bucket_proven", bucket and bucket.proven_ms_ago),
    bucket and bucket.key_unconfirmed and ui.form({
      key = "key",
      command = "backup.confirm_key",
      submit = gm.t("backups.confirm"),
      done = gm.t("backups.confirmed"),
      ui.input({ name = "key", label = gm.t("backups.key"), max_length = 200, required = true }),
    }),
    ui.divider({ label = gm.t("backups.copies") }),
    pieces.table("backups", { "made", "size", "whose" }, newest, function(copy)
      return {
        pieces.moment(copy.made_ms),
        pieces.size(copy.bytes),
        ui.text(gm.t(copy.own and "backups.own" or "backups.foreign"), { tooltip = copy.file }),
      }
    end),
    ui.button({
      label = gm.t("backups.back_up"),
      style = "plain",
      command = "backup.now",
      done = gm.t("backups.backed_up"),
    }),
  })
end

return {
  draw = draw,
  alert = function()
    return alert(gm.query("backup.list"))
  end,
}
