-- A gift that each player can claim once a day. Save this file, and a running server reloads it.
local gm = require("gristmill")
local ui = gm.ui

-- Admins change these in config/mods/my_mod.lua.
local config = gm.config({
  gift = gm.integer(1, 1000000, { default = 100 }),
  wait = gm.duration({ default = "1d" }),
})

-- Variables are lost at each reload. What must last goes in a store.
local gifts = gm.store("gifts")

---@param player Player
---@return number
local function ready_at(player)
  return gifts:of(player):get("ready_at") or 0
end

-- A command is all or nothing: a refusal or an error undoes everything that it did.
gm.command("my_mod.claim", {}, { chat = "/my_mod" }, function(player)
  if gm.now() < ready_at(player) then
    gm.refuse("too_soon", gm.t("too_soon"))
  end
  gifts:of(player):set("ready_at", gm.now() + config.wait)
  player:give("cash", config.gift)
  player:toast(gm.t("claimed", { cash = config.gift }), "good")
end)

-- A screen is drawn again whenever something that it read changes.
gm.screen("my_mod", { menu = { label = gm.t("title"), icon = "gift" } }, function(player)
  return ui.panel({
    title = gm.t("title"),
    ui.item({ item = "cash", count = config.gift }),
    gm.now() < ready_at(player) and ui.countdown({ label = gm.t("next"), to = ready_at(player) }),
    ui.button({ label = gm.t("claim"), command = "my_mod.claim" }),
  })
end)
