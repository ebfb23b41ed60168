-- Draws floors as rows of text. Pure, so a spec can try thousands.
local floors = { LAST = 5 }
local CELL, COLUMNS, ROWS = 13, 3, 2
local PACKS = { "rrrrr", "aarr", "krr", "aaa", "kka", "kaarrr", "kkaarr" }

floors.THRONE = {
  "###B#t#B#B#t#B###",
  "#oT..b..K..b..To#",
  "t...............t",
  "#...P.......P...#",
  "#m......,......m#",
  "#.......,.......#",
  "#...P...,...P...#",
  "t.......,.......t",
  "#ou.....,.....uo#",
  "######..,..######",
  "     t.SSS.t     ",
  "     #######     ",
}

---Six chambers, joined in a snake from the start to the stairs.
---@param depth integer
---@param random fun(low: integer, high: integer): integer
---@return string[]
function floors.generate(depth, random)
  local grid, last = {}, nil
  for y = 0, CELL * ROWS do
    grid[y] = {}
  end
  local function dig(left, top, right, bottom)
    for y = math.min(top, bottom) - 1, math.max(top, bottom) + 1 do
      for x = math.min(left, right) - 1, math.max(left, right) + 1 do
        local inside = (x - left) * (x - right) <= 0 and (y - top) * (y - bottom) <= 0
        grid[y][x] = inside and "." or grid[y][x] or "#"
      end
    end
  end
  local chambers = {}
  for i = 0, COLUMNS * ROWS - 1 do
    local row, column = math.floor(i / COLUMNS), i % COLUMNS
    local x, y = (row == 1 and COLUMNS - 1 - column or column) * CELL + 6, (ROWS - 1 - row) * CELL + 6
    chambers[i + 1] = { x = x, y = y, wide = random(3, 5), deep = random(3, 4) }
    dig(x - chambers[i + 1].wide, y - chambers[i + 1].deep, x + chambers[i + 1].wide, y + chambers[i + 1].deep)
    dig((last or chambers[1]).x, (last or chambers[1]).y, x + 1, y + 1)
    last = chambers[i + 1]
  end
  for i, room in ipairs(chambers) do
    local pack = i == 1 and "" or PACKS[depth == 1 and math.min(i - 1, 3) or random(depth - 1, depth + 3)]
    local wall, back = grid[room.y - room.deep - 1], grid[room.y - room.deep]
    wall[room.x - 2], wall[room.x - 1], wall[room.x + 2], wall[room.x + 3] = "t", "B", "B", "t"
    back[room.x - room.wide], back[room.x + room.wide] = "u", "T"
    grid[room.y - 2][room.x - 2], grid[room.y + 2][room.x + 3] = "P", random(1, 2) == 1 and "P" or "b"
    grid[room.y][room.x] = i == 1 and "S" or i == #chambers and "G" or "."
    for thing in (pack .. "m" .. (i % 3 == 0 and "C" or "")):gmatch(".") do
      local x, y
      repeat
        x, y = room.x + random(1 - room.wide, room.wide - 1), room.y + random(1 - room.deep, room.deep - 1)
      until grid[y][x] == "."
      grid[y][x] = thing
    end
  end
  local rows = {}
  for y = 0, CELL * ROWS do
    for x = 0, CELL * COLUMNS do
      rows[y + 1] = (rows[y + 1] or "") .. (grid[y][x] or " ")
    end
  end
  return rows
end

return floors
