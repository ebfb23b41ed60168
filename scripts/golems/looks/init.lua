-- Defines the shapes. An entry of the same name in config/looks.lua replaces any of them.
local gm = require("gristmill")
local shapes = require("looks.shapes")

for _, group in ipairs({ require("looks.dropped"), (require("looks.secret")) }) do
  for species, body in pairs(group) do
    gm.look("golem." .. species, shapes.with_crystals(body))
  end
end

for name, parts in pairs(require("looks.fixtures")) do
  gm.look(name, shapes.flat(parts))
end
