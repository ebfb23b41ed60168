local gm = require("gristmill")
local members = {}

members.config = gm.config({
  price = gm.integer(0, nil, { default = 1000, doc = "The cash that founding a guild burns." }),
  size = gm.integer(2, 200, { default = 30, doc = "The most members of one guild." }),
})

---@class Guild
---@field id integer
---@field name string
---@field members Player[] # Oldest first. The first is the leader.

members.guilds = gm.store("guilds") -- id → Guild
members.invites = gm.store("invites") -- for each player: a guild's id → true
members.banks = gm.vault("banks")
local memberships = gm.store("memberships") -- a player's id → their guild's
local names = gm.store("names") -- in lower case → id
local counters = gm.store("counters")

---@param player Player
---@return Guild?
function members.guild_of(player)
  local id = memberships:get(player.id)
  return id and members.guilds:get(id)
end

---@param player Player
---@param must_lead? boolean
---@return Guild
function members.require_guild(player, must_lead)
  local guild = members.guild_of(player)
  if not guild or (must_lead and guild.members[1] ~= player) then
    gm.refuse(guild and "not_leader" or "no_guild", gm.t(guild and "refusals.not_leader" or "refusals.no_guild"))
  end
  return guild --[[@as Guild]]
end

---@param guild Guild
---@param id string
---@return Player member
---@return integer place
function members.require_member(guild, id)
  if memberships:get(id) ~= guild.id then
    gm.refuse("not_a_member", gm.t("refusals.not_a_member"))
  end
  local place = 1
  while guild.members[place].id ~= id do
    place = place + 1
  end
  return guild.members[place], place
end

members.channel = gm.channel(
  "guilds",
  { label = gm.t("channel"), chat = "/g", doc = gm.t("channel_doc"), color = "#8fe08a" },
  function(player)
    local guild = members.guild_of(player)
    return guild and guild.members
  end
)

---@param guild Guild
---@param player Player
local function add(guild, player)
  if members.guild_of(player) then
    gm.refuse("in_a_guild", gm.t("refusals.in_a_guild"))
  elseif #guild.members >= members.config.size then
    gm.refuse("guild_full", gm.t("refusals.full"))
  end
  table.insert(guild.members, player)
  memberships:set(player.id, guild.id)
  members.guilds:set(guild.id, guild)
end

---The bank is the leader's stake, and goes with the last to leave.
---@param guild Guild
---@param id string
local function remove(guild, id)
  local player, place = members.require_member(guild, id)
  local bank = members.banks:at(guild.id)
  members.channel:tell(player, gm.t("news.left", { player = player }))
  table.remove(guild.members, place)
  memberships:set(id, nil)
  bank:remove_stake(player)
  if guild.members[1] then
    members.guilds:set(guild.id, guild)
    if not bank:is_empty() then
      bank:add_stake(guild.members[1])
    end
    return
  end
  bank:pay(player, "cash", bank:count("cash"))
  for item, count in pairs(bank:items()) do
    bank:pay(player, item, count)
  end
  members.guilds:set(guild.id, nil)
  names:set(guild.name:lower(), nil)
end

gm.command(
  "guilds.found",
  { name = gm.text(24), price = gm.integer(0, nil, { optional = true }) },
  function(player, args)
    local name = args.name:gsub("%s+", " "):match("^ ?(.-) ?$")
    if name == "" or names:get(name:lower()) then
      gm.refuse("guild_name_taken", gm.t("refusals.name"))
    end
    gm.check_price(args.price, members.config.price)
    player:spend("cash", members.config.price)
    local guild = { id = counters:add("guilds", 1), name = name, members = {} }
    names:set(name:lower(), guild.id)
    add(guild, player)
    return { guild = guild.id }
  end
)

gm.command("guilds.invite", { player = gm.text(100) }, function(leader, args)
  local guild, guest = members.require_guild(leader, true), gm.player(args.player)
  if not guest then
    return gm.refuse("no_such_player", gm.t("refusals.nobody"))
  end
  if not members.invites:of(guest):get(guild.id) then
    members.invites:of(guest):set(guild.id, true)
    guest:toast(gm.t("news.invited", { name = guild.name }))
  end
end)

gm.command("guilds.answer", { guild = gm.integer(1), join = gm.boolean() }, function(player, args)
  local guild = members.invites:of(player):get(args.guild) and members.guilds:get(args.guild)
  if not guild then
    return gm.refuse("not_invited", gm.t("refusals.not_invited"))
  end
  members.invites:of(player):set(guild.id, nil)
  if args.join then
    add(guild, player)
    members.channel:tell(player, gm.t("news.joined", { player = player }))
  end
end)

gm.command("guilds.leave", function(player)
  remove(members.require_guild(player), player.id)
end)

gm.command("guilds.dismiss", { member = gm.id() }, function(leader, args)
  remove(members.require_guild(leader, true), args.member)
end)

local DISBAND = { role = "moderator", chat = "/disband name", doc = gm.t("disband_doc") }

gm.command("guilds.disband", { name = gm.text(24) }, DISBAND, function(_, args)
  local guild = members.guilds:get(names:get(args.name:lower()) or 0)
  if not guild then
    return gm.refuse("no_such_guild", gm.t("refusals.no_such_guild"))
  end
  for place = #guild.members, 1, -1 do
    remove(guild, guild.members[place].id)
  end
end)

gm.on("player.deleted", function(event)
  local guild = members.guild_of(event.player)
  if guild then
    remove(guild, event.player.id)
  end
end)

gm.export(function(player)
  local guild = members.guild_of(player)
  return guild and { guild = guild.name, is_leader = guild.members[1] == player }
end)

return members
