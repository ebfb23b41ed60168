-- For script-work.test.mjs: plays heavy cases, and counts what the shipped scripts do.
local testing = require("gristmill.testing")

-- The shipped scripts.call_budget. The estimate that is held to it has a margin of its own.
local LIMIT_MS = 50

local heaviest = { estimated_ms = 0 }

local function describe_work(work)
  local counts = ("%d instructions, %d host calls, %d values"):format(work.instructions, work.host_calls, work.values)
  return ("%s: %.1f ms at %s (%s)"):format(work.what, work.estimated_ms, work.where, counts)
end

local function assert_light(world, what, action)
  local work = world:measure(action)
  work.what = what
  heaviest = work.estimated_ms > heaviest.estimated_ms and work or heaviest
  assert.is_true(work.estimated_ms < LIMIT_MS, describe_work(work))
end

---Opens every screen that needs no arguments, and those that their buttons lead to. Gives the set of their names.
local function open_every_screen(player)
  local queue, tried, opened = {}, {}, {}
  local function note(name, args)
    local keys = {}
    for key, value in pairs(args or {}) do
      keys[#keys + 1] = (key == "page" or key == "tab") and key .. tostring(value) or key
    end
    table.sort(keys)
    local shape = name .. " " .. table.concat(keys, " ")
    if not tried[shape] then
      tried[shape], queue[#queue + 1] = true, { name = name, args = args, shape = shape }
    end
  end
  local function search(widget)
    if widget.screen and not widget.command then
      note(widget.screen, widget.args)
    end
    for _, child in ipairs(widget.children or {}) do
      search(child)
    end
  end
  for _, screen in ipairs(player:call("catalog.show").screens) do
    note(screen.name)
  end
  for _, request in ipairs(queue) do
    local result
    assert_light(player.world, "the screen " .. request.shape, function()
      result = player:try("screen.open", { name = request.name, args = request.args })
    end)
    if result then
      opened[request.name] = true
      search(result.view or {})
      player:call("screen.close", { name = request.name })
    end
  end
  return opened
end

local function grant_golems(world, player, count)
  local uids = {}
  for _, rarity in ipairs({ "common", "rare", "epic", "legendary" }) do
    local granted =
      world:admin("grant", { player = player.id, golem = "stone:" .. rarity .. ":0.5", count = count / 4 })
    for _, uid in ipairs(granted.uids) do
      uids[#uids + 1] = uid
    end
  end
  return uids
end

local function build_town(world, founder)
  local colony = founder:call("colony.create", { name = "Oakvale" }).colony
  local invite = founder:call("colony.invite")
  for i = 2, 8 do
    world:player("Member" .. i):call("colony.join", invite)
  end
  world:admin("colony.grant", { colony = colony, xp = 100000 })
  local kinds, built = { "tavern", "smithy", "sawmill", "bakery", "watchtower", "camp" }, 0
  for site = 0, 14 * 14 - 1 do
    world:admin("colony.grant", { colony = colony, stock = { wood = 200, stone = 200, planks = 200, food = 200 } })
    local kind = kinds[built + 1] or (built % 3 == 0 and "farm" or "house")
    if
      founder:try("colony.place_building", { kind = kind, x = 4 + site % 14 * 4, y = 4 + math.floor(site / 14) * 4 })
    then
      built = built + 1
    end
    if built == 60 then
      break
    end
  end
  for i = 1, 50 do
    world:admin("colony.recruit", { colony = colony, name = "Colonist " .. i })
  end
  assert.equal(50, #founder:call("colony.show").colonists)
end

it("counts a long loop, and many calls to the host, as too heavy", function()
  local world = testing.world({ config = { ["scripts.call_budget"] = "5s" } })
  local ada = world:player("Ada")
  for _, op in ipairs({ "heavy.spin", "heavy.ask" }) do
    local work = world:measure(function()
      ada:call(op)
    end)
    assert.is_true(work.estimated_ms > 50, op)
    assert.matches("^scripts/heavy/init.lua:", work.where)
  end
end)

it("serves an admin with 200 golems, 100 listings beside them, a full backpack and a town of 50", function()
  local world = testing.world({ config = { ["market.listings"] = 100 } })
  local ada, seller = world:player("Ada", { cash = 1e12 }), world:player("Bram", { cash = 1e12 })
  world:admin("role.grant", { player = "Ada", role = "admin" })
  assert_light(world, "granting and listing golems", function()
    assert.equal(200, #grant_golems(world, ada, 200))
    for i, uid in ipairs(grant_golems(world, seller, 100)) do
      seller:call("market.list", { golem = uid, price = 1e9 + i })
    end
  end)
  for id, item in pairs(ada:call("catalog.show").items) do
    world:request(nil, "grant", { player = ada.id, item = id, count = item.unique and 3 or 10 })
  end
  assert_light(world, "building the town", function()
    build_town(world, ada)
  end)

  local opened = open_every_screen(ada)
  for _, name in ipairs({ "golems", "colony", "market", "market.listing", "dex", "gear", "backpack", "admin" }) do
    assert.is_true(opened[name], name)
  end
  assert_light(world, "a day away, and coming back", function()
    for _, player in pairs(world.players) do
      player:disconnect()
    end
    world:advance("1d")
    ada:connect()
    ada:call("quarry.enter")
  end)
  open_every_screen(ada)
  print("The heaviest is " .. describe_work(heaviest))
end)
