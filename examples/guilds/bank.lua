-- Any member puts cash and items in, and the leader pays them out. The whole guild hears of both.
local gm = require("gristmill")
local members = require("members")

---Gear and golems are not counted, so they cannot be paid.
---@param holder Player|Vault
---@param item string
local function require_counted(holder, item)
  if item ~= "cash" and not holder:items()[item] then
    gm.refuse("not_enough", gm.t("refusals.none", { what = gm.item_name(item) }))
  end
end

gm.command("guilds.deposit", { item = gm.item_id(), count = gm.integer(1) }, function(player, args)
  local guild = members.require_guild(player)
  local bank = members.banks:at(guild.id)
  require_counted(player, args.item)
  player:pay(bank, args.item, args.count)
  bank:add_stake(guild.members[1])
  local news = { player = player, count = args.count, what = gm.item_name(args.item) }
  members.channel:tell(player, gm.t("news.deposited", news))
end)

gm.command("guilds.pay_out", { member = gm.id(), item = gm.item_id(), count = gm.integer(1) }, function(leader, args)
  local guild = members.require_guild(leader, true)
  local member = members.require_member(guild, args.member)
  local bank = members.banks:at(guild.id)
  require_counted(bank, args.item)
  bank:pay(member, args.item, args.count)
  local news = { player = member, count = args.count, what = gm.item_name(args.item) }
  members.channel:tell(leader, gm.t("news.paid", news))
end)
