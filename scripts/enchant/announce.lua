-- Formats and sends what the XML's `announce` attributes say, and tells players what admins have done for them.
local gm = require("gristmill")
local parts = require("parts")

-- These are sent in each reader's language, and any other text as it is written.
local TRANSLATED = {
  ["%s made %s shine"] = "announce.shine",
  ["%s set %s ablaze"] = "announce.ablaze",
  ["%s forged a legend: %s"] = "announce.legend",
}
local MOST_AT_ONCE = 10

---@param text string
---@return string before
---@return string? after # If there is a `%s`.
local function split(text)
  local at = text:find("%s", 1, true)
  if not at then
    return text
  end
  return text:sub(1, at - 1), text:sub(at + 2)
end

---Only the first two `%s` are slots, and what fills them is never read as a pattern.
---@param pattern string
---@param player Player
---@param what Text
---@return Text
local function format(pattern, player, what)
  if TRANSLATED[pattern] then
    return gm.t(TRANSLATED[pattern], { player = player, what = what })
  end
  local first, rest = split(pattern)
  local middle, last = split(rest or "")
  return gm.t("announce.written", {
    first = first,
    player = rest and player or "",
    middle = middle,
    what = last and what or "",
    last = last or "",
  })
end

gm.on("enchant.attempted", function(event)
  local patterns = event.announcements
  for i = math.max(1, #patterns - MOST_AT_ONCE + 1), #patterns do
    gm.announce(format(patterns[i], event.player, parts.name(event.gear, event.level)))
  end
end)

gm.on("enchant.restored", function(event)
  event.player:mail({
    subject = gm.t("restored.subject"),
    body = gm.t("restored.body", { what = parts.name(event.gear, event.level) }),
  })
end)

gm.on("vip.changed", function(event)
  local vip = event.player:vip()
  local news = gm.t("vip.over")
  if vip then
    local following = vip.waiting[1]
    news = gm.t(following and "vip.until_then" or "vip.until", {
      tier = vip.tier,
      time = parts.moment(vip.expires_at),
      next = following and following.tier,
    })
  end
  if event.cause == "expired" then
    event.player:toast(news)
  else
    parts.notify(event.player, gm.t("vip.subject"), news)
  end
end)
