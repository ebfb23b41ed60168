-- What goes to other services: the model's bill, Discord, the exchange, and the outbox.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local DAYS = 14

---@return Widget?
local function spending()
  local is_on, usage = pcall(gm.query, "ai.usage", { days = DAYS })
  return is_on
      and ui.column({
        ui.divider({
          label = gm.t("services.model", { model = usage.model or usage.provider, cap = usage.server_cap }),
        }),
        usage.problem and ui.text(usage.problem, { style = "bad" }),
        pieces.table(
          "services",
          { "day", "cost", "calls", "failures", "rejections", "fallbacks" },
          usage.days,
          function(day)
            return { day.day, ("%.4f"):format(day.usd), day.calls, day.failures, day.rejections, day.fallbacks }
          end
        ),
      })
    or nil
end

---@return Text[]
local function discord_troubles()
  local is_on, status = pcall(gm.query, "discord.status")
  local lines = {}
  for i, trouble in ipairs(is_on and status.troubles or {}) do
    lines[i] = gm.t(trouble.channel and "services.channel" or "services.discord", trouble)
  end
  return lines
end

---@return Words[] troubles
---@return string[] notes # On what could not be made good after a restore.
local function market_news()
  local is_on, market = pcall(gm.query, "market.pending")
  local troubles = {}
  if not is_on then
    return troubles, {}
  end
  troubles[1] = market.conflicts and gm.t("services.conflicts") or nil
  troubles[#troubles + 1] = market.why_closed and gm.t("services.market_closed", market)
  return troubles, market.reconciled and market.reconciled.notes or {}
end

---@return Widget
local function draw()
  pieces.keep_fresh()
  local outbox, troubles = gm.query("outbox.list"), { page_size = 5 }
  local market_troubles, notes = market_news()
  for _, lines in ipairs({ market_troubles, discord_troubles(), notes }) do
    for _, line in ipairs(lines) do
      troubles[#troubles + 1] = ui.text(line, { style = lines ~= notes and "bad" or nil })
    end
  end
  return ui.column({
    #troubles > 0 and ui.list(troubles),
    spending(),
    ui.divider({ label = gm.t("services.outbox", { count = outbox.in_flight }) }),
    pieces.table("services", { "carrier", "mod", "attempts", "next" }, outbox.calls, function(call)
      return { call.carrier, call.mod or "", call.attempts, ui.countdown({ to = call.due_ms / 1000 }) }
    end),
  })
end

return {
  draw = draw,
  alert = function()
    local is_on, usage = pcall(gm.query, "ai.usage", { days = 1 })
    return market_news()[1] or is_on and usage.problem or discord_troubles()[1]
  end,
}
