local gm = require("gristmill")

return gm.config({
  every = gm.duration({ default = "2h", doc = "The time from one shower to the next." }),
  meteors = gm.integer(1, 50, { default = 6, doc = "In each shower." }),
  stone = gm.integer(0, 10000, { default = 10, doc = "What one meteorite gives the colony." }),
  most_cash = gm.integer(1, 1000000000, { default = 500, doc = "What a wish can bring." }),
})
