-- The two leaderboards, across all servers.
local gm = require("gristmill")
local ui = gm.ui
local on_change = require("changes")
local boards = { SCREEN = "dex.boards" }

local SHOWN = 20

local completion, genesis = gm.leaderboard("dex.completion"), gm.leaderboard("dex.genesis")

on_change(function(player, dex)
  local made = 0
  for _, recipe in ipairs(dex.recipes) do
    made = made + (recipe.makes == "genesis" and recipe.made or 0)
  end
  completion:set(player, dex.cells_produced)
  genesis:set(player, made)
end)

---@param leader Leader
---@param player Player
---@return Widget
local function line(leader, player)
  local style = leader.player == player.id and "good" or nil
  return ui.row({
    key = leader.player,
    leader.rank <= 3 and ui.badge(leader.rank, { icon = leader.rank == 1 and "crown" or "medal", color = "#f2b233" })
      or ui.text(leader.rank),
    ui.text(leader.server and gm.t("of", leader) or leader.name, { style = style }),
    ui.text(leader.score, { style = style or "strong" }),
  })
end

---@param player Player
---@param board Leaderboard
---@param name string # Of its texts.
---@param icon Icon
---@return Widget
local function tab(player, board, name, icon)
  local leaders, standing = board:top(SHOWN), board:standing(player)
  local rows = {
    columns = { gm.t("boards.rank"), gm.t("boards.player"), gm.t("boards." .. name .. ".score") },
    empty = gm.t(leaders and "boards.empty" or "boards.waiting"),
  }
  for i, leader in ipairs(leaders or {}) do
    rows[i] = line(leader, player)
  end
  local own = standing.rank and "boards.own" or standing.score > 0 and "boards.own_score" or "boards.unranked"
  return ui.tab({
    label = gm.t("boards." .. name .. ".title"),
    icon = icon,
    ui.text(gm.t("boards." .. name .. ".about"), { style = "muted" }),
    ui.text(gm.t(own, standing), { style = "strong" }),
    ui.table(rows),
  })
end

gm.screen(boards.SCREEN, { menu = false }, function(player)
  -- Genesis is a secret species, until the first to hatch one is announced.
  local is_known = player:dex().seen.genesis or (genesis:top(SHOWN) or {})[1]
  return ui.panel({
    title = gm.t("boards.title"),
    icon = "trophy",
    ui.tabs({
      tab(player, completion, "completion", "book"),
      is_known and tab(player, genesis, "genesis", "sparkles"),
    }),
  })
end)

return boards
