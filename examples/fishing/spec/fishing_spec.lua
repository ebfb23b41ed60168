local testing = require("gristmill.testing")

describe("fishing", function()
  local world, ada

  local function angler(name)
    local player = world:player(name)
    player:call("colony.create", { name = name .. "'s town" })
    return player
  end

  local function wait_for_bite(player)
    player:use("fishing.pond")
    player:events("toast")
    for _ = 1, 6 do
      world:advance("1s")
      if #player:events("toast") > 0 then
        return
      end
    end
    error("no bite")
  end

  local function catch(player)
    wait_for_bite(player)
    return player:use("fishing.pond").grams
  end

  before_each(function()
    world = testing.world()
    ada = angler("Ada")
  end)

  it("digs one pond in each colony", function()
    ada:call("colony.join", ada:call("colony.invite"))
    local ponds = 0
    for _, prop in ipairs(ada.props) do
      ponds = ponds + (prop.kind == "fishing.pond" and 1 or 0)
    end
    assert.equal(1, ponds)
  end)

  it("lands a fish only just after the bite", function()
    ada:use("fishing.pond")
    ada:use("fishing.pond")
    wait_for_bite(ada)
    world:advance("3s")
    ada:use("fishing.pond")
    assert.equal(0, ada:count("fish"))

    world:advance("1m")
    catch(ada)
    assert.equal(1, ada:count("fish"))
  end)

  it("ranks each angler's heaviest fish of the weekend", function()
    local board = ada:open("fishing")
    catch(ada)
    assert.shows(board, "Starts in")
    world:advance("5d")
    assert.shows(board, "Nobody has caught anything yet.")

    local heaviest = math.max(catch(ada), catch(ada), catch(ada), catch(ada))
    assert.shows(board, "1\nAda\n" .. heaviest .. " g")
    assert.equal(1, #board:find_all({ type = "row" }))
  end)

  it("mails the prizes once, even if the server is down when the weekend ends", function()
    local bram = angler("Bram")
    world:advance("5d")
    local winner, second = ada, bram
    if catch(ada) < catch(bram) then
      winner, second = bram, ada
    end
    world:restart("3d")
    world:advance("2w")

    for player, cash in pairs({ [winner] = 1000, [second] = 500 }) do
      player:connect()
      local letters = player:call("mail.list").letters
      assert.equal(1, #letters)
      player:call("mail.claim", { letter = letters[1].id })
      assert.equal(cash, player:count("cash"))
    end
  end)
end)
