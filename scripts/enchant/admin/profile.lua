-- What enchanting adds to a player's profile in the console.
local gm = require("gristmill")
local ui = gm.ui
local console = gm.import("console")

if not console then
  return
end

console.section({
  id = "vip",
  label = "VIP",
  draw = function(_, player)
    local options, vip, args = {}, player:vip(), { player = player.id }
    for i, tier in ipairs(gm.vip_tiers()) do
      options[i] = { value = tier.tier, label = tier.tier }
    end
    return ui.column({
      vip and ui.row({
        ui.countdown({ label = vip.tier, to = vip.expires_at }),
        ui.button({ label = gm.t("admin.revoke"), style = "danger", command = "vip.revoke", args = args }),
      }),
      ui.form({
        command = "vip.grant",
        args = args,
        submit = gm.t("admin.grant"),
        ui.select({ name = "tier", label = gm.t("admin.tier"), options = options }),
        ui.input({ name = "duration", label = gm.t("admin.duration"), value = "30d" }),
      }),
    })
  end,
})
