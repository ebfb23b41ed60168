-- The screens that change a scroll and its rows. Attributes keep their names from the XML.
local gm = require("gristmill")
local ui = gm.ui
local compare = require("admin.compare")
local drafts = require("admin.drafts")
local parts = require("parts")

local CHOICES = { grade = { "D", "C", "B", "A", "S", "NONE" }, onFail = { "CRYSTALIZE", "KEEP", "DECREASE", "RESET" } }
local OWN_CHANCES = {
  WEAPON = { weaponChance = true, magicWeaponChance = true },
  ARMOR = { armorChance = true, fullArmorChance = true, jewelChance = true },
  JEWEL = { jewelChance = true },
}

---@param which table
---@param more? table
---@return table
local function naming(which, more)
  more = more or {}
  more.scroll, more.target = which.scroll, which.target
  return more
end

---@param which table
---@return Widget
local function drop_button(which)
  return ui.button({
    label = gm.t("editor.drop"),
    style = "plain",
    command = "enchant.draft_drop",
    args = naming(which),
    done = gm.t("editor.dropped"),
  })
end

---@param name string
---@param more table<string, Type>
---@param draw fun(args: table, drafted: ScrollPreview, saved: ScrollPreview, edit: ScrollEdit): Widget
local function screen(name, more, draw)
  gm.screen(name, { role = "admin", args = drafts.arguments(more) }, function(player, args)
    local saved, drafted, edit = drafts.view(player, args)
    return ui.panel({
      title = gm.t("gear.caption", { first = gm.item_name(args.scroll), second = gm.t("target." .. args.target) }),
      icon = "chart",
      drafted and draw(args, drafted, saved, edit)
        or ui.column({ ui.text(gm.t("editor.stale", { file = saved.file }), { style = "bad" }), drop_button(args) }),
    })
  end)
end

---Stays in sight while the rest scrolls.
---@param args table
---@param edit ScrollEdit
---@param moves_safety boolean
---@param is_broken boolean
---@return Widget
local function save_bar(args, edit, moves_safety, is_broken)
  return ui.panel({
    key = "save",
    pinned = true,
    color = parts.DRAFT_COLOR,
    ui.row({
      align = "between",
      ui.text(gm.t(is_broken and "editor.mend_first" or "editor.unsaved"), { style = "strong" }),
      ui.row({
        drop_button(args),
        ui.button({
          label = gm.t("editor.save"),
          icon = "check",
          command = "enchant.edit",
          args = edit,
          disabled = is_broken,
          confirm = moves_safety and gm.t("editor.safe_max_sure") or nil,
        }),
      }),
    }),
  })
end

---@param attributes table<string, string>
---@return string chances
---@return string names
local function chances_of(attributes)
  local chances, names = {}, {}
  for _, name in ipairs(drafts.ROW_ATTRIBUTES) do
    if name ~= "announce" and attributes[name] then
      chances[#chances + 1], names[#names + 1] = attributes[name], name
    end
  end
  return table.concat(chances, " / "), table.concat(names, " / ")
end

---@param args table
---@param drafted ScrollPreview
---@param saved ScrollPreview
---@return Widget
local function rows_table(args, drafted, saved)
  local rows = { columns = { gm.t("editor.level"), gm.t("editor.chance"), "announce", "" } }
  for i, row in ipairs(drafted.rows) do
    local old, chances, names = drafts.row(saved, row.level), chances_of(row.attributes)
    local was = old and chances_of(old)
    local is_changed = not old or was ~= chances or old.announce ~= row.attributes.announce
    rows[i] = ui.row({
      key = row.level,
      ui.text(row.level, { style = "strong" }),
      ui.row({
        ui.text(was and was ~= chances and was .. " → " .. chances or chances, { tooltip = names }),
        is_changed and ui.badge(gm.t("editor.draft_mark"), { color = parts.DRAFT_COLOR }),
      }),
      parts.note(row.attributes.announce or ""),
      ui.button({
        label = gm.t("editor.edit"),
        style = "plain",
        screen = "enchant.row",
        args = naming(args, { level = row.level }),
      }),
    })
  end
  return ui.table(rows)
end

---@param drafted ScrollPreview
---@param saved ScrollPreview
---@return Widget
local function attribute_badges(drafted, saved)
  local badges = {}
  for _, name in ipairs(drafts.ATTRIBUTES) do
    local was, value = drafts.shown(saved, name), drafts.shown(drafted, name)
    if value ~= "" or was ~= "" then
      badges[#badges + 1] = ui.badge(name .. " " .. (was ~= value and was .. " → " or "") .. value, {
        color = was ~= value and parts.DRAFT_COLOR or nil,
        tooltip = gm.t("attribute." .. name),
      })
    end
  end
  return ui.row(badges)
