-- Who a colony's visitors are: what a model is told, what they may ask for, and the built-in generator.
local gm = require("gristmill")
local prompt = require("prompt")
require("screens")

gm.visitor_author({
  palette = require("palette"),
  summarise = require("summary"),
  quests = require("stages"),
  prompt = prompt.write,
  invent = require("builtin"),
})

return { set_tone = prompt.set_tone, add_quest = require("quests").add, add_folk = require("folk").add }
