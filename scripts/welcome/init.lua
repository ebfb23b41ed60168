-- The report that a player gets on coming back, as a library: other mods add to it. docs/welcome.md is its guide.
local absences = require("absences")
local parts = require("parts")
require("screen")

return { add = parts.add, is_reporting = absences.is_reporting }
