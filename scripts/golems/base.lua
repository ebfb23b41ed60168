-- A player's base: what it earns, and what there is to buy.
local gm = require("gristmill")
local ui = gm.ui
local pieces = require("pieces")

local ICONS = { zone = "mountain", pedestal = "plus", pick = "pickaxe", haul = "coins" }

---@param player Player
---@param miner Miner
---@return Widget
local function pedestals(player, miner)
  local cards = {}
  for number = 1, miner.pedestals do
    local golem = player:mounted(number)
    cards[number] = golem and pieces.owned_card(golem)
      or ui.item({ figure = { look = "quarry.pedestal" }, label = gm.t("base.free") })
  end
  return ui.tab({ label = gm.t("base.pedestals"), icon = "gem", ui.grid(cards), pieces.note(gm.t("base.mounting")) })
end

---@param miner Miner
---@return table<string, Text> # Where each upgrade stands.
local function standings(miner)
  local open = miner.zones[1]
  for _, zone in ipairs(miner.zones) do
    open = zone.open and zone or open
  end
  return {
    zone = gm.t("standing.zone", { name = open.name }),
    pedestal = gm.t("standing.pedestal", { count = miner.pedestals }),
    pick = gm.t("standing.pick", { level = miner.pick, damage = pieces.number(miner.damage) }),
    haul = gm.t("standing.haul", { level = miner.haul, cash = pieces.number(open.cash) }),
  }
end

---@param what string
---@param offer { cash: integer, dust: integer, rocks: integer }
---@param has { cash: integer, dust: integer, rocks: integer }
---@return Widget
local function price(what, offer, has)
  local row, short = {}, false
  for _, need in ipairs({ "rocks", "cash", "dust" }) do
    local lacking = has[need] < offer[need]
    if lacking or (offer[need] > 0 and need ~= "rocks") then
      local text = gm.t(need, { amount = pieces.number(offer[need]) })
      row[#row + 1] = ui.badge(text, { color = lacking and "#d9534f" or nil })
    end
    short = short or lacking
  end
  row[#row + 1] = ui.button({
    label = gm.t("buy." .. what),
    icon = ICONS[what],
    command = "quarry.upgrade",
    args = { what = what, price = offer.cash, dust = offer.dust },
    disabled = short,
    done = gm.t("bought." .. what),
  })
  return ui.row(row)
end

---@param miner Miner
---@param has { cash: integer, dust: integer, rocks: integer }
---@return Widget
local function upgrades(miner, has)
  local rows, standing = {}, standings(miner)
  for i, what in ipairs({ "pick", "haul", "pedestal", "zone" }) do
    local offer = miner.offers[what]
    rows[i] = ui.row({
      key = what,
      align = "between",
      ui.text(standing[what], { style = "strong" }),
      offer and price(what, offer, has) or pieces.note(gm.t("base.finished")),
    })
  end
  return ui.tab({
    label = gm.t("base.upgrades"),
    icon = "pickaxe",
    ui.list(rows),
    pieces.note(gm.t("base.has", { dust = pieces.number(has.dust), rocks = pieces.number(has.rocks) })),
  })
end

---@param miner Miner
---@param cash integer
---@return Widget
local function rebirth(miner, cash)
  return ui.tab({
    label = gm.t("rebirth.title"),
    icon = "sun",
    ui.text(gm.t("rebirth.about")),
    ui.row({
      ui.progress({
        label = gm.t("cash", { amount = pieces.number(miner.rebirth_cost) }),
        value = math.min(1, cash / math.max(1, miner.rebirth_cost)),
      }),
      ui.button({
        label = gm.t("rebirth.start"),
        style = "danger",
        command = "quarry.rebirth",
        args = { price = miner.rebirth_cost },
        disabled = cash < miner.rebirth_cost,
        confirm = gm.t("rebirth.sure"),
      }),
    }),
  })
end

---@return Widget
local function friends()
  return ui.tab({
    label = gm.t("base.friends"),
    icon = "users",
    ui.form({
      command = "quarry.enter",
      submit = gm.t("base.join"),
      ui.input({ name = "friend", label = gm.t("base.friend"), required = true }),
    }),
  })
end

local MENU = { label = gm.t("base.menu"), icon = "pickaxe", key = "u", color = "#ffcf4d", order = 70 }

gm.screen("golems.base", { menu = MENU }, function(player)
  local miner, keeper, is_there = player:miner(), player:keeper(), pieces.is_in_quarry(player)
  local has = { cash = player:count("cash"), dust = player:count("dust"), rocks = miner.rocks }
  return ui.panel({
    title = gm.t("base.title"),
    icon = "pickaxe",
    ui.grid({
      columns = 3,
      pieces.fact(gm.t("base.income"), pieces.number(keeper.income)),
      pieces.fact(
        gm.t("base.rebirth_multiplier"),
        gm.t("times", { amount = pieces.number(keeper.rebirth_multiplier) })
      ),
      pieces.fact(gm.t("base.dex_multiplier"), gm.t("times", { amount = pieces.number(keeper.dex_multiplier) })),
    }),
    not is_there and ui.row({
      align = "between",
      pieces.note(gm.t("base.away", { amount = pieces.number(keeper.away_share * 100) })),
      ui.button({ label = gm.t("base.go"), icon = "mountain", command = "quarry.enter" }),
    }),
    ui.tabs({ upgrades(miner, has), pedestals(player, miner), rebirth(miner, has.cash), friends() }),
  })
end)
