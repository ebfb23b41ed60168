local gm = require("gristmill")
local ui = gm.ui
local cards = require("cards")

---@param letter Letter
---@return Widget
local function show_letter(letter)
  local items = cards(letter.items)
  return ui.panel({
    key = letter.id,
    title = letter.subject,
    letter.body and ui.text(letter.body),
    #items > 0 and ui.grid(items),
    ui.row({
      align = "between",
      ui.text(gm.date(letter.sent_at).iso, { style = "muted" }),
      ui.button({
        label = gm.t(#items > 0 and "mailbox.claim" or "mailbox.discard"),
        style = #items > 0 and "primary" or "plain",
        command = "mail.claim",
        args = { letter = letter.id },
      }),
    }),
  })
end

gm.screen(
  "mailbox",
  { menu = { label = gm.t("mailbox.title"), icon = "mail", key = "m", color = "#62cbe6", order = 60 } },
  function(player)
    local letters = { page_size = 4, empty = gm.t("mailbox.empty") }
    for i, letter in ipairs(player:letters()) do
      letters[i] = show_letter(letter)
    end
    return ui.panel({ title = gm.t("mailbox.title"), icon = "mail", ui.list(letters) })
  end
)
