-- The list of who is at the tavern, and each one's own screen.
local gm = require("gristmill")
local ui = gm.ui
local quests = require("quests")

local OWN_QUESTS = { deliver = true, build = true, stockpile = true, survive_raid = true, population = true }

---@param quest VisitorQuest
---@return Words
local function task(quest)
  local added = quests.added[quest.type]
  if not OWN_QUESTS[quest.type] then
    return added and added.task(quest.amount) or gm.t("quest.withdrawn")
  end
  local name_of = quest.type == "build" and gm.building_name or gm.item_name
  return gm.t("quest." .. quest.type, { count = quest.amount, what = quest.target and name_of(quest.target) })
end

---@param visitor Visitor
---@return Widget
local function progress(visitor)
  local quest = visitor.quest
  if visitor.ready then
    return ui.text(gm.t("needs_bed"), { style = "good" })
  end
  return ui.column({
    quest.type == "survive_raid" and ui.text(task(quest), { style = "strong" })
      or ui.progress({ label = task(quest), value = math.min(visitor.progress, quest.amount), max = quest.amount }),
    ui.countdown({ label = gm.t("leaves_in"), to = visitor.leaves_at }),
  })
end

---@param colony Colony
---@param visitor Visitor
---@return Widget|false
local function hand_over(colony, visitor)
  local quest = visitor.quest
  if quest.type ~= "deliver" or visitor.ready then
    return false
  end
  local count = math.min(colony:stock()[quest.target] or 0, quest.amount - visitor.progress)
  return ui.button({
    label = gm.t(count > 0 and "hand_over" or "none_left", { count = count, what = gm.item_name(quest.target) }),
    icon = "gift",
    disabled = count == 0,
    command = "colony.deliver",
    args = { visitor = visitor.id },
  })
end

---@param person Visitor|Colonist
---@return Widget
local function portrait(person)
  return ui.row({
    person.appearance and ui.figure({ person = person.appearance }),
    person.lore and ui.text(person.lore),
  })
end

gm.screen("colony.visitor", { args = { visitor = gm.id() } }, function(player, args)
  local colony = player:colony()
  for _, visitor in ipairs(colony and colony:visitors() or {}) do
    if colony and visitor.id == args.visitor then
      local traits, status = {}, colony:status()
      for i, trait in ipairs(visitor.traits) do
        traits[i] = ui.row({
          ui.badge(trait.name, { icon = trait.quirk and "sparkles" or "star" }),
          ui.text(trait.about, { style = "muted" }),
        })
      end
      return ui.panel({
        title = visitor.name,
        icon = "user",
        portrait(visitor),
        ui.column(traits),
        ui.divider({ label = gm.t("asks") }),
        ui.text(gm.t("quote", { plea = visitor.plea })),
        progress(visitor),
        not visitor.ready and status.population >= status.beds and ui.text(gm.t("no_bed"), { style = "muted" }),
        hand_over(colony, visitor),
      })
    end
  end
  local colonist = colony and colony:colonist(args.visitor)
  return ui.panel({
    title = colonist and colonist.name or gm.t("title"),
    icon = "user",
    colonist and portrait(colonist),
    ui.text(
      gm.t(colonist and "moved_in" or "gone", { name = colonist and colonist.name }),
      { style = colonist and "good" or "muted" }
    ),
  })
end)

gm.screen(
  "visitors",
  { menu = { label = gm.t("title"), icon = "users", key = "v", color = "#ff9dbe", order = 20 } },
  function(player)
    local colony = player:colony()
    local next_at = colony and colony:status().visitor_at
    local rows = { page_size = 4, empty = gm.t(next_at and "nobody" or colony and "no_tavern" or "nowhere") }
    for i, visitor in ipairs(colony and colony:visitors() or {}) do
      rows[i] = ui.row({
        key = visitor.id,
        align = "between",
        ui.figure({ person = visitor.appearance }),
        ui.button({
          label = visitor.name,
          style = "plain",
          screen = "colony.visitor",
          args = { visitor = visitor.id },
        }),
        progress(visitor),
      })
    end
    return ui.panel({
      title = gm.t("title"),
      icon = "users",
      ui.list(rows),
      next_at and ui.countdown({ label = gm.t("next_in"), to = next_at }),
    })
  end
)
