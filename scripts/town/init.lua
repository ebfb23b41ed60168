-- The colony's screens, its log, and what its raids and deliveries pay and announce.
local gm = require("gristmill")

gm.game({ tagline = gm.t("tagline") })

require("news")
require("growth_news")
require("hud")
require("overview")
require("details")
require("market")
require("defence")
require("haulage")
require("report")
require("upkeep")
