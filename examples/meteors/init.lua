-- Now and then, meteors fall on each colony that has someone in it.
require("meteorite")
require("shower")
