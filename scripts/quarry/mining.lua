-- One verb swings at rocks, veins and boulders, so they share its cooldown and its hooks.
local gm = require("gristmill")
local gatherings = require("gatherings")
local layout = require("layout")
local rocks = require("rocks")
local settings = require("settings")
local state = require("state")

local SWINGS =
  { ["quarry.rock"] = rocks.mine, ["quarry.vein"] = gatherings.mine_vein, ["quarry.boulder"] = gatherings.mine_boulder }
local KINDS = { vein = "quarry.vein", boulder = "quarry.boulder" }

-- These come first, so that they are what E does for a player who has not unlocked the zone.
for zone = 2, layout.ZONES do
  local options = { on = "quarry.rock", on_offer = true, label = gm.t("verb.locked"), icon = "lock" }
  gm.verb("quarry.see_zone" .. zone, options, function(player)
    state.open_screen(player, "golems.base")
  end)
end

gm.verb("quarry.mine", {
  doc = "Swings at a rock, a rich vein or the boulder that is within reach.",
  returns = "`damage` and the rock's `health`; if it broke, `cash`, and perhaps the uid of a `golem`, or `missed` for "
    .. "want of room",
  on = { "quarry.rock", "quarry.vein", "quarry.boulder" },
  label = gm.t("verb.mine"),
  icon = "pickaxe",
  animation = "mine",
  through_walls = true,
  repeats = true,
  cooldown = settings.swing,
  -- Two may come together, as honest ones do after a late message.
  burst = 2,
  args = { rock = gm.id({ doc = 'Its id, or `"vein"` or `"boulder"`.' }) },
  find = function(player, args)
    local room = state.require_room(player)
    local rock = room:find(KINDS[args.rock] or "quarry.rock", args) or gm.refuse("no_such_rock")
    if state.getaway_of(room, player) then
      gm.refuse("hands_full", gm.t("refused.hands_full"))
    end
    return rock.health ~= 0 and rock or gm.refuse("rock_broken")
  end,
}, function(player, rock, args)
  return SWINGS[rock.kind](player, rock, args)
end)
