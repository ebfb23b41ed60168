-- What `gristmill mod test` starts: lua5.4 run_specs.lua SDK MOD [BUSTED_OPTION...]
local sdk, mod = table.remove(arg, 1), table.remove(arg, 1)
package.path = ("%s/?.lua;%s/?.lua;%s"):format(sdk, mod, package.path)
table.insert(arg, mod .. "/spec")

local found, run = pcall(require, "busted.runner")
if not found then
  io.stderr:write("specs need busted for Lua 5.4; on Debian, install lua-busted\n")
  os.exit(1)
end
run({ standalone = false })
