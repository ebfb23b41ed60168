-- Guilds: who is in which, what they own together, and the screen for both.
require("members")
require("bank")
require("screen")
