local gm = require("gristmill")
local money = {}

---@param amount integer # In minor units.
---@param units { currency: string, decimals: integer }
---@return Text
function money.words(amount, units)
  local digits = ("%0" .. units.decimals + 1 .. "d"):format(amount)
  return gm.t(units.decimals == 0 and "price.whole" or "price.decimal", {
    currency = units.currency:upper(),
    whole = tonumber(digits:sub(1, #digits - units.decimals)),
    fraction = digits:sub(#digits - units.decimals + 1),
  })
end

return money
