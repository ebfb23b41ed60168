-- An auction house for gear. lots.lua has the rules, and screen.lua shows them.
require("lots")
require("screen")
