local Player = require("gristmill.testing.player")
local json = require("dkjson")
local link = require("gristmill.testing.link")

---@class testing.Refusal
---@field code string
---@field message string
---@field details? table

---@class testing.Request
---@field id string
---@field method string
---@field url string
---@field headers table<string, string>
---@field body? string
---@field json? any # The body, if it is JSON.

---@class testing.Work
---@field where string # "file:line" of the function.
---@field instructions integer
---@field host_calls integer # To `gm` and its objects.
---@field values integer # Parts of what those calls were given and gave.
---@field estimated_ms number # From those three, for a slow server. Compare it with `scripts.call_budget`.

---A running server. After each call, all that was due has happened: listeners, timers and screen updates.
---@class testing.World
---@field faults { what: string, message: string, traceback: string[] }[] # With `allow_faults`.
---@field private options testing.Options
---@field private players table<string, testing.Player>
---@field private replies table<integer, table>
---@field private last_id integer
---@field private now_ms integer
local World = {}
World.__index = World

---@type testing.World?
local current

---A file's new text, `false` to delete it, or a function from its text to the new.
---@alias testing.Edit string|false|fun(text: string): string

---@param message string
---@param traceback? string[]
---@return string
local function with_callers(message, traceback)
  return traceback and traceback[2] and message .. "\n  " .. table.concat(traceback, "\n  ") or message
end

---@param world testing.World
---@param files table<string, testing.Edit>
local function edit(world, files)
  local list = {}
  for path, text in pairs(files) do
    if type(text) == "function" then
      local before = world:ask("read", { path = path })
      text = text(before)
      if text == before then
        link.fail("the function for " .. path .. " has changed nothing")
      end
    end
    list[#list + 1] = { path = path, text = text or nil }
  end
  world:ask("edit", { files = list[1] and list })
end

---@param options testing.Options
---@return testing.World
function World.new(options)
  current = setmetatable({ options = options, faults = {}, players = {}, replies = {}, last_id = 0 }, World)
  local files = {}
  for path, text in pairs(options.files or {}) do
    files[#files + 1] = { path = path, text = text or nil }
  end
  current:ask("begin", { seed = options.seed, config = options.config, files = files[1] and files })
  return current
end

---@param op string
---@param args? table
---@param command? string # Its own fault is in its reply, so it does not fail the spec here.
---@return any
function World:ask(op, args, command)
  if self ~= current then
    link.fail("this world has ended; use the one from the latest testing.world()")
  end
  local answer = link.ask(op, args)
  self.now_ms = answer.now_ms
  for _, sent in ipairs(answer.messages) do
    if not sent.message.event then
      self.replies[sent.message.id] = sent.message
    elseif self.players[sent.to] then
      self.players[sent.to]:receive(sent.message.event, sent.message.data, sent.at_ms / 1000)
    end
  end
  for _, fault in ipairs(answer.faults) do
    self.faults[#self.faults + 1] = fault
    if fault.what ~= command and not self.options.allow_faults then
      link.fail(with_callers(fault.what .. " failed: " .. fault.message, fault.traceback))
    end
  end
  if answer.error then
    link.fail(answer.error)
  end
  return answer.result
end

---@param op string
---@param reply table
local function fail_with(op, reply)
  local message = ("%s failed with %s: %s"):format(op, reply.error.code, reply.error.message)
  link.fail(with_callers(message, op ~= "eval" and reply.error.details and reply.error.details.traceback or nil))
end

---Sends a request, and gives its whole reply.
---@param player_id string? # Or else the console.
---@param op string
---@param args? table
---@return table
function World:request(player_id, op, args)
  self.last_id = self.last_id + 1
  self:ask("request", { player = player_id, request = { id = self.last_id, op = op, args = args } }, op)
  local reply = self.replies[self.last_id]
  self.replies[self.last_id] = nil
  if not reply then
    link.fail(op .. " has no outcome yet; in a spec, use world:advance and world:restart")
  elseif not reply.ok and reply.error.code:find("^script_") and not self.options.allow_faults then
    fail_with(op, reply)
  end
  return reply
end

---Sends a request that must succeed or must not, and gives its result or its refusal.
---@param player_id string?
---@param succeeds boolean
---@param op string
---@param args? table
---@return any
function World:expect(player_id, succeeds, op, args)
  local reply = self:request(player_id, op, args)
  if reply.ok and not succeeds then
    link.fail(op .. " was not refused")
  elseif succeeds and not reply.ok then
    fail_with(op, reply)
  end
  return reply.result or reply.error
end

---Signs a player up, and connects them.
---@param name string
---@param items? table<string, integer> # What they start with, such as `{ cash = 500 }`.
---@return testing.Player
function World:player(name, items)
  local player = Player.new(self, self:ask("sign_up", { name = name }))
  self.players[player.id] = player
  for what, amount in pairs(items or {}) do
    player:give(what, amount)
  end
  player:connect()
  return player
end

---Runs an admin command, which must succeed, and gives its result.
---@param op string
---@param args? table
---@return any
function World:admin(op, args)
  return self:expect(nil, true, op, args)
end

---As `gm.now()`.
---@return number
function World:now()
  return self.now_ms / 1000
end

---Lets time pass. Each timer runs at its own moment.
---@param duration number|string
function World:advance(duration)
  self:ask("advance", { by = duration })
end

---Stops the server and starts it on the same store. Players are then offline.
---@param downtime? number|string
function World:restart(downtime)
  self:ask("restart", { down = downtime })
end

---Changes files, though not on disk, and reloads as a save would. That must succeed.
---A path is from the mod's folder, unless it starts with `scripts/` or `config/`.
---@param files? table<string, testing.Edit>
---@return { version: string, mods: string[], warnings: string[] }
function World:reload(files)
  edit(self, files or {})
  return self:admin("reload")
end

---The same, for a reload that must be refused. The files stay changed.
---@param files table<string, testing.Edit>
---@return testing.Refusal
function World:refused_reload(files)
  edit(self, files)
  return self:expect(nil, false, "reload")
end

---Runs `action`, and gives the most work that any mod did in one transaction meanwhile. It is counted, not timed.
---@param action fun()
---@return testing.Work
function World:measure(action)
  self:ask("measure", { on = true })
  action()
  return self:ask("measure", { on = false })
end

---The HTTP requests that are waiting for an answer. None ever leaves.
---@return testing.Request[]
function World:requests()
  local requests = self:ask("requests")
  for _, request in ipairs(requests) do
    request.json = request.body and json.decode(request.body)
  end
  return requests
end

---Answers one of them.
---@param request testing.Request
---@param status integer # 0 for no answer.
---@param body? string|table # A table is sent as JSON.
function World:respond(request, status, body)
  self:ask("respond", { id = request.id, status = status, body = type(body) == "table" and link.encode(body) or body })
end

return World
