local testing = require("gristmill.testing")

describe("visitors", function()
  local world, ada, colony

  local function waiting()
    return ada:call("colony.show").visitors
  end

  local function grant(stock)
    world:admin("colony.grant", { colony = colony, stock = stock })
  end

  local function open_tavern(seed)
    world = testing.world({ seed = seed })
    ada = world:player("Ada")
    colony = ada:call("colony.create", { name = "Oakvale" }).colony
    world:advance("1h")
    grant({ wood = 60, stone = 30 })
    ada:call("colony.place_building", { kind = "tavern", x = 25, y = 25 })
  end

  local function meet(quest_type)
    for seed = 1, 20 do
      open_tavern(seed)
      world:advance("2h")
      for _, visitor in ipairs(waiting()) do
        if visitor.quest.type == quest_type then
          return visitor, ada:open("colony.visitor", { visitor = visitor.id })
        end
      end
    end
    error("nobody asks for " .. quest_type)
  end

  it("come within a minute of the tavern, six in two hours, and wait for a day", function()
    open_tavern(1)
    assert.shows(ada:open("visitors"), "Nobody is waiting")
    world:advance("1m")
    local first = assert(waiting()[1])
    local screen = ada:open("colony.visitor", { visitor = first.id })
    assert.equal(first.name, screen.view.title)
    assert.shows(screen, "Leaves in")
    world:advance("119m")
    assert.equal(6, #waiting())
    world:advance("21h58m")
    assert.is_not.shows(screen, "gone on their way")
    world:advance("3m")
    assert.shows(screen, "gone on their way")
  end)

  it("are said to need a tavern only while there is none, and then when the next is due", function()
    open_tavern(1)
    local screen = ada:open("visitors")
    assert.is_not.shows(screen, "once there is a tavern")
    world:advance(math.ceil(screen:find({ label = "The next visitor comes in" }).to - world:now()) - 1)
    assert.equal(0, #waiting())
    world:advance(1)
    assert.equal(1, #waiting())
    ada:call("colony.demolish", { x = 25, y = 25 })
    assert.is_not.shows(screen, "The next visitor")
  end)

  it("take what they asked for, wait for a bed, and keep their name and story", function()
    local visitor, screen = meet("deliver")
    local lore = screen:find({ type = "text" }).text
    grant({ [visitor.quest.target] = visitor.quest.amount })
    screen:press({ type = "button", icon = "gift" })
    assert.shows(screen, "as soon as there is a free bed")
    grant({ wood = 50, stone = 20 })
    ada:call("colony.place_building", { kind = "house", x = 35, y = 26 })
    assert.shows(screen, visitor.name .. " has moved in!")
    assert.shows(ada:open("colony.colonist", { colonist = visitor.id }), lore)
    assert.equal("no_such_visitor", ada:refused("colony.deliver", { visitor = visitor.id }).code)
  end)

  it("show how far a stockpile has got", function()
    local visitor, screen = meet("stockpile")
    local before = screen:find({ type = "progress" }).value
    grant({ [visitor.quest.target] = 1 })
    assert.equal(before + 1, screen:find({ type = "progress" }).value)
    assert.equal("nothing_wanted", ada:refused("colony.deliver", { visitor = visitor.id }).code)
  end)

  it("speak the colony's language, which only its founder sets", function()
    open_tavern(1)
    local bia = world:player("Bia")
    bia:call("colony.join", ada:call("colony.invite"))
    bia:refused("colony.set_language", { language = "pt-BR" })
    ada:call("colony.set_language", { language = "pt-BR" })
    world:advance("1m")
    local told, pasts = ada:open("colony.visitor", { visitor = waiting()[1].id }):text(), 0
    for _, past in pairs(require("builtin.pt_br").pasts) do
      pasts = pasts + (told:find(past:match("[^%[%]{}|]*$"), 1, true) and #past:match("[^%[%]{}|]*$") > 5 and 1 or 0)
    end
    assert.equal(1, pasts)
  end)

  it("have a past for each of the cast, in each language", function()
    for _, language in ipairs({ "en", "pt_br" }) do
      local voice = require("builtin." .. language)
      for _, who in ipairs(require("builtin.cast")) do
        assert.is_string(voice.pasts[who.id], who.id)
      end
    end
  end)
end)
