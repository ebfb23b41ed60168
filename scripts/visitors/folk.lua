-- The peoples that other mods add, each of which visits some colonies. They differ in names, clothes and stories only.
local gm = require("gristmill")
local folk = {}

---@class FolkVoice
---@field men string # First names, with spaces between.
---@field women string
---@field families string
---@field endings? string
---@field pasts string[]

---@class Folk
---@field about string # Tells a model where the town is, in English.
---@field parts string[] # Looks that only they wear.
---@field voices table<string, FolkVoice> # By language. In any other, they speak as everyone does.

local NAMES = gm.paragraph(2000)
local VOICE = gm.record({
  men = NAMES,
  women = NAMES,
  families = NAMES,
  endings = gm.paragraph(2000, { optional = true }),
  pasts = gm.list(gm.text(200), 100),
})
local FIELDS = gm.record({ about = gm.text(300), parts = gm.list(gm.id(), 16), voices = gm.map(VOICE, 32) })

---@type { folk: Folk, visits: fun(colony: Colony): boolean }[]
local added = {}

---For other mods, as they load.
---@param people Folk
---@param visits fun(colony: Colony): boolean
function folk.add(people, visits)
  local problem = FIELDS:problem(people, "the folk") or gm.callback():problem(visits, "the second argument")
  if problem then
    error("visitors.add_folk: " .. problem, 0)
  end
  added[#added + 1] = { folk = people, visits = visits }
end

---Who visits the brief's colony, and the parts that they can wear.
---@param brief Brief
---@return Folk?, string[]
function folk.of(brief)
  local found, foreign, parts = nil, {}, {}
  for _, entry in ipairs(added) do
    found = found or entry.visits(brief.colony) and entry.folk or nil
    for _, part in ipairs(entry.folk ~= found and entry.folk.parts or {}) do
      foreign[part] = true
    end
  end
  for _, part in ipairs(brief.parts) do
    parts[#parts + 1] = not foreign[part] and part or nil
  end
  return found, parts
end

return folk