end

screen("enchant.scroll", {}, function(args, drafted, saved, edit)
  local problems, is_broken = parts.problems(saved.file)
  local moves_safety = drafted.safe_max ~= saved.safe_max or drafted.safe_max_full ~= saved.safe_max_full
  local is_draft = #drafted.changes > 0
  return ui.column({
    is_draft and save_bar(args, edit, moves_safety, is_broken),
    problems,
    is_draft and ui.text(table.concat(drafted.changes, "\n")),
    moves_safety and ui.text(gm.t("editor.safe_max"), { style = "bad" }),
    #drafted.warnings > 0 and ui.text(table.concat(drafted.warnings, "\n"), { style = "bad" }),
    compare(saved, drafted),
    ui.divider({ label = saved.file .. ":" .. saved.line }),
    attribute_badges(drafted, saved),
    rows_table(args, drafted, saved),
    ui.row({
      align = "end",
      ui.button({ label = gm.t("editor.settings"), style = "plain", screen = "enchant.settings", args = naming(args) }),
      ui.button({ label = gm.t("editor.add_row"), style = "plain", screen = "enchant.row", args = naming(args) }),
    }),
  })
end)

---@param name string
---@param value string?
---@return Widget
local function field(name, value)
  local fields = { name = name, label = name, value = value, tooltip = gm.t("attribute." .. name) }
  if not CHOICES[name] then
    return ui.input(fields --[[@as ui.Input]])
  end
  fields.options = {}
  for i, choice in ipairs(CHOICES[name]) do
    fields.options[i] = { value = choice, label = choice }
  end
  return ui.select(fields --[[@as ui.Select]])
end

screen("enchant.settings", {}, function(args, drafted)
  local fields = { columns = 3 }
  for i, name in ipairs(drafts.ATTRIBUTES) do
    fields[i] = field(name, drafts.shown(drafted, name))
  end
  return ui.form({
    command = "enchant.draft_scroll",
    args = naming(args),
    submit = gm.t("editor.preview"),
    parts.note(gm.t("editor.blank")),
    ui.grid(fields),
  })
end)

screen("enchant.row", { level = gm.text(20, { optional = true }) }, function(args, drafted)
  local row = drafts.row(drafted, args.level)
  local values, about = row or {}, naming(args, { was = row and args.level })
  local fields = {
    columns = 3,
    ui.input({
      name = "level",
      label = "level",
      value = args.level,
      required = true,
      tooltip = gm.t("attribute.level"),
    }),
  }
  for _, name in ipairs(drafts.ROW_ATTRIBUTES) do
    if name ~= "announce" and (values[name] or OWN_CHANCES[args.target][name]) then
      fields[#fields + 1] = field(name, values[name])
    end
  end
  return ui.column({
    ui.form({
      command = "enchant.draft_row",
      args = about,
      submit = gm.t("editor.preview"),
      parts.note(gm.t("editor.blank")),
      ui.grid(fields),
      field("announce", values.announce),
    }),
    row and ui.button({
      label = gm.t("editor.remove_row"),
      style = "plain",
      command = "enchant.draft_row",
      args = about,
    }),
  })
end)
