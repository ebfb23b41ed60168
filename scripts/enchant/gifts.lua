-- Gear, scrolls and crystals can be given to those who share a colony.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")
local gifts = {}

---@param player Player
---@return Player[]
local function fellows(player)
  local found, seen = {}, { [player.id] = true }
  for _, colony in ipairs(player:colonies()) do
    for _, member in ipairs(colony:members()) do
      if not seen[member.id] then
        found[#found + 1], seen[member.id] = member, true
      end
    end
  end
  return found
end

---@param player Player
---@param id_or_name string
---@return Player
local function fellow(player, id_or_name)
  local wanted = gm.player(id_or_name)
  for _, member in ipairs(fellows(player)) do
    if member == wanted then
      return member
    end
  end
  return gm.refuse("not_a_fellow", gm.t("gift.stranger")) --[[@as Player]]
end

---The scrolls and crystals that they hold.
---@param player Player
---@return string[] ids
---@return table<string, integer> counts
function gifts.stacks(player)
  local items, seen = player:items(), {}
  local ids = parts.scrolls_among(items)
  for _, offer in ipairs(gm.scroll_offers()) do
    if items[offer.crystal] and not seen[offer.crystal] then
      ids[#ids + 1], seen[offer.crystal] = offer.crystal, true
    end
  end
  return ids, items
end

---@param from Player
---@param to Player
---@param what Text
local function tell(from, to, what)
  from:toast(gm.t("gift.sent", { player = to, what = what }), "good")
  parts.notify(to, gm.t("gift.subject"), gm.t("gift.received", { player = from, what = what }))
end

gm.command("gear.gift", { item = gm.id(), to = gm.text(100) }, function(player, args)
  local to = fellow(player, args.to)
  local piece = player:pass_gear(to, args.item)
  tell(player, to, parts.name(piece.item, piece.level))
end)

gm.command("enchant.gift", { item = gm.id(), count = gm.integer(1, 1000000), to = gm.text(100) }, function(player, args)
  local to = fellow(player, args.to)
  for _, id in ipairs((gifts.stacks(player))) do
    if id == args.item then
      player:pay(to, id, args.count)
      return tell(player, to, gm.t("amount", { count = args.count, what = gm.item_name(id) }))
    end
  end
  gm.refuse("not_giftable", gm.t("gift.not_held"))
end)

---The field of a form that asks who is to have it, or `nil` if there is nobody.
---@param player Player
---@return Widget?
function gifts.recipient(player)
  local options = {}
  for i, member in ipairs(fellows(player)) do
    options[i] = { value = member.id, label = member.name }
  end
  return #options > 0 and ui.select({ name = "to", label = gm.t("gift.to"), options = options }) or nil
end

return gifts
