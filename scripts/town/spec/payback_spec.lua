local testing = require("gristmill.testing")
local player = require("spec.player")
local sites = require("spec.sites")

-- Roughly what a caravan asks in gold for one unit of `value`, so that a cost in gold can be set against goods.
local VALUE_OF_GOLD = 2
local VALUES = { food = 1, stone = 2, bread = 5, planks = 6, iron = 18, tools = 70, gold = VALUE_OF_GOLD }

describe("what pays", function()
  local world, ada, colony

  local function look()
    return player.look(ada)
  end

  ---A colony at the last level on an empty meadow, whose people need no food and have no tools.
  local function begin(config)
    config = config or {}
    config["colony.hunger.arrival_meal"], config["colony.raids.first"] = "30d", "30d"
    for _, node in ipairs({ "tree", "rock", "bush", "vein" }) do
      config["colony.nodes." .. node .. ".count"] = 0
    end
    world = testing.world({ config = config })
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    local plenty = { wood = 9000, stone = 20000, planks = 20000, iron = 9000, tools = 100, gold = 9000 }
    world:admin("colony.grant", { colony = colony, stock = plenty, xp = 200000 })
    repeat
    until not ada:try("colony.upgrade_mill")
  end

  local function worth(stock)
    local total = 0
    for resource, value in pairs(VALUES) do
      total = total + value * stock[resource]
    end
    return total
  end

  local function spending(action)
    local before = worth(look().stock)
    action()
    return before - worth(look().stock)
  end

  local function hire(count)
    for _ = 1, math.ceil(count / 3) do
      player.place(ada, "house", { x = 50, y = 50 })
    end
    for number = 1, count do
      world:admin("colony.recruit", { colony = colony, name = "Worker " .. number })
    end
  end

  ---What the colony makes in three days, going by one settled hour. Spare tools are taken away first.
  local function yield()
    local stock = look().stock
    world:admin("colony.grant", { colony = colony, stock = { tools = -stock.tools } })
    world:advance("70m")
    local before = worth(look().stock)
    world:advance("1h")
    return (worth(look().stock) - before) * 72
  end

  ---The gain from `improve` over three days, less its cost. `lay_out` builds the colony that it improves.
  local function payback(lay_out, improve)
    local yields, cost = {}, 0
    for run = 1, 2 do
      begin()
      lay_out()
      cost = run == 2 and spending(improve) or 0
      yields[run] = yield()
    end
    return yields[2] - yields[1] - cost
  end

  local function join(from, to)
    local map = look()
    ada:call("colony.place_belt", { tiles = sites.line(map, sites.last(map, from), sites.last(map, to)) })
  end

  local function pave_to(site)
    ada:try("colony.place_road", { tiles = sites.line(look(), site) })
  end

  it("is a conveyor from a far farm to the Mill, even with a road there", function()
    assert.is_true(payback(function()
      pave_to(player.place(ada, "farm", { x = 10, y = 31 }))
      hire(3)
    end, function()
      join("farm", "mill")
    end) > 0)
  end)

  it("is not a conveyor from a farm at the door to a far bakery", function()
    assert.is_true(payback(function()
      player.place(ada, "farm")
      pave_to(player.place(ada, "bakery", { x = 10, y = 31 }))
      hire(5)
    end, function()
      join("farm", "bakery")
    end) < 0)
  end)

  ---Ten colonists and four farms round a place, with roads. With a depot, one of them carts.
  local function carting(place)
    return payback(function()
      player.place(ada, "tavern", place)
      for _ = 1, 4 do
        pave_to(player.place(ada, "farm", place))
      end
      ada:call("colony.demolish", { x = sites.last(look(), "tavern").x, y = sites.last(look(), "tavern").y })
      hire(10)
    end, function()
      player.place(ada, "depot", place)
    end)
  end

  it("is a depot among far farms, and not among near ones", function()
    assert.is_true(carting({ x = 5, y = 31 }) > 0)
    assert.is_true(carting({ x = 30, y = 39 }) < 0)
  end)

  it("is no loop of trades, in any season, even through a workshop", function()
    begin({ ["colony.winter.every"] = "54h", ["colony.winter.lasts"] = "27h", ["colony.trade.recovery_percent"] = 100 })
    local catalog, least_asked, most_paid = ada:call("catalog.show").colony, {}, {}
    player.place(ada, "market")
    for _, resource in ipairs(catalog.resources) do
      world:admin("colony.grant", { colony = colony, stock = { [resource] = 10000 - look().stock[resource] } })
    end
    world:advance("10m")
    for _ = 1, 6 do
      for _, resource in ipairs(catalog.resources) do
        local sold = ada:try("colony.trade", { resource = resource, sell = 1 })
        local bought = ada:try("colony.trade", { resource = resource, buy = 1 })
        most_paid[resource] = math.max(most_paid[resource] or 0, sold and sold.gold or 0)
        least_asked[resource] = math.min(least_asked[resource] or math.huge, bought and -bought.gold or math.huge)
      end
      world:advance("9h")
    end
    for _, resource in ipairs(catalog.resources) do
      assert.is_true(resource == "gold" or most_paid[resource] > 0, resource)
      assert.is_true(least_asked[resource] > most_paid[resource], resource)
    end
    for id, kind in pairs(catalog.buildings) do
      local cost, product, amount = 0, next(kind.makes)
      for resource, taken in pairs(kind.takes) do
        cost = cost + taken * least_asked[resource]
      end
      assert.is_true(cost == 0 or not product or cost >= amount * most_paid[product], id)
    end
  end)
end)
