local gm = require("gristmill")
local contest = {}

contest.config = gm.config({
  prizes = gm.list(gm.integer(1, 1000000), 10, { default = { 1000, 500, 250 } }),
})

local best = gm.store("best") -- for each player: contest → their key in `ranking`
local ranking = gm.store("ranking") -- { contest, -grams, when, player's id } → grams

---@param span Span
---@param count integer
---@return { player: Player, grams: integer }[]
function contest.leaders(span, count)
  local leaders = {}
  for place, row in ipairs(ranking:scan({ prefix = { span.from }, limit = count })) do
    leaders[place] = { player = gm.player(row.key[4]), grams = row.value }
  end
  return leaders
end

contest.weekend = gm.window("fishing.weekend", {
  from = "sat 00:00",
  to = "mon 00:00",
  on_open = function()
    gm.announce(gm.t("opened"))
  end,
  on_close = function(span)
    for place, leader in ipairs(contest.leaders(span, 10)) do
      local cash = contest.config.prizes[place]
      if cash then
        leader.player:mail({ subject = gm.t("prize", { place = place }), items = { cash = cash } })
      end
      if place == 1 then
        gm.announce(gm.t("won", leader))
      end
    end
  end,
})

gm.on("fishing.caught", function(event)
  local span = contest.weekend:current()
  if not span then
    return
  end
  local old = best:of(event.player):get(span.from)
  if old and ranking:get(old) >= event.grams then
    return
  elseif old then
    ranking:set(old, nil)
  end
  local key = { span.from, -event.grams, math.floor(gm.now()), event.player.id }
  ranking:set(key, event.grams)
  best:of(event.player):set(span.from, key)
end)

return contest
