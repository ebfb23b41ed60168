-- The screens that a click on a building or a colonist opens.
local gm = require("gristmill")
local ui = gm.ui
local parts = require("parts")
local production = require("production")

---@param colony Colony
---@param building Building
---@return Widget
local function staff(colony, building)
  local rows, others = { empty = gm.t(building.guard_post and "building.no_guards" or "building.no_workers") }, {}
  for _, colonist in ipairs(colony:colonists()) do
    if colonist.at and colonist.at.x == building.x and colonist.at.y == building.y then
      rows[#rows + 1] = ui.row({ key = colonist.id, align = "between", ui.text(colonist.name), parts.doing(colonist) })
    else
      others[#others + 1] = { value = colonist.id, label = colonist.name }
    end
  end
  return ui.column({
    ui.divider({ label = gm.t("building.workers", { workers = building.workers, seats = building.seats }) }),
    ui.list(rows),
    #others > 0 and ui.form({
      command = "colony.assign_job",
      args = { at = { x = building.x, y = building.y } },
      submit = gm.t("building.hire"),
      reset = true,
      ui.select({ name = "colonist", label = gm.t("building.whom"), options = others }),
    }),
  })
end

parts.screen("colony.building", { args = { x = gm.integer(), y = gm.integer() } }, function(_, colony, args)
  local building = colony:building(args.x, args.y)
  if not building then
    return ui.panel({ title = gm.t("title"), ui.text(gm.t("building.gone"), { style = "muted" }) })
  end
  local is_mill = building.kind == "mill"
  return ui.panel({
    title = building.name,
    icon = "house",
    ui.row({
      not is_mill and ui.figure({ figure = { look = "building." .. building.kind } }),
      ui.text(building.about),
    }),
    building.problem and ui.text(parts.reason(building.problem), { style = "bad" }),
    building.damaged and ui.row({
      align = "between",
      ui.text(gm.t("building.damaged"), { style = "bad" }),
      parts.amounts(building.repair_cost),
      ui.button({
        label = gm.t("building.repair"),
        icon = "wrench",
        command = "colony.repair",
        args = args,
        done = gm.t("building.repaired"),
      }),
    }),
    next(building.takes) and ui.row({
      ui.text(gm.t(building.guard_post and "building.takes_in_raids" or "building.takes")),
      parts.amounts(building.takes),
    }),
    next(building.makes) and ui.row({ ui.text(gm.t("building.makes")), parts.amounts(building.makes) }),
    building.boost and ui.text(gm.t("building.boost", { percent = building.boost }), { style = "good" }),
    building.depot and ui.text(gm.t("building.served", building.depot), { style = "muted" }),
    building.stock
      and next(building.stock)
      and ui.row({ ui.text(gm.t("building.holds")), parts.amounts(building.stock) }),
    building.kind == "market" and ui.button({ label = gm.t("market.title"), icon = "shop", screen = "colony.market" }),
    building.seats > 0 and staff(colony, building),
    is_mill and production.mill(colony),
    not is_mill and ui.row({
      align = "end",
      ui.button({
        label = gm.t("building.demolish"),
        style = "danger",
        command = "colony.demolish",
        args = args,
        confirm = gm.t("building.demolish_sure", { what = building.name }),
      }),
    }),
  })
end)

---@param colony Colony
---@param colonist Colonist
---@return Widget|false
local function job_form(colony, colonist)
  local options = {}
  for _, building in ipairs(colony:buildings()) do
    if building.seats > 0 then
      local label =
        { what = building.name, x = building.x, y = building.y, workers = building.workers, seats = building.seats }
      options[#options + 1] = { value = { x = building.x, y = building.y }, label = gm.t("colonist.place", label) }
    end
  end
  return #options > 0
    and ui.form({
      command = "colony.assign_job",
      args = { colonist = colonist.id },
      submit = gm.t("colonist.assign"),
      ui.select({ name = "at", label = gm.t("colonist.job"), options = options, value = colonist.at }),
    })
end

parts.screen("colony.colonist", { args = { colonist = gm.id() } }, function(_, colony, args)
  local colonist, traits = colony:colonist(args.colonist), {}
  if not colonist then
    return ui.panel({ title = gm.t("title"), ui.text(gm.t("colonist.gone"), { style = "muted" }) })
  end
  for i, trait in ipairs(colonist.traits) do
    local badge = trait.id == colonist.quirk and parts.quirk(colonist) or ui.badge(trait.name, { icon = "star" })
    traits[i] = ui.row({ badge, ui.text(trait.about, { style = "muted" }) })
  end
  local worn = {}
  for i, item in ipairs(colonist.wears or {}) do
    worn[i] = ui.badge(gm.t("colonist.has", { what = gm.item_name(item) }), { icon = "check" })
  end
  return ui.panel({
    title = colonist.name,
    icon = "user",
    (colonist.appearance or colonist.lore) and ui.row({
      colonist.appearance and ui.figure({ person = colonist.appearance }),
      colonist.lore and ui.text(colonist.lore),
    }),
    traits[1] and ui.column(traits),
    colonist.mood
      and ui.text(gm.t("colonist.mood_" .. colonist.mood), { style = colonist.mood == "up" and "good" or "bad" }),
    worn[1] and ui.row(worn),
    parts.doing(colonist),
    job_form(colony, colonist),
    colonist.assigned
      and ui.button({ label = gm.t("colonist.free"), style = "plain", command = "colony.assign_job", args = args }),
  })
end)
