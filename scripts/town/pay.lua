-- The cash that raids and deliveries pay each member, up to a daily cap.
local gm = require("gristmill")
local pay = {}

pay.config = gm.config({
  raid_cash = gm.integer(0, 1000000, { default = 10, doc = "For each member, for each goblin in a raid that is won." }),
  raid_loot = gm.map(gm.integer(1, 1000), 8, { default = { stone = 4, food = 3 }, doc = "The same, for the Mill." }),
  order_cash = gm.integer(0, 1000000, { default = 20, doc = "For each member, for each delivery." }),
  daily_cash = gm.integer(
    0,
    nil,
    { default = 1000, doc = "The most for one player in a UTC day, from all their colonies." }
  ),
})

local paid = gm.store("paid") -- player → { day, cash on that day, total }

---@param colony Colony
---@param time number
---@param cash integer
function pay.members(colony, time, cash)
  local day = math.floor(gm.period("day", time).from / 86400)
  for _, member in ipairs(colony:members()) do
    local before = paid:get(member.id) or { day = day, cash = 0 }
    local today = before.day >= day and before or { day = day, cash = 0 }
    local share = math.max(math.min(cash, pay.config.daily_cash - today.cash), 0)
    member:give("cash", share)
    paid:set(member.id, { day = today.day, cash = today.cash + share, total = (before.total or 0) + share })
  end
end

---@param player Player
---@return integer
function pay.total(player)
  local row = paid:get(player.id)
  return row and row.total or 0
end

gm.on("player.deleted", function(event)
  paid:set(event.player.id, nil)
end)

return pay
