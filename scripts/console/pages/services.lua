-- What goes to other services: the model's bill, and the outbox.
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

---@return Widget
return function()
  local outbox = gm.query("outbox.list")
  return ui.column({
    spending(),
    ui.divider({ label = gm.t("services.outbox", { count = outbox.in_flight }) }),
    pieces.table("services", { "carrier", "mod", "attempts", "next" }, outbox.calls, function(call)
      return { call.carrier, call.mod or "", call.attempts, ui.countdown({ to = call.due_ms / 1000 }) }
    end),
  })
end
