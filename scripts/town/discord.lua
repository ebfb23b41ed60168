-- What a colony's Discord channel is told, and what its founder is told about that channel.
local gm = require("gristmill")
local ui = gm.ui
local discord = {}

local LAYOUT = "**{colony}** {text} {time}"

---@param colony Colony
---@param words Text
---@param time? number # Shown after them, as in "in 6 hours".
function discord.post(colony, words, time)
  colony:post(words, time, LAYOUT)
end

---@param trouble { cause: string, reason: string }
---@return Text
local function explain(trouble)
  return gm.t("discord." .. trouble.cause, { reason = trouble.reason })
end

gm.on("discord.refused", function(event)
  local id = event.channel:match("^colony%.(.+)$")
  local colony = id and gm.colony(id)
  if colony then
    colony.founder:mail({ subject = gm.t("discord.refused"), body = explain(event) })
  end
end)

---For the founder.
---@param colony Colony
---@return Widget
function discord.settings(colony)
  local is_connected = colony:status().has_webhook
  local trouble = is_connected and gm.discord and gm.discord.trouble("colony." .. colony.id)
  return ui.column({
    ui.divider({ label = "Discord" }),
    is_connected and ui.row({
      align = "between",
      trouble and ui.text(explain(trouble), { style = "bad" }) or ui.text(gm.t("discord.on"), { style = "good" }),
      ui.button({
        label = gm.t("discord.remove"),
        style = "plain",
        command = "colony.set_webhook",
        done = gm.t("discord.removed"),
      }),
    }),
    (trouble or not is_connected) and ui.form({
      command = "colony.set_webhook",
      submit = gm.t("discord.connect"),
      done = gm.t("discord.on"),
      reset = true,
      ui.input({
        name = "url",
        label = gm.t("discord.url"),
        required = true,
        placeholder = "https://discord.com/api/webhooks/…",
      }),
    }),
  })
end

return discord
