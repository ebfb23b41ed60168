-- The admins' log, in words.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local PAGE_SIZE = 12

-- What the filter offers, each with the starts of its commands' names.
local KINDS = {
  { id = "all", ops = {} },
  { id = "moderation", ops = { "player.kick", "player.mute", "player.unmute", "player.ban", "player.unban" } },
  { id = "things", ops = { "grant", "take", "golem.", "colony.", "market.", "shop.", "vip." } },
  { id = "accounts", ops = { "role.", "invite.", "player.create", "player.password", "player.delete" } },
  { id = "enchanting", ops = { "enchant.edit", "enchant.restore", "enchant.set_webhook" } },
  { id = "server", ops = { "announce", "backup.", "clock.", "reload", "timers." } },
}

-- The commands that have a sentence in the locale, with the arguments that it takes.
local SENTENCES = {
  ["announce"] = { "text" },
  ["backup.now"] = {},
  ["clock.trust"] = {},
  ["colony.set_founder"] = { "player" },
  ["enchant.edit"] = { "scroll" },
  ["enchant.restore"] = { "attempt" },
  ["grant"] = { "player", "what" },
  ["invite.create"] = {},
  ["invite.revoke"] = {},
  ["player.ban"] = { "player" },
  ["player.create"] = { "name" },
  ["player.delete"] = {},
  ["player.kick"] = { "player" },
  ["player.mute"] = { "player" },
  ["player.password"] = { "player" },
  ["player.unban"] = { "player" },
  ["player.unmute"] = { "player" },
  ["reload"] = {},
  ["role.grant"] = { "player", "role" },
  ["role.take"] = { "player", "role" },
  ["take"] = { "player", "what" },
  ["vip.grant"] = { "player", "tier" },
  ["vip.revoke"] = { "player" },
}

---@param action table
---@return Text sentence
---@return table<string, any> rest # The arguments that it leaves out.
local function sentence(action)
  local rest, slots = action.values, {}
  if action.op == "grant" or action.op == "take" then
    rest.what = pieces.things_in(rest)[1]
    if rest.item then
      rest.item, rest.count, rest.level, rest.piece = nil, nil, nil, nil
    else
      rest.cash, rest.count = nil, nil
    end
  end
  if not SENTENCES[action.op] then
    return gm.t("log.ran", { op = action.op }), rest
  end
  for _, name in ipairs(SENTENCES[action.op]) do
    slots[name], rest[name] = rest[name] or "?", nil
  end
  slots.scroll = slots.scroll and gm.item_name(slots.scroll --[[@as string]])
  return gm.t("did." .. action.op, slots), rest
end

---@param action table
---@return Widget
local function in_words(action)
  local said, rest = sentence(action)
  local names, lines = {}, { ui.text(said) }
  for name, value in pairs(rest) do
    names[#names + 1] = value ~= "{}" and value ~= "[]" and value ~= "" and name or nil
  end
  table.sort(names)
  for i, name in ipairs(names) do
    local key = (name == "duration" or name == "reason") and name or "value"
    lines[i + 1] = ui.text(gm.t("log." .. key, { name = name, value = rest[name] }), { style = "muted" })
  end
  return ui.row(lines)
end

---@param args ConsoleArgs
---@return Widget
local function filter_form(args)
  local options = {}
  for i, kind in ipairs(KINDS) do
    options[i] = { value = kind.id, label = gm.t("log.kinds." .. kind.id) }
  end
  return ui.form({
    screen = "admin",
    args = { page = "log", player = args.player },
    ui.row({
      ui.input({ name = "search", label = gm.t("log.search"), value = args.search, max_length = 100 }),
      ui.select({ name = "filter", label = gm.t("log.kind"), options = options, value = args.filter }),
    }),
  })
end

---@param _ Player
---@param args ConsoleArgs
---@return Widget
return function(_, args)
  pieces.keep_fresh()
  local query = { before = args.before, limit = PAGE_SIZE, player = args.player, search = args.search }
  for _, kind in ipairs(KINDS) do
    query.ops = kind.id == args.filter and kind.ops or query.ops
  end
  local found, player = gm.query("admin.log", query), args.player and gm.player(args.player)
  local function from(before)
    return { page = "log", player = args.player, search = args.search, filter = args.filter, before = before }
  end
  return ui.column({
    filter_form(args),
    (player or args.before) and ui.row({
      player and ui.text(gm.t("log.only", { player = player }), { style = "strong" }),
      player and pieces.link(gm.t("log.everyone"), { page = "log" }),
      args.before and pieces.link(gm.t("log.newest"), from(nil)),
    }),
    ui.list({
      empty = gm.t(found.next and "log.none_yet" or "log.none"),
      next = found.next and from(found.next),
      #found.actions > 0 and pieces.table("log", { "when", "who", "what" }, found.actions, function(action)
        return { pieces.moment(action.at_ms), action.name or gm.t("log.command_line"), in_words(action) }
      end),
    }),
  })
end
