-- The Admin screen. Its pages read with gm.query and its buttons send the core's own commands,
-- so it grants nothing itself. Other mods add to it through what this file returns: see docs/console.md.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")
local registry = require("registry")
local backups = require("pages.backups")
local mods = require("pages.mods")
local server = require("pages.server")
local services = require("pages.services")
local vaults = require("pages.vaults")
require("receipts")

for _, page in ipairs({
  { id = "players", role = "moderator", draw = require("pages.players") },
  { id = "server", draw = server.draw, alert = server.alert },
  { id = "backups", draw = backups.draw, alert = backups.alert },
  { id = "mods", draw = mods.draw, alert = mods.alert },
  { id = "economy", draw = require("pages.economy") },
  { id = "vaults", draw = vaults.draw, alert = vaults.alert },
  { id = "services", draw = services.draw, alert = services.alert },
  { id = "invites", draw = require("pages.invites") },
  { id = "log", draw = require("pages.actions") },
}) do
  page.label = gm.t("pages." .. page.id)
  registry.add_page(page)
end

local OPTIONAL = { optional = true }
local ARGS = {
  page = gm.id({ default = "players" }),
  player = gm.id(OPTIONAL),
  search = gm.text(100, OPTIONAL),
  filter = gm.text(100, OPTIONAL),
  before = gm.integer(1, nil, OPTIONAL),
  after = gm.text(200, OPTIONAL),
  item_page = gm.integer(1, nil, { default = 1 }),
  golem_page = gm.integer(1, nil, { default = 1 }),
  asset = gm.id({ default = "cash" }),
  by = gm.choice({ "day", "hour" }, { default = "day" }),
}

---@param page ConsolePage
---@return Widget?
local function alert_row(page)
  local alert = page.alert and page.alert()
  return alert
    and ui.row({
      key = page.id,
      align = "between",
      ui.text(alert, { style = "bad" }),
      pieces.link(gm.t("see", { page = page.label }), { page = page.id }),
    })
end

gm.screen(
  "admin",
  { role = "moderator", args = ARGS, menu = { label = gm.t("title"), icon = "shield", color = "#b4bac9" } },
  function(viewer, args)
    local pages = registry.allowed(registry.pages, viewer)
    local buttons, alerts, shown = {}, {}, pages[1]
    for i, page in ipairs(pages) do
      buttons[i] = pieces.link(page.label, { page = page.id }, page.id == args.page)
      if page.id == args.page then
        shown = page
      else
        alerts[#alerts + 1] = registry.guarded(alert_row, page)
      end
    end
    local content = registry.guarded(shown.draw, viewer, args) --[[@as table?]]
    if content then
      -- So that what was typed on one page does not turn up on the next.
      content.key = content.key or shown.id
    end
    -- A profile needs the room, and has its own way back.
    local is_profile = shown.id == "players" and args.player
    return ui.panel({
      title = gm.t("title"),
      icon = "shield",
      #buttons > 1 and not is_profile and ui.row(buttons),
      #alerts > 0 and ui.column(alerts),
      content,
      not is_profile
        and ui.row({ align = "end", ui.link({ label = gm.t("manual"), icon = "book", url = "/manual/console.html" }) }),
    })
  end
)

gm.command(
  "announce",
  { text = gm.text(300) },
  { role = "moderator", chat = "/announce text", doc = gm.t("running.announce_doc") },
  function(player, args)
    if player and player:is_muted() then
      gm.refuse("muted", gm.t("running.muted"))
    end
    gm.announce(args.text)
  end
)

gm.on("server.stopping", function(event)
  if event.seconds > 0 then
    gm.announce(gm.t("stopping", { count = math.ceil(event.seconds) }))
  end
end)

return { page = registry.add_page, section = registry.add_section }
