-- What enchanting adds to a player's profile in the console.
local gm = require("gristmill")
local ui = gm.ui
local console = gm.import("console")
local looks = require("looks")
local parts = require("parts")

if not console then
  return
end

local MOST_OPTIONS, PAGE_SIZE = 500, 9

---@param player Player
---@param piece Gear
---@param is_admin boolean
---@return Widget
local function card(player, piece, is_admin)
  local name = parts.name(piece.item, piece.level)
  return ui.item({
    key = piece.uid,
    item = piece.item,
    figure = looks.figure(piece.item, piece.level),
    label = name,
    caption = piece.equipped and gm.t("admin.worn") or parts.grade(piece.grade),
    tooltip = piece.uid,
    is_admin and ui.button({
      label = gm.t("admin.take"),
      style = "danger",
      command = "take",
      args = { player = player.id, item = piece.item, level = piece.level, piece = piece.uid },
      confirm = gm.t("admin.take_sure", { what = name, player = player }),
    }),
  })
end

---@param player Player
---@return Widget
local function give_form(player)
  local options = {}
  for i, design in ipairs(gm.gear_designs()) do
    options[i] = i <= MOST_OPTIONS and { value = design.id, label = gm.item_name(design.id) } or nil
  end
  return ui.form({
    command = "grant",
    args = { player = player.id },
    submit = gm.t("admin.give_gear"),
    ui.row({
      ui.select({ name = "item", label = gm.t("gift.what"), options = options }),
      ui.number({ name = "level", label = gm.t("editor.level"), value = 0, min = 0 }),
    }),
  })
end

console.section({
  id = "gear",
  label = gm.t("gear.title"),
  role = "moderator",
  draw = function(viewer, player, args)
    local pieces, cards, is_admin = player:gear(), { columns = 3 }, viewer:has_role("admin")
    table.sort(pieces, function(a, b)
      return a.level > b.level or (a.level == b.level and a.item .. a.uid < b.item .. b.uid)
    end)
    local page = gm.page(#pieces, tonumber((args.after or ""):match("^[1-9]%d?$") or "1", 10), PAGE_SIZE)
    for i = page.first, page.last do
      cards[#cards + 1] = card(player, pieces[i], is_admin)
    end
    return ui.column({
      ui.list({
        empty = gm.t("admin.no_gear"),
        page = page.number,
        previous = page.number > 1 and { player = player.id, after = tostring(page.number - 1) } or nil,
        next = page.number < page.count and { player = player.id, after = tostring(page.number + 1) } or nil,
        #cards > 0 and ui.grid(cards),
      }),
      is_admin and give_form(player),
      is_admin and ui.button({
        label = gm.t("log.title"),
        style = "plain",
        screen = "enchant.log",
        args = { player = player.id },
      }),
    })
  end,
})

---@param player Player
---@param vip Vip
---@param key string # Of its text.
---@return Widget
local function tier_row(player, vip, key)
  local about = { tier = vip.tier, player = player }
  return ui.row({
    key = vip.tier,
    align = "between",
    ui.text(gm.t(key, { tier = vip.tier, time = parts.moment(vip.expires_at) })),
    ui.button({
      label = gm.t("admin.revoke"),
      style = "danger",
      command = "vip.revoke",
      args = { player = player.id, tier = vip.tier },
      confirm = gm.t("admin.revoke_tier_sure", about),
      done = gm.t("admin.revoked"),
    }),
  })
end

console.section({
  id = "vip",
  label = "VIP",
  draw = function(_, player)
    local vip = player:vip()
    local rows = { vip and tier_row(player, vip, "vip.until") }
    for i, later in ipairs(vip and vip.waiting or {}) do
      rows[i + 1] = tier_row(player, later, "vip.then_until")
    end
    rows[#rows + 1] = ui.form({
      key = "form",
      command = "vip.grant",
      args = { player = player.id },
      submit = gm.t("admin.grant"),
      done = gm.t("admin.granted"),
      ui.row({ parts.tier_field(), ui.input({ name = "duration", label = gm.t("admin.duration"), value = "30d" }) }),
      parts.note(gm.t("admin.vip_about")),
    })
    return ui.column(rows)
  end,
})
