-- Tells an admin what they gave or took, and the player too. A hook's words are undone if its command is refused.
local gm = require("gristmill")
local pieces = require("pieces")

---@param command "grant"|"take"
local function announce(command)
  gm.before(command, function(admin, args)
    local player = admin and gm.player(args.player)
    if not player then
      return
    end
    for _, what in ipairs(pieces.things_in(args)) do
      local news = gm.t("receipt." .. command .. ".player", { what = what })
      admin:toast(gm.t("receipt." .. command .. ".admin", { what = what, player = player }), "good")
      if not player:is_online() then
        player:mail({ subject = gm.t("receipt.subject"), body = news })
      elseif player ~= admin then
        player:toast(news, command == "grant" and "good" or "info")
      end
    end
  end)
end

announce("grant")
announce("take")
