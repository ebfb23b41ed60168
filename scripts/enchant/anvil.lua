-- One piece of gear, and the flow of enchanting it: pick a scroll, see the odds, confirm, wait, see the result.
local gm = require("gristmill")
local ui = gm.ui
local gifts = require("gifts")
local looks = require("looks")
local parts = require("parts")

-- The roll comes at the end of the suspense, so that no announcement, glow or count can give it away.
local SUSPENSE_SECONDS, ROLL_AFTER_SECONDS = 2, 1.7
local GIVE_UP_SECONDS, SHOWN_SECONDS = 10, 300

local latest = gm.store("latest") -- player's id → { key, time, item, gear, before, result? }

gm.command("enchant.begin", {
  item = gm.id(),
  scroll = gm.id(),
  level = gm.integer(0),
  chance = gm.number(0, 100),
  terms = gm.id({ optional = true }),
}, function(player, args)
  local last = latest:get(player.id)
  if last and not last.result and gm.now() < last.time + GIVE_UP_SECONDS then
    gm.refuse("under_way", gm.t("anvil.under_way"))
  end
  player:enchant(args, ROLL_AFTER_SECONDS)
  for _, piece in ipairs(player:gear()) do
    if piece.uid == args.item then
      latest:set(
        player.id,
        { key = gm.uid(), time = gm.now(), item = piece.uid, gear = piece.item, before = piece.level }
      )
    end
  end
end)

---@param event { player: Player, item: string }
---@param result table
local function conclude(event, result)
  local last = latest:get(event.player.id)
  if last and last.item == event.item then
    -- A second result is from an attempt that was made without this screen.
    last.result = not last.result and result or nil
    latest:set(event.player.id, last.result and last)
  end
end

gm.on("enchant.attempted", function(event)
  conclude(event, { outcome = event.outcome, level = event.level, crystal = event.crystal, crystals = event.crystals })
end)

gm.on("enchant.refused", function(event)
  conclude(event, { outcome = "refused", message = event.message })
end)

gm.on("enchant.restored", function(event)
  latest:set(event.player.id, nil)
end)

gm.command("gear.discard", { item = gm.id() }, function(player, args)
  player:take_gear(args.item)
end)

---@param piece Gear
---@param odds Odds
---@return Text
local function failure(piece, odds)
  if odds.on_failure == "destroyed" and odds.crystal then
    return gm.t("anvil.breaks", { count = odds.crystals, what = gm.item_name(odds.crystal) })
  elseif odds.on_failure == "destroyed" then
    return gm.t("anvil.destroys")
  end
  return gm.t(odds.on_failure == piece.level and "anvil.keeps" or "anvil.lowers", { level = odds.on_failure })
end

---@param piece Gear
---@param scroll string
---@param odds Odds
---@return Widget
local function offer(piece, scroll, odds)
  local certain = odds.chance == 100
  local risky = not certain and odds.on_failure ~= piece.level
  return ui.column({
    ui.row({
      align = "between",
      ui.column({
        ui.text(gm.t("anvil.chance", { chance = odds.chance }), { style = "figure" }),
        odds.vip and ui.badge(gm.t("anvil.with_vip", { tier = odds.vip }), { icon = "crown" }),
      }),
      ui.button({
        label = gm.t("anvil.enchant"),
        icon = "sparkles",
        style = risky and "danger" or "primary",
        command = "enchant.begin",
        args = { item = piece.uid, scroll = scroll, level = piece.level, chance = odds.chance, terms = odds.terms },
        confirm = risky and gm.t("anvil.sure", { chance = odds.chance, failure = failure(piece, odds) }) or nil,
      }),
    }),
    ui.text(gm.t("anvil.success", { level = odds.on_success, power = parts.power(odds) }), { style = "good" }),
    not certain and ui.text(failure(piece, odds), { style = risky and "bad" or "muted" }),
  })
end

