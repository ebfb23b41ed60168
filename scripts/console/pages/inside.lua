-- One mod from the inside: its stores, its timers, and where its time goes.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local SCREEN = "admin.mod"
local PARTS = { "stores", "timers", "profile" }

---@class ModArgs
---@field mod string
---@field part string
---@field store? string
---@field player? string
---@field after? string

---@type table<string, fun(args: ModArgs): Widget>
local draw = {}

---@param args ModArgs
---@param store string
---@return Widget
local function rows_of(args, store)
  local asked = { mod = args.mod, store = store, player = args.player, after = args.after, brief = true }
  local found, page = pcall(gm.query, "mod.rows", asked)
  if not found then
    return ui.text(page.message or tostring(page), { style = "bad" })
  end
  return ui.list({
    next = page.next and { mod = args.mod, store = store, player = args.player, after = page.next },
    previous = args.after and { mod = args.mod, store = store, player = args.player },
    pieces.table("mod", { "player", "key", "value" }, page.rows, function(row)
      return { row.player and row.player.name or "", row.key, row.value }
    end),
  })
end

function draw.stores(args)
  local options = {}
  for i, name in ipairs(gm.query("mod.stores", { mod = args.mod }).stores) do
    options[i] = { value = name, label = name }
  end
  if not options[1] then
    return ui.text(gm.t("nothing"), { style = "muted" })
  end
  local store = args.store or options[1].value
  return ui.column({
    ui.form({
      screen = SCREEN,
      args = { mod = args.mod },
      ui.row({
        ui.select({ name = "store", label = gm.t("mod.store"), options = options, value = store }),
        ui.input({ name = "player", label = gm.t("mod.player"), value = args.player, max_length = 100 }),
      }),
    }),
    rows_of(args, store),
  })
end

function draw.timers(args)
  pieces.keep_fresh()
  local timers = gm.query("mod.timers", { mod = args.mod, brief = true }).timers
  return pieces.table("mod", { "handler", "key", "due", "value" }, timers, function(timer)
    local due = timer.parked and gm.t("mod.parked") or ui.countdown({ to = timer.due_ms / 1000 })
    local failing = timer.failures > 0 and gm.t("mod.failing", { handler = timer.handler, count = timer.failures })
    return { failing and ui.text(failing, { style = "bad" }) or timer.handler, timer.key, due, timer.data }
  end)
end

function draw.profile(args)
  pieces.keep_fresh()
  local running, profile = pcall(gm.query, "mod.profile", { mod = args.mod })
  if not running then
    return ui.text(gm.t("mod.not_running"), { style = "muted" })
  end
  return ui.column({
    ui.row({
      align = "between",
      ui.text(gm.t("mod.sampled"), { style = "muted" }),
      ui.button({
        label = gm.t("mod.reset"),
        style = "plain",
        command = "mod.reset_profile",
        args = { mod = args.mod },
      }),
    }),
    pieces.table("mod", { "handler", "where", "calls", "ms" }, profile.handlers, function(handler)
      return { handler.name or "", handler.where, pieces.amount(handler.calls), pieces.amount(handler.ms) }
    end),
    pieces.table("mod", { "where", "line", "ms" }, profile.lines, function(line)
      return { line.where, line.source, pieces.amount(line.ms) }
    end),
  })
end

local OPTIONAL = { optional = true }
local ARGS = {
  mod = gm.id(),
  part = gm.choice(PARTS, { default = "stores" }),
  store = gm.id(OPTIONAL),
  player = gm.text(100, OPTIONAL),
  after = gm.text(1000, OPTIONAL),
}

gm.screen(SCREEN, { role = "admin", args = ARGS }, function(_, args)
  local buttons = {}
  for i, part in ipairs(PARTS) do
    buttons[i] = ui.button({
      label = gm.t("mod." .. part),
      style = part == args.part and "primary" or "plain",
      screen = SCREEN,
      args = { mod = args.mod, part = part },
    })
  end
  return ui.panel({ title = args.mod, icon = "wrench", ui.row(buttons), draw[args.part](args) })
end)
