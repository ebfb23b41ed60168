local testing = require("gristmill.testing")

local function by_id(actors)
  local found = {}
  for _, actor in ipairs(actors) do
    found[actor.id] = actor
  end
  return found
end

for place, name in ipairs({ "stored", "passing" }) do
  it("keeps a " .. name .. " room whole", function()
    local world = testing.world({ seed = place })
    local ada, bram = world:player("Ada"), world:player("Bram")
    local compared = 0
    for round = 1, 150 do
      ada:call("churn.enter", { place = place })
      bram:call(round % 7 < 5 and "churn.enter" or "room.leave", round % 7 < 5 and { place = place } or nil)
      ada:try("churn.stir", { undo = false })
      world:advance("300ms")

      -- Looking takes a step too, in which a callback may change something, so first let those run out.
      local before, settled = ada:call("churn.look").room, false
      while not settled do
        local again = ada:call("churn.look").room
        before, settled = again, pcall(assert.same, before, again)
      end
      if before then
        local there = by_id(before.actors)
        for _, shown in ipairs(ada:actors()) do
          local actor = assert(there[shown.id], "a client sees one that is gone")
          assert.equal(actor.health, shown.health)
          assert.is_true(math.abs(actor.x - shown.x) + math.abs(actor.y - shown.y) < 3)
          compared = compared + 1
        end
        ada:refused("churn.stir", { undo = true })
        assert.same(before, ada:call("churn.look").room)
      end
      if round % 50 == 0 then
        world:restart()
        ada:connect()
        bram:connect()
      end
    end
    assert.is_true(compared > 500)
  end)
end
