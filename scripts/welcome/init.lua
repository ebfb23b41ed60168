-- The report that a player gets on coming back, as a library: other mods add to it. docs/welcome.md is its guide.
local parts = require("parts")
require("absences")
require("screen")

return { add = parts.add }
