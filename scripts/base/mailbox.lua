local gm = require("gristmill")
local ui = gm.ui
local cards = require("cards")

local PAGE_SIZE = 4
local MOST_REPORTED = 5

---Whether all that it holds is of kinds that nothing defines, which can be kept or thrown away but not taken.
---@param letter Letter
---@return boolean
local function is_inert(letter)
  for item in pairs(letter.items) do
    if gm.item_exists(item) then
      return false
    end
  end
  return next(letter.items) ~= nil
end

---@param letter Letter
---@return Widget
local function action(letter)
  local button =
    { label = gm.t("mailbox.discard"), style = "plain", command = "mail.claim", args = { letter = letter.id } }
  if is_inert(letter) then
    button.args.burn_inert, button.confirm = true, gm.t("mailbox.discard_inert")
  elseif next(letter.items) then
    button.label, button.style, button.done = gm.t("mailbox.claim"), "primary", gm.t("mailbox.claimed")
  end
  return ui.button(button)
end

---@param letter Letter
---@return Widget
local function show_letter(letter)
  local items = cards(letter.items)
  return ui.panel({
    key = letter.id,
    title = letter.subject,
    letter.body and ui.text(letter.body),
    #items > 0 and ui.grid(items),
    ui.row({ align = "between", ui.text(gm.date(letter.sent_at).iso, { style = "muted" }), action(letter) }),
  })
end

gm.screen("mailbox", {
  menu = { label = gm.t("mailbox.title"), icon = "mail", key = "m", color = "#62cbe6", order = 60 },
  args = { page = gm.integer(1, nil, { default = 1 }) },
}, function(player, args)
  local page = gm.page(player:letter_count(), args.page, PAGE_SIZE)
  local list = { page = page.number, pages = page.count, empty = gm.t("mailbox.empty") }
  for i, letter in ipairs(player:letters({ skip = page.first - 1, limit = PAGE_SIZE })) do
    list[i] = show_letter(letter)
  end
  return ui.panel({ title = gm.t("mailbox.title"), icon = "mail", ui.list(list) })
end)

---The newest of the letters that came while they were away.
---@param player Player
---@param absence { from: number, to: number }
---@return table?
local function report(player, absence)
  local lines = {}
  for _, letter in ipairs(player:letters({ limit = MOST_REPORTED })) do
    lines[#lines + 1] = letter.sent_at > absence.from and ui.text(letter.subject) or nil
  end
  if #lines == 0 then
    return nil
  end
  lines[#lines + 1] = ui.button({ label = gm.t("mailbox.open"), icon = "mail", style = "plain", screen = "mailbox" })
  return { title = gm.t("mailbox.title"), body = ui.column(lines) }
end

local welcome = gm.import("welcome")
if welcome then
  welcome.add("mail", { order = 40, report = report })
end
