-- Seeded chance. Every product stays below 2^53, so Lua 5.4 and LuaJIT roll the same.
local dice = {}

-- Two more than a multiple of three, so that cubing shuffles the numbers below it and merges none.
local PRIME = 67108859

---@class Roll
---@field between fun(low: integer, high: integer): integer
---@field pick fun(list: any[]): any
---@field weighted fun(list: { weight: integer }[]): any

---@param seed integer
---@param number integer
---@return Roll
function dice.new(seed, number)
  local count, roll = 0, {}
  function roll.between(low, high)
    count = count + 1
    local mixed = seed % PRIME
    for _, salt in ipairs({ number, count, 40503, 2654435 }) do
      mixed = (mixed + salt * 7919) % PRIME
      mixed = mixed * mixed % PRIME * mixed % PRIME
    end
    return low + mixed % (high - low + 1)
  end
  function roll.pick(list)
    return list[roll.between(1, math.max(#list, 1))]
  end
  function roll.weighted(list)
    local total = 0
    for _, entry in ipairs(list) do
      total = total + entry.weight
    end
    local left = roll.between(1, total)
    for _, entry in ipairs(list) do
      left = left - entry.weight
      if left <= 0 then
        return entry
      end
    end
  end
  return roll
end

---Deals from a shuffled list, so that a colony meets every entry before it meets one again.
---@generic T
---@param list T[]
---@param seed integer
---@param number integer
---@return T
function dice.nth(list, seed, number)
  local roll, deck = dice.new(seed, 0), {}
  for i, entry in ipairs(list) do
    table.insert(deck, roll.between(1, i), entry)
  end
  return deck[number % #deck + 1]
end

---Sorted, since the order of `pairs` differs from run to run.
---@param map table<string, any>
---@return string[]
function dice.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

return dice
