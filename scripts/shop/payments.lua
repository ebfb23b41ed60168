-- The console's Payments page: money that has granted nothing, and how calls to Stripe are going.
local gm = require("gristmill")
local ui = gm.ui
local money = require("money")

local console = gm.import("console")
local SHOWN = 10

---@param payment UnmatchedPayment
---@return Widget?
local function grant_form(payment)
  local options, chosen = {}, nil
  for i, product in ipairs(gm.shop.products()) do
    options[i] = { value = product.id, label = product.name }
    chosen = product.id == payment.product and product.id or chosen
  end
  local payer = payment.reason ~= "account_deleted" and payment.player or nil
  return options[1]
    and ui.form({
      command = "shop.grant",
      args = { receipt = payment.receipt },
      submit = gm.t("admin.grant"),
      done = gm.t("admin.granted"),
      ui.input({ name = "player", label = gm.t("admin.player"), value = payer and payer.name }),
      ui.select({ name = "product", label = gm.t("product"), options = options, value = chosen }),
    })
end

---@param label Text
---@param receipts string[]
---@return Widget
local function dismiss_button(label, receipts)
  return ui.button({
    label = label,
    style = "plain",
    command = "shop.dismiss",
    args = { receipts = receipts },
    confirm = gm.t("admin.dismiss_sure", { count = #receipts }),
    done = gm.t("admin.dismissed"),
  })
end

---@param payment UnmatchedPayment
---@return Widget
local function entry(payment)
  return ui.column({
    key = payment.receipt,
    ui.divider({ label = gm.date(payment.created_at).iso }),
    ui.row({
      ui.text(money.words(payment.charged, payment), { style = "strong" }),
      ui.text(payment.payment or payment.receipt, { style = "muted" }),
      payment.refunded > 0 and ui.badge(gm.t("admin.refunded", { amount = money.words(payment.refunded, payment) })),
      payment.disputed and ui.badge(gm.t("state.disputed")),
      dismiss_button(gm.t("admin.dismiss"), { payment.receipt }),
    }),
    ui.text(gm.t("admin.reason." .. payment.reason, { product = payment.product or "?" })),
    grant_form(payment),
  })
end

---@param status table # What `shop.payments` gives.
---@return Widget?
local function reconciling(status)
  if status.reconciling then
    return ui.text(gm.t("admin.reconciling"), { style = "muted" })
  end
  return status.reconciled_at
    and ui.row({
      ui.text(gm.t("admin.reconciles"), { style = "muted" }),
      ui.button({
        label = gm.t("admin.reconcile"),
        style = "plain",
        command = "shop.reconcile",
        done = gm.t("admin.asked"),
      }),
    })
end

---@return Widget
local function draw()
  local status = gm.query("shop.payments", { limit = SHOWN })
  local problems, entries, receipts = {}, {}, {}
  for i, problem in ipairs(status.problems) do
    problems[i] = ui.text(gm.t("admin.problem." .. problem.call, { reason = problem.reason }), { style = "bad" })
  end
  for i, payment in ipairs(status.unmatched) do
    entries[i], receipts[i] = entry(payment), payment.receipt
  end
  return ui.column({
    problems[1] and ui.column(problems),
    ui.text(status.waiting > 0 and gm.t("admin.waiting", { count = status.waiting }) or gm.t("admin.none")),
    reconciling(status),
    ui.column(entries),
    receipts[2] and ui.row({ dismiss_button(gm.t("admin.dismiss_these", { count = #receipts }), receipts) }),
  })
end

---@return Text?
local function alert()
  local status = gm.query("shop.payments", { limit = 0 })
  return status.waiting > 0 and gm.t("admin.waiting", { count = status.waiting })
    or status.problems[1] and gm.t("admin.failing")
    or nil
end

if console then
  console.page({ id = "payments", label = gm.t("admin.title"), draw = draw, alert = alert })
end
