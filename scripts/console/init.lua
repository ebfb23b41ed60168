-- The Admin screen. Its pages read with gm.query and its buttons send the core's own commands,
-- so it grants nothing itself.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

---@class Page
---@field id string
---@field role? string # By default `admin`.
---@field draw fun(viewer: Player, args: table): Widget

---@type Page[]
local PAGES = {
  { id = "players", role = "moderator", draw = require("pages.players") },
  { id = "server", draw = require("pages.server") },
  { id = "mods", draw = require("pages.mods") },
  { id = "economy", draw = require("pages.economy") },
  { id = "services", draw = require("pages.services") },
  { id = "invites", draw = require("pages.invites") },
  { id = "log", draw = require("pages.actions") },
}

local OPTIONAL = { optional = true }
local ARGS = {
  page = gm.id({ default = "players" }),
  search = gm.text(100, OPTIONAL),
  player = gm.id(OPTIONAL),
  asset = gm.id({ default = "cash" }),
  by = gm.choice({ "day", "hour" }, { default = "day" }),
  before = gm.integer(1, nil, OPTIONAL),
}

gm.screen(
  "admin",
  { role = "moderator", args = ARGS, menu = { label = gm.t("title"), icon = "shield", color = "#b4bac9" } },
  function(viewer, args)
    local buttons, shown = {}, PAGES[1]
    for _, page in ipairs(PAGES) do
      if viewer:has_role(page.role or "admin") then
        shown = page.id == args.page and page or shown
        buttons[#buttons + 1] = pieces.link(gm.t("pages." .. page.id), { page = page.id }, page.id == args.page)
      end
    end
    return ui.panel({
      title = gm.t("title"),
      icon = "shield",
      #buttons > 1 and ui.row(buttons),
      shown.draw(viewer, args),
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
  gm.announce(gm.t("stopping", { count = math.ceil(event.seconds) }))
end)
