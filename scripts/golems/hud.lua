-- What stays on show in the quarry: the base's state, and whatever needs the player now.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local spotlight = require("spotlight")

---@param base Base
---@return Widget
local function safety(base)
  local safe_until = math.max(base.protected_until, base.locked_until)
  gm.redraw_at(safe_until)
  gm.redraw_at(base.lock_ready_at)
  if safe_until > gm.now() then
    local label = base.protected_until > base.locked_until and "hud.protected" or "hud.safe"
    return ui.countdown({ label = gm.t(label), to = safe_until })
  elseif base.lock_ready_at > gm.now() then
    return ui.countdown({ label = gm.t("hud.lock_in"), to = base.lock_ready_at })
  end
  return ui.button({
    label = gm.t("hud.lock"),
    icon = "lock",
    style = "plain",
    command = "quarry.lock",
    done = gm.t("done.locked"),
  })
end

gm.screen("golems.status", { hud = "top_left" }, function(player)
  local base = player:base()
  if not base then
    return nil
  end
  local panel = {
    title = gm.t("hud.title"),
    icon = "mountain",
    ui.text(gm.t("hud.income", { amount = pieces.number(base.income) }), { style = "strong" }),
    ui.row({ safety(base), ui.button({ label = gm.t("base.title"), icon = "pickaxe", screen = "golems.base" }) }),
  }
  for _, event in ipairs(gm.drop_events()) do
    panel[#panel + 1] = ui.countdown({ label = event.name, to = event.ends_at })
  end
  return ui.panel(panel)
end)

---@param player Player
---@param theft Theft
---@return Widget?
local function alarm(player, theft)
  local stage = theft.carrying and "carrying" or "holding"
  local side = theft.thief.id == player.id and "thief" or theft.owner.id == player.id and "owner"
  return side
      and ui.column({
        ui.text(
          gm.t(side .. "." .. stage, { player = theft.thief }),
          { style = side == "owner" and "bad" or "strong" }
        ),
        side == "thief"
          and player:miner().protected_until > gm.now()
          and ui.text(gm.t("thief.protected"), { style = "bad" }),
        ui.countdown({ from = theft.from, to = theft.to }),
      })
    or nil
end

gm.screen("golems.moment", { hud = "bottom" }, function(player)
  local alarms = {}
  for _, theft in ipairs(player:thefts()) do
    alarms[#alarms + 1] = alarm(player, theft)
  end
  if #alarms > 0 then
    return ui.column(alarms)
  end
  local carried = player:carrying()
  if not carried then
    return spotlight.fresh(player)
  end
  return ui.row({
    ui.text(gm.t("hud.carrying"), { style = "strong" }),
    pieces.stow_button(carried),
  })
end)
