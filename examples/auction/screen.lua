local gm = require("gristmill")
local ui = gm.ui
local lots = require("lots")

local PAGE_SIZE = 5

---@param player Player
---@param lot Lot
---@return Widget|false
local function action(player, lot)
  if player == lot.seller then
    local args = { lot = lot.id }
    return not lot.bidder
      and ui.button({ label = gm.t("withdraw"), style = "plain", command = "auction.withdraw", args = args })
  end
  return ui.button({
    label = gm.t(player == lot.bidder and "raise" or "bid"),
    style = player == lot.bidder and "plain" or "primary",
    screen = "auction.bid",
    args = { lot = lot.id },
  })
end

---@param player Player
---@param lot Lot
---@param button? Widget|false
---@return Widget
local function lot_row(player, lot, button)
  local standing = player == lot.bidder and "you_lead" or lot.bidder and "leads" or "no_bids"
  return ui.row({
    key = tostring(lot.id),
    align = "between",
    ui.item({
      item = lot.piece.item,
      label = lots.name(lot.piece),
      caption = gm.t("lot", { id = lot.id, seller = lot.seller }),
    }),
    ui.column({
      ui.text(gm.t(standing, { bidder = lot.bidder, cash = lot.bid or lot.least }), {
        style = player == lot.bidder and "good" or "strong",
      }),
      ui.countdown({ to = lot.ends_at }),
    }),
    button,
  })
end

---@param player Player
---@param after integer
---@return Widget
local function all_lots(player, after)
  local rows = lots.open:scan({ after = after, limit = PAGE_SIZE + 1 })
  local earlier = lots.open:scan({ after = after + 1, reverse = true, limit = PAGE_SIZE + 1 })
  local list = {
    empty = gm.t("nothing"),
    next = rows[PAGE_SIZE + 1] and { after = rows[PAGE_SIZE].key },
    previous = earlier[1] and { after = earlier[PAGE_SIZE + 1] and earlier[PAGE_SIZE + 1].key or 0 },
  }
  for i = 1, math.min(#rows, PAGE_SIZE) do
    list[i] = lot_row(player, rows[i].value, action(player, rows[i].value))
  end
  return ui.list(list)
end

---@param player Player
---@return Widget
local function own_lots(player)
  local list = { empty = gm.t("none_of_yours"), page_size = PAGE_SIZE }
  for i, row in ipairs(lots.involved:of(player):scan()) do
    local lot = lots.open:get(row.key)
    list[i] = lot_row(player, lot, action(player, lot))
  end
  return ui.list(list)
end

---@param player Player
---@return Widget
local function sale_form(player)
  local pieces, lengths = {}, {}
  for _, piece in ipairs(player:gear()) do
    pieces[#pieces + 1] = not piece.equipped and { value = piece.uid, label = lots.name(piece) } or nil
  end
  for i, hours in ipairs(lots.config.hours) do
    lengths[i] = { value = hours, label = gm.t("hours", { count = hours }) }
  end
  return #pieces == 0 and ui.text(gm.t("no_gear"), { style = "muted" })
    or ui.form({
      command = "auction.sell",
      submit = gm.t("sell"),
      confirm = gm.t("sure_to_sell", { percent = lots.config.fee_percent }),
      done = gm.t("listed"),
      reset = true,
      ui.select({ name = "piece", label = gm.t("piece"), options = pieces }),
      ui.row({
        ui.number({ name = "price", label = gm.t("opening"), min = 1 }),
        ui.select({ name = "hours", label = gm.t("length"), options = lengths }),
      }),
    })
end

gm.screen("auction", {
  menu = { label = gm.t("title"), icon = "hammer", color = "#d9915a" },
  args = { after = gm.integer(0, nil, { default = 0 }) },
}, function(player, args)
  return ui.panel({
    title = gm.t("title"),
    icon = "hammer",
    ui.tabs({
      ui.tab({ label = gm.t("tabs.all"), all_lots(player, args.after) }),
      ui.tab({ label = gm.t("tabs.own"), own_lots(player) }),
      ui.tab({ label = gm.t("tabs.sell"), sale_form(player) }),
    }),
  })
end)

gm.screen("auction.bid", { args = { lot = gm.integer(1) } }, function(player, args)
  local lot = lots.open:get(args.lot)
  if not lot then
    return ui.panel({ title = gm.t("title"), icon = "hammer", ui.text(gm.t("refusals.closed")) })
  end
  local piece = lot.piece
  return ui.panel({
    title = lots.name(piece),
    icon = "hammer",
    lot_row(player, lot),
    ui.text(gm.t(piece.attack > 0 and "attack" or "defence", { amount = math.max(piece.attack, piece.defence) })),
    ui.form({
      command = "auction.bid",
      args = { lot = lot.id },
      screen = "auction",
      submit = gm.t("place_bid"),
      done = gm.t("bid_placed"),
      -- It has no value, since another player's bid would change that under this one's finger.
      ui.number({ name = "cash", label = gm.t("at_least", { cash = lot.least }), min = lot.least }),
      ui.text(gm.t("escrow"), { style = "muted" }),
    }),
  })
end)
