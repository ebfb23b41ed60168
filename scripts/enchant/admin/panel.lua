-- The way in to all that an admin does about enchanting.
local gm = require("gristmill")
local ui = gm.ui
local drafts = require("admin.drafts")
local parts = require("parts")
require("admin.editor")
require("admin.log")

---@param player Player
---@return Widget
local function scrolls_tab(player)
  local files, cards = {}, {}
  for _, scroll in ipairs(gm.scrolls()) do
    if not cards[scroll.file] then
      files[#files + 1], cards[scroll.file] = scroll.file, { columns = 3 }
    end
    table.insert(
      cards[scroll.file],
      ui.item({
        item = scroll.id,
        caption = gm.t("gear.caption", { first = scroll.id, second = gm.t("target." .. scroll.target) }),
        screen = "enchant.scroll",
        args = { scroll = scroll.id, target = scroll.target },
        drafts.exists(player, scroll) and ui.badge(gm.t("editor.unsaved"), { color = parts.DRAFT_COLOR }),
      })
    )
  end
  local tabs = {}
  for i, file in ipairs(files) do
    tabs[i] = ui.tab({ key = file, label = file:match("([^/]*)%.%a+$"), ui.grid(cards[file]) })
  end
  return ui.tab({ label = gm.t("scrolls.title"), icon = "scroll", ui.tabs(tabs) })
end

---@return Widget
local function edits_tab()
  local rows = { page_size = 6, empty = gm.t("admin.no_edits") }
  for i, edit in ipairs(gm.enchant.edits()) do
    local about = { player = edit.by, what = gm.item_name(edit.scroll), time = parts.moment(edit.time) }
    rows[i] = ui.column({
      ui.text(gm.t("admin.edited", about), { style = "strong" }),
      parts.note(table.concat(edit.changes, "\n")),
    })
  end
  return ui.tab({ label = gm.t("admin.edits"), icon = "wrench", ui.list(rows) })
end

---@return Widget
local function vip_tab()
  return ui.tab({
    label = "VIP",
    icon = "crown",
    ui.form({
      command = "vip.grant",
      submit = gm.t("admin.grant"),
      done = gm.t("admin.granted"),
      reset = true,
      ui.row({
        ui.input({ name = "player", label = gm.t("admin.player") }),
        parts.tier_field(),
        ui.input({ name = "duration", label = gm.t("admin.duration"), value = "30d" }),
      }),
    }),
    parts.note(gm.t("admin.vip_about")),
    ui.divider(),
    ui.form({
      command = "vip.revoke",
      submit = gm.t("admin.revoke"),
      style = "danger",
      confirm = gm.t("admin.revoke_sure"),
      done = gm.t("admin.revoked"),
      reset = true,
      ui.input({ name = "player", label = gm.t("admin.player") }),
    }),
  })
end

---@return Widget
local function discord_tab()
  local trouble = gm.enchant.has_webhook() and gm.discord.trouble("enchant")
  return ui.tab({
    label = "Discord",
    icon = "bell",
    parts.note(gm.t("admin.discord_about")),
    trouble and ui.text(trouble.reason, { style = "bad" }),
    gm.enchant.has_webhook() and ui.row({
      align = "between",
      ui.text(gm.t("admin.discord_on"), { style = "good" }),
      ui.button({
        label = gm.t("admin.discord_remove"),
        style = "plain",
        command = "enchant.set_webhook",
        confirm = gm.t("admin.discord_remove_sure"),
      }),
    }) or ui.form({
      command = "enchant.set_webhook",
      submit = gm.t("admin.discord_connect"),
      reset = true,
      ui.input({
        name = "url",
        label = "Webhook",
        required = true,
        placeholder = "https://discord.com/api/webhooks/…",
      }),
    }),
  })
end

gm.screen(
  "enchant.admin",
  { role = "admin", menu = { label = gm.t("admin.title"), icon = "chart", color = "#b4bac9" } },
  function(player)
    return ui.panel({
      title = gm.t("admin.title"),
      icon = "chart",
      (parts.problems()),
      ui.row({
        align = "between",
        parts.note(gm.t("admin.about")),
        ui.button({ label = gm.t("log.title"), icon = "book", style = "plain", screen = "enchant.log" }),
      }),
      ui.tabs({ scrolls_tab(player), edits_tab(), vip_tab(), discord_tab() }),
    })
  end
)

gm.on("discord.failed", function(event)
  if event.channel == "enchant" then
    gm.log.warn("Discord refused the enchant log's webhook, so it is forgotten; set another with enchant.set_webhook")
  end
end)
