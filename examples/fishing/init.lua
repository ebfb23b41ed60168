-- A weekend fishing contest. docs/tutorial.md builds it step by step.
require("pond")
require("contest")
require("board")
