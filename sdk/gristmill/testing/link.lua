-- The two pipes to `gristmill mod test`, which holds the server.
local json = require("dkjson")

local link = {}

local questions, answers = io.open("/dev/fd/40", "w"), io.open("/dev/fd/41", "r")
if not questions or not answers then
  error("run specs with: gristmill mod test", 0)
end

---Raises an error at the line of the spec that called into this library.
---@param message string
function link.fail(message)
  local level = 2
  while debug.getinfo(level, "S").source:find("gristmill/testing", 1, true) do
    level = level + 1
  end
  error(message, level)
end

-- dkjson would write numbers to 14 digits, and times and amounts have up to 16.
---@param value any
---@return string
local function encode(value)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return json.encode(value)
  end
  local parts, is_list = {}, #value > 0
  for key, item in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or json.encode(key) .. ":") .. encode(item)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end
link.encode = encode

---@param op string
---@param args? table
---@return table
function link.ask(op, args)
  questions:write(encode({ op = op, args = args }), "\n")
  questions:flush()
  return (json.decode(answers:read("l") or error("the server has stopped", 0), 1, nil, nil, nil))
end

return link
