local Screen = require("gristmill.testing.screen")
local link = require("gristmill.testing.link")

---A player at their client.
---@class testing.Player
---@field id string
---@field name string
---@field props table[] # Those in their room.
---@field private world testing.World
---@field private seen table<integer, table> # The actors in their view, by number.
---@field private inbox table<string, table[]>
---@field private screens table<string, testing.Screen>
local Player = {}
Player.__index = Player

---@param world testing.World
---@param account { id: string, name: string }
---@return testing.Player
function Player.new(world, account)
  local player =
    { world = world, id = account.id, name = account.name, props = {}, seen = {}, inbox = {}, screens = {} }
  return setmetatable(player, Player)
end

---Brings its `x` and `y` up to that time.
---@param actor table
---@param time number
local function walk_on(actor, time)
  local leg = actor.leg
  if leg then
    local part = time >= leg.to and 1 or (time - leg.from) / (leg.to - leg.from)
    actor.x, actor.y = leg.x + (leg.to_x - leg.x) * part, leg.y + (leg.to_y - leg.y) * part
  end
end

---@param actor table
---@param to number[] # x, y and milliseconds.
---@param time number
local function set_leg(actor, to, time)
  walk_on(actor, time)
  actor.leg = { x = actor.x, y = actor.y, to_x = to[1], to_y = to[2], from = time, to = time + to[3] / 1000 }
end

---@param seen table<integer, table>
---@param news table
---@param time number
---@return table<integer, table>
local function with_news(seen, news, time)
  seen = news.reset and {} or seen
  for _, list in ipairs({ news.gone or {}, news.died or {} }) do
    for _, number in ipairs(list) do
      seen[number] = nil
    end
  end
  for _, actor in ipairs(news.set or {}) do
    seen[actor.n] = actor
    set_leg(actor, actor.to or { actor.x, actor.y, 0 }, time)
  end
  local moves = news.moves or {}
  for i = 1, #moves, 4 do
    set_leg(seen[moves[i]] or { x = 0, y = 0 }, { moves[i + 1] / 100, moves[i + 2] / 100, moves[i + 3] }, time)
  end
  return seen
end

---@param event string
---@param data table
---@param time? number # When it was sent, which `actors` needs.
function Player:receive(event, data, time)
  self.inbox[event] = self.inbox[event] or {}
  table.insert(self.inbox[event], data)
  if event == "props" then
    self.props = data.props
  elseif event == "actors" then
    self.seen = with_news(self.seen, data, assert(time))
  elseif event == "screen" and self.screens[data.name] then
    self.screens[data.name].view, self.screens[data.name].error = data.view, data.error
  end
end

---The actors that their client has been told of, or those of one kind, oldest first, each where it is now.
---@param kind? string
---@return table[]
function Player:actors(kind)
  local actors = {}
  for _, actor in pairs(self.seen) do
    if not kind or actor.kind == kind then
      walk_on(actor, self.world:now())
      actors[#actors + 1] = {}
      for key, value in pairs(actor) do
        actors[#actors][key] = value
      end
    end
  end
  table.sort(actors, function(a, b)
    return a.n < b.n
  end)
  return actors
end

---The one of those with this id, or `nil` once it is gone.
---@param id string
---@return table?
function Player:actor(id)
  for _, actor in ipairs(self:actors()) do
    if actor.id == id then
      return actor
    end
  end
end

---Walks up to an actor or another player, and sends a verb, which may be refused. Gives what `try` does.
---@param verb string
---@param actor { id: string }
---@return any result
---@return testing.Refusal? refusal
function Player:act(verb, actor)
  if type(actor) ~= "table" then
    link.fail(("act needs an actor or a player, not %s; send a verb that has no target with call"):format(actor))
  elseif getmetatable(actor) == Player then
    self.world:ask("place", { player = self.id, beside = actor.id })
    return self:try(verb, { player = actor.id })
  end
  local now = self:actor(actor.id)
  if not now then
    return link.fail(("%s cannot see that actor"):format(self.name))
  end
  self:walk_to(now.x, now.y)
  return self:try(verb, { actor = actor.id })
end

---Sends a command that must succeed, and gives its result.
---@param op string
---@param args? table
---@return any
function Player:call(op, args)
  return self.world:expect(self.id, true, op, args)
end

---Sends a command that must be refused, and gives the refusal.
---@param op string
---@param args? table
---@return testing.Refusal
function Player:refused(op, args)
  return self.world:expect(self.id, false, op, args)
end

---Sends a command that may be refused, and gives its result or else `nil` and the refusal.
---@param op string
---@param args? table
---@return any result
---@return testing.Refusal? refusal
function Player:try(op, args)
  local reply = self.world:request(self.id, op, args)
  return reply.result, reply.error
end

---Speaks, or runs a chat command.
---@param text string
---@return any
function Player:say(text)
  return self:call("chat.say", { text = text })
end

---Takes the data of each event of this name, such as `"toast"`, that has come since the last time.
---@param event string
---@return table[]
function Player:events(event)
  local taken = self.inbox[event] or {}
  self.inbox[event] = nil
  return taken
end

---@param what string # `"cash"`, or an item's id.
---@param amount? integer
function Player:give(what, amount)
  self.world:admin("grant", { player = self.id, item = what, count = amount })
end

---@param what string # `"cash"`, or an item's id.
---@return integer
function Player:count(what)
  local shown = self.world:admin("player.show", { player = self.id })
  return what == "cash" and shown.cash or shown.items[what] or 0
end

---Opens a screen, which then stays up to date.
---@param name string
---@param args? table
---@return testing.Screen
function Player:open(name, args)
  self.screens[name] = self.screens[name] or Screen.new(self, name)
  self.screens[name].view, self.screens[name].error = self:call("screen.open", { name = name, args = args }).view, nil
  self.screens[name].args, self.screens[name].opener = args or {}, nil
  return self.screens[name]
end

---Puts their avatar somewhere in its room, at once.
---@param x number
---@param y number
function Player:walk_to(x, y)
  assert(type(x) == "number" and type(y) == "number", "walk_to needs x and y")
  self.world:ask("place", { player = self.id, x = x, y = y })
end

---Walks to the first prop of this kind, and gives the arguments for `prop.use`.
---@param kind string
---@return { prop: string }?
function Player:approach(kind)
  for _, prop in ipairs(self.props) do
    if prop.kind == kind then
      self:walk_to(prop.x, prop.y)
      return { prop = prop.id }
    end
  end
  link.fail(("there is no %s in %s's room"):format(kind, self.name))
end

---Walks to the first prop of this kind and presses E, which must succeed.
---@param kind string
---@return any
function Player:use(kind)
  return self:call("prop.use", self:approach(kind))
end

function Player:connect()
  self.props, self.screens = {}, {}
  self.world:ask("connect", { player = self.id })
end

function Player:disconnect()
  self.world:ask("disconnect", { player = self.id })
end

return Player