---Nothing is chosen for them when their choice has run out, since the next scroll may be far riskier.
---@param player Player
---@param piece Gear
---@param chosen string?
---@return Widget
local function bench(player, piece, chosen)
  local items, cards, terms = player:items(), { columns = 2 }, nil
  for _, scroll in ipairs(parts.scrolls_among(items)) do
    local prospect = player:enchant_prospect(piece.uid, scroll)
    local odds = prospect and prospect.odds
    if prospect then
      local limit = piece.level >= prospect.cap and gm.t("anvil.cap", { level = prospect.cap })
        or gm.t("anvil.min_level", { level = prospect.min_level })
      cards[#cards + 1] = ui.item({
        key = scroll,
        item = scroll,
        count = items[scroll],
        caption = odds and gm.t("anvil.chance", { chance = odds.chance }) or limit,
        selected = odds and scroll == chosen,
        disabled = not odds,
        screen = "gear.piece",
        args = { item = piece.uid, scroll = scroll },
      })
    end
    terms = odds and scroll == chosen and offer(piece, scroll, odds) or terms
  end
  return ui.column({
    ui.divider({ label = gm.t("anvil.title") }),
    #cards > 0 and ui.grid(cards),
    terms or parts.note(gm.t(#cards > 0 and "anvil.pick" or "anvil.no_scrolls")),
  })
end

---@param player Player
---@param piece Gear
---@param verdict Widget?
---@return Widget
local function portrait(player, piece, verdict)
  return ui.row({
    ui.figure({ figure = looks.figure(piece.item, piece.level) }),
    ui.column({
      verdict,
      ui.text(parts.name(piece.item, piece.level), { style = "heading" }),
      ui.row({
        ui.badge(parts.grade(piece.grade)),
        ui.badge(gm.t("kind." .. piece.kind)),
        ui.badge(parts.power(piece)),
      }),
      ui.row({
        ui.button({
          label = gm.t(piece.equipped and "gear.unequip" or "gear.equip"),
          style = piece.equipped and "plain" or "primary",
          command = piece.equipped and "gear.unequip" or "gear.equip",
          args = { item = piece.uid },
          done = gm.t(
            piece.equipped and "gear.unequipped" or "gear.equipped",
            { what = parts.name(piece.item, piece.level) }
          ),
        }),
        ui.button({
          label = gm.t(gifts.recipient(player) and "gear.part_with" or "gear.discard"),
          style = "plain",
          screen = "gear.part_with",
          args = { item = piece.uid },
        }),
      }),
    }),
  })
end

---@param last table
---@return Widget?
local function verdict_on(last)
  local result = last.result
  if not result then
    return nil
  end
  return ui.column({
    ui.text(
      result.message
        or gm.t("result." .. result.outcome, { level = result.level, what = parts.name(last.gear, last.before) }),
      { style = result.outcome == "success" and "good" or "bad" }
    ),
    result.crystal and ui.item({ item = result.crystal, count = result.crystals }),
  })
end

---@param player Player
---@param uid string
---@return Gear?
local function find(player, uid)
  for _, piece in ipairs(player:gear()) do
    if piece.uid == uid then
      return piece
    end
  end
end

gm.screen("gear.piece", { args = { item = gm.id(), scroll = gm.id({ optional = true }) } }, function(player, args)
  local piece, last = find(player, args.item), latest:get(player.id)
  last = last and last.item == args.item and gm.now() < last.time + SHOWN_SECONDS and last or nil
  local verdict = last and verdict_on(last)
  local body = piece and ui.column({ portrait(player, piece, verdict), bench(player, piece, args.scroll) })
    or ui.column({
      last and ui.figure({ figure = looks.figure(last.gear, 0), silhouette = true }),
      verdict or parts.note(gm.t("gear.gone")),
      ui.row({ align = "end", ui.button({ label = gm.t("gear.back"), style = "plain", screen = "gear" }) }),
    })
  return ui.panel({
    title = gm.t("anvil.title"),
    icon = "sparkles",
    not last and body or ui.reveal({
      key = last.key,
      seconds = SUSPENSE_SECONDS,
      label = gm.t("anvil.working"),
      figure = looks.figure(last.gear, last.before),
      style = last.result and (last.result.outcome == "success" and "good" or "bad"),
      last.result and body or parts.note(gm.t("anvil.working")),
    }),
  })
end)

gm.screen("gear.part_with", { args = { item = gm.id() } }, function(player, args)
  local piece, recipient = find(player, args.item), gifts.recipient(player)
  if not piece then
    return ui.panel({ title = gm.t("gear.title"), parts.note(gm.t("gear.gone")) })
  end
  local about = { what = parts.name(piece.item, piece.level) }
  return ui.panel({
    title = about.what,
    icon = "gift",
    recipient and ui.form({
      command = "gear.gift",
      args = args,
      screen = "gear",
      submit = gm.t("gift.give"),
      confirm = gm.t("gift.sure", about),
      recipient,
    }),
    ui.button({
      label = gm.t("gear.discard"),
      icon = "trash",
      style = "danger",
      command = "gear.discard",
      args = args,
      screen = "gear",
      confirm = gm.t("gear.discard_sure", about),
      done = gm.t("gear.discarded", about),
    }),
  })
end)
