-- The log and the toasts of a grown town: walls, belts, caravans, quirks and winter's warning.
local gm = require("gristmill")
local notes = require("notes")
local parts = require("parts")
local note = notes.add

gm.on("colony.walled", function(event)
  note(event, "walled", { what = gm.building_name(event.kind), count = event.tiles })
end)

gm.on("colony.belt_laid", function(event)
  local from, to = gm.building_name(event.from), gm.building_name(event.to)
  note(event, "belt_laid", { what = gm.item_name(event.resource), from = from, to = to })
end)

gm.on("colony.traded", function(event)
  local values = { what = gm.item_name(event.resource), count = math.abs(event.amount), gold = math.abs(event.gold) }
  note(event, event.amount < 0 and "sold" or "bought", values)
end)

gm.on("colony.trade_set", function(event)
  note(event, event.on and "trade_on" or "trade_off", { what = gm.item_name(event.resource) })
end)

---@param event event.colony.caravan_arrived|event.colony.caravan_left
local function note_orders(event)
  if next(event.sold) then
    note(event, "orders_sold", { what = parts.listed(event.sold), gold = event.earned })
  end
  if next(event.bought) then
    note(event, "orders_bought", { what = parts.listed(event.bought), gold = event.spent })
  end
end

gm.on("colony.caravan_arrived", function(event)
  notes.tell_those_there(event, note(event, "caravan_arrived"), "good")
  note_orders(event)
end)

gm.on("colony.caravan_left", note_orders)

gm.on("colony.first_made", function(event)
  note(event, "first_made", { what = gm.item_name(event.resource) }, "good")
end)

-- The quirks that have a line of their own.
local TOLD = {
  night_owl = true,
  lark = true,
  chatterbox = true,
  loner = true,
  kindred = true,
  snow_child = true,
  sun_lover = true,
  rambler = true,
  homebody = true,
  tinkerer = true,
  daredevil = true,
  haggler = true,
}

gm.on("colony.quirk_shown", function(event)
  local values = { name = event.name, what = gm.trait_info(event.quirk).name }
  note(event, "quirk." .. (TOLD[event.quirk] and event.quirk or "other"), values)
end)

gm.on("colony.winter_warned", function(event)
  local values = { count = event.missing, left = parts.span(math.max(event.begins_at - event.time, 60)) }
  note(event, event.missing > 0 and "winter_warned" or "winter_ready", values, event.missing > 0 and "bad" or nil)
end)

gm.on("colony.raid_ended", function(event)
  if event.chief then
    note(event, "chief_" .. event.chief, nil, event.chief == "beaten" and "good" or nil)
  end
  if event.breaches > 0 then
    note(event, "breached", { count = event.breaches }, "bad")
  end
end)
