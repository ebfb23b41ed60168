-- Mods have the sandbox's globals, less what Lua 5.4 and LuaJIT do not share.
std = "min"
read_globals = { table = { fields = { "move", "pack", "unpack" } } }
not_globals = { "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package" }
max_line_length = 120
exclude_files = { ".tools", "build*", "node_modules", "sdk/gristmill.lua", "sdk/specs.lua", "tests/bench/luanti" }

local outside_sandbox = { std = "lua54+busted", globals = { "debug", "io", "os", "package" } }
files["**/spec"] = outside_sandbox
files["sdk/gristmill"] = outside_sandbox
files["sdk/run_specs.lua"] = outside_sandbox
files["scripts/lottery/init.lua"] = { unused_args = false }
