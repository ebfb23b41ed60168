local gm = require("gristmill")
local rod = {}

local SECONDS_TO_STRIKE = 2
local casts = gm.store("casts")

gm.item("fish", { name = gm.t("fish"), icon = "fish", color = "#5cc3f0" })

local bite = gm.timer("fishing.bite", function(player_id)
  assert(gm.player(player_id)):toast(gm.t("bite"), "good")
end)

---@param player Player
local function cast(player)
  local bite_at = gm.now() + gm.random(2, 6)
  casts:of(player):set("bite_at", bite_at)
  bite:at(bite_at, player.id, player.id)
  player:toast(gm.t("cast"))
end

---@param player Player
---@return integer grams
local function land(player)
  local grams = gm.random(200, 2000) + gm.random(0, 2000)
  player:give("fish", 1)
  player:toast(gm.t("caught", { grams = grams }), "good")
  gm.emit("fishing.caught", { player = player, grams = grams })
  return grams
end

---The first press casts, and the second strikes.
---@param player Player
---@return { grams: integer }?
function rod.use(player)
  local bite_at = casts:of(player):get("bite_at")
  if not bite_at or gm.now() > bite_at + SECONDS_TO_STRIKE then
    return cast(player)
  end
  casts:of(player):set("bite_at", nil)
  if gm.now() >= bite_at then
    return { grams = land(player) }
  end
  bite:cancel(player.id)
  player:toast(gm.t("too_early"), "bad")
end

return rod
