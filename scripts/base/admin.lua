local gm = require("gristmill")
local ui = gm.ui

-- Beyond this, a list of names is no use to anyone.
local MOST_LISTED = 200

gm.command(
  "announce",
  { text = gm.text(300) },
  { role = "admin", chat = "/announce text", doc = gm.t("admin.announce_doc") },
  function(_, args)
    gm.announce(args.text)
  end
)

---@return Widget
local function online_tab()
  local online = gm.online()
  local rows = { page_size = 10 }
  for i = 1, math.min(#online, MOST_LISTED) do
    rows[i] = ui.row({
      key = online[i].id,
      align = "between",
      ui.text(online[i].name),
      ui.badge(online[i]:count("cash"), { icon = "coins" }),
    })
  end
  return ui.tab({ label = gm.t("admin.online", { count = #online }), icon = "users", ui.list(rows) })
end

---@return Widget
local function grant_tab()
  return ui.tab({
    label = gm.t("admin.grant"),
    icon = "gift",
    ui.form({
      command = "grant",
      submit = gm.t("admin.grant"),
      ui.input({ name = "player", label = gm.t("admin.player") }),
      ui.input({ name = "item", label = gm.t("admin.item"), value = "cash" }),
      ui.number({ name = "count", label = gm.t("admin.count"), value = 100, min = 1 }),
    }),
  })
end

---@return Widget
local function server_tab()
  return ui.tab({
    label = gm.t("admin.server"),
    icon = "settings",
    ui.form({
      command = "announce",
      submit = gm.t("admin.announce"),
      reset = true,
      ui.input({ name = "text", label = gm.t("admin.message"), max_length = 300 }),
    }),
    ui.divider(),
    ui.button({ label = gm.t("admin.reload"), style = "plain", command = "reload", confirm = gm.t("admin.sure") }),
  })
end

gm.screen("admin", { role = "admin", menu = { label = gm.t("admin.title"), icon = "shield" } }, function()
  local tabs = ui.tabs({ online_tab(), grant_tab(), server_tab() })
  return ui.panel({ title = gm.t("admin.title"), icon = "shield", tabs })
end)
