-- What specs use to drive the real server. Run them with `gristmill mod test`.
local World = require("gristmill.testing.world")
local assert = require("luassert")
local say = require("say")

local testing = {}

---@class testing.Options
---@field seed? integer # Of `gm.random` and of maps; by default 1.
---@field config? table<string, any> # As for `--set`, such as `{ ["mods.fishing.prize"] = 5 }`.
---@field files? table<string, string|false> # To start with in place of those on disk, as for `world:reload`.
---@field allow_faults? boolean # Collect failures of listeners, timers and screens in `world.faults`, and go on.

---Starts a server with an empty store, in place of the one before. Its clock stands at Monday 2026-01-05 00:00 UTC.
---@param options? testing.Options
---@return testing.World
function testing.world(options)
  return World.new(options or {})
end

-- assert.shows(screen, "text")
say:set("assertion.shows.positive", "Expected the screen to show %s, but it shows:\n%s")
say:set("assertion.shows.negative", "Expected the screen not to show %s, but it shows:\n%s")
assert:register("assertion", "shows", function(_, arguments)
  local shown, wanted = arguments[1]:text(), arguments[2]
  arguments[1], arguments[2], arguments.nofmt = ("%q"):format(wanted), shown, { true, true }
  return shown:find(wanted, 1, true) ~= nil
end, "assertion.shows.positive", "assertion.shows.negative")

return testing
