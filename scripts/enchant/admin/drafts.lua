-- An admin's changes to a scroll that are not saved yet. Each is checked as it is made, so a draft is always sound.
local gm = require("gristmill")
local drafts = {}

drafts.ATTRIBUTES = {
  "grade",
  "onFail",
  "resetLevel",
  "increment",
  "chanceBonus",
  "minLevel",
  "maxWeapon",
  "maxArmor",
  "maxJewel",
  "safeMax",
  "safeMaxFull",
  "items",
}
drafts.ROW_ATTRIBUTES =
  { "weaponChance", "magicWeaponChance", "armorChance", "fullArmorChance", "jewelChance", "announce" }

local store = gm.store("drafts") -- for each admin: { scroll, target } → { stamp, attributes, rows: level → change }

---The arguments that name a scroll, and any more.
---@param more? table<string, Type>
---@param texts? string[] # Names of optional texts.
---@return table<string, Type>
function drafts.arguments(more, texts)
  local args = more or {}
  args.scroll, args.target = gm.id(), gm.choice({ "WEAPON", "ARMOR", "JEWEL" })
  for _, name in ipairs(texts or {}) do
    args[name] = gm.paragraph(1000, { default = "" })
  end
  return args
end

---@param which table
---@param draft table?
---@return ScrollEdit
local function as_edit(which, draft)
  local rows = {}
  for level, change in pairs(draft and draft.rows or {}) do
    rows[#rows + 1] = { level = level, attributes = change.attributes, remove = change.remove }
  end
  table.sort(rows, function(a, b)
    local first, second = tonumber(a.level:match("%d+")) or 0, tonumber(b.level:match("%d+")) or 0
    return first < second or (first == second and a.level < b.level)
  end)
  return {
    scroll = which.scroll,
    target = which.target,
    stamp = draft and draft.stamp,
    attributes = draft and draft.attributes,
    rows = rows,
  }
end

---@param player Player
---@param which table # With `scroll` and `target`.
---@return ScrollPreview saved
---@return ScrollPreview? drafted # Unless the file has changed under the draft.
---@return ScrollEdit edit # The arguments for `enchant.edit`.
function drafts.view(player, which)
  local saved = gm.enchant.preview(as_edit(which))
  local draft = store:of(player):get({ which.scroll, which.target })
  local edit = as_edit(which, draft)
  if not draft then
    return saved, saved, edit
  end
  return saved, draft.stamp == saved.stamp and gm.enchant.preview(edit) or nil, edit
end

---@param player Player
---@param scroll Scroll
---@return boolean
function drafts.exists(player, scroll)
  return store:of(player):get({ scroll.id, scroll.target }) ~= nil
end

---An attribute as a form shows it.
---@param scroll ScrollPreview
---@param name string
---@return string
function drafts.shown(scroll, name)
  return name == "grade" and scroll.grade or name == "onFail" and scroll.on_fail or scroll.attributes[name] or ""
end

---@param scroll ScrollPreview
---@param level string?
---@return table<string, string>?
function drafts.row(scroll, level)
  for _, row in ipairs(scroll.rows) do
    if row.level == level then
      return row.attributes
    end
  end
end

---@param name string
---@param args table<string, Type>
---@param change fun(draft: table, current: ScrollPreview, args: table)
local function command(name, args, change)
  gm.command(name, args, { role = "admin", doc = gm.t("editor.draft_doc") }, function(player, given)
    if not player then
      gm.refuse("needs_player", "drafts are for the panel; from the console, use enchant.edit")
    end
    local key = { given.scroll, given.target }
    local draft = store:of(player):get(key) or { attributes = {}, rows = {} }
    local current = gm.enchant.preview(as_edit(given, draft))
    draft.stamp = current.stamp
    change(draft, current, given)
    store:of(player):set(key, #gm.enchant.preview(as_edit(given, draft)).changes > 0 and draft or nil)
    player:open("enchant.scroll", { scroll = given.scroll, target = given.target })
  end)
end

command("enchant.draft_scroll", drafts.arguments({}, drafts.ATTRIBUTES), function(draft, current, args)
  for _, name in ipairs(drafts.ATTRIBUTES) do
    if args[name] ~= drafts.shown(current, name) then
      draft.attributes[name] = args[name]
    end
  end
end)

-- With `was` alone it removes that row, and with `level` alone it adds one.
local ROW = { was = gm.text(20, { optional = true }), level = gm.text(20, { optional = true }) }

command("enchant.draft_row", drafts.arguments(ROW, drafts.ROW_ATTRIBUTES), function(draft, current, args)
  if args.was then
    draft.rows[args.was] = { remove = true }
  end
  if args.level then
    local level, attributes = args.level:gsub("%s", ""):gsub("^(%d+)%-%1$", "%1"), {}
    if level ~= args.was and drafts.row(current, level) then
      gm.refuse("row_exists", gm.t("editor.row_exists", { level = level }))
    end
    for _, name in ipairs(drafts.ROW_ATTRIBUTES) do
      attributes[name] = args[name]
    end
    draft.rows[level] = { attributes = attributes }
  end
end)

gm.command(
  "enchant.draft_drop",
  drafts.arguments(),
  { role = "admin", doc = gm.t("editor.draft_doc") },
  function(player, args)
    if player then
      store:of(player):set({ args.scroll, args.target }, nil)
    end
  end
)

gm.on("enchant.edited", function(event)
  local admin = event.admin
  if admin then
    store:of(admin):set({ event.scroll, event.target }, nil)
    admin:toast(gm.t("editor.saved", { file = event.file }), "good")
  end
end)

return drafts
