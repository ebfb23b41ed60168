-- What a colonist is seen to have taken from the Mill, by resource. It is measured from between their feet.
local c = require("colors")
local part = require("joinery").part

return {
  coats = {
    part("cone", { 0.7, 1.0, 0.62 }, { 0, 0.62, 0 }, "#d9483f"),
    part("cylinder", { 0.72, 0.09, 0.64 }, { 0, 0.14, 0 }, c.LINEN),
    part("sphere", { 0.62, 0.2, 0.56 }, { 0, 0.55, 0 }, c.LINEN),
  },
  tools = {
    part("box", { 0.05, 0.62, 0.05 }, { 0, 0.5, -0.28 }, c.BARK, { 0, 0, 50 }),
    part("box", { 0.26, 0.13, 0.13 }, { -0.3, 0.72, -0.28 }, c.STEEL, { 0, 0, 50 }),
    part("box", { 0.14, 0.16, 0.18 }, { 0.27, 0.28, 0.04 }, c.TIMBER),
  },
}
