local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local PAGE = 15

---Shows players' names in place of their ids.
---@param json string
---@return string
local function with_names(json)
  return (
    json:gsub('"player":"(%x+)"', function(id)
      local player = gm.player(id)
      return player and ('"player":"%s"'):format(player.name)
    end)
  )
end

---@param _ Player
---@param args table
---@return Widget
return function(_, args)
  pieces.keep_fresh()
  local actions = gm.query("admin.log", { before = args.before, limit = PAGE }).actions
  local last = actions[#actions]
  return ui.list({
    next = last and last.number > 1 and { page = "log", before = last.number } or nil,
    previous = args.before and { page = "log", before = actions[1] and actions[1].number + PAGE + 1 } or nil,
    pieces.table("log", { "when", "who", "what", "details" }, actions, function(action)
      local details = ui.text(with_names(action.args), { style = "muted" })
      return { pieces.ago(action.at_ms), action.name or gm.t("log.command_line"), action.op, details }
    end),
  })
end
