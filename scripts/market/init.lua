-- The market as players meet it. The rules themselves are the core's.
require("browse")
require("listing")
require("selling")
require("mine")
require("news")
