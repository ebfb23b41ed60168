-- A player's colonies, and handing one to another member.
local gm = require("gristmill")
local ui = gm.ui

---@param colony Colony
---@param is_admin boolean
---@return Widget
local function entry(colony, is_admin)
  local members, options = colony:members(), {}
  for _, member in ipairs(members) do
    options[#options + 1] = member ~= colony.founder and { value = member.id, label = member.name } or nil
  end
  return ui.column({
    key = colony.id,
    ui.text(colony.name, { style = "strong", tooltip = colony.id }),
    ui.text(gm.t("profile.colony", { founder = colony.founder, count = #members }), { style = "muted" }),
    is_admin and #options > 0 and ui.form({
      command = "colony.set_founder",
      args = { colony = colony.id },
      submit = gm.t("profile.hand_over"),
      confirm = gm.t("profile.sure_hand_over", { colony = colony.name, founder = colony.founder }),
      done = gm.t("profile.handed_over", { colony = colony.name }),
      ui.select({ name = "player", label = gm.t("profile.new_founder"), options = options }),
    }),
  })
end

---@param shown table # The result of `player.show`, which has no `colonies` while that system is off.
---@param is_admin boolean
---@return Widget?
return function(shown, is_admin)
  local entries = { empty = gm.t("profile.no_colonies") }
  for i, listed in ipairs(shown.colonies or {}) do
    entries[i] = entry(gm.colony(listed.colony) --[[@as Colony]], is_admin)
  end
  return shown.colonies and ui.list(entries)
end
