-- The game's own quests. Each is there only if the mods that it needs are running.
--
-- In those that repeat, what a second account could do for a player, by trading or by joining their colony, pays only
-- dust, which cannot change hands.
require("starter")
require("growing")
require("repeating")
