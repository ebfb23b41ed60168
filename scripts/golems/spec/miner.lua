-- Steps that the specs share.
local testing = require("gristmill.testing")
local miner = {}

---A world with Ada and Bia in the quarry, neither of them protected, and no veins or boulders.
function miner.world(config)
  config = config or {}
  config["quarry.theft.protection"] = config["quarry.theft.protection"] or 0
  config["mods.quarry.vein_every"], config["mods.quarry.boulder_every"] = 0, 0
  local world = testing.world({ config = config })
  local ada, bia = world:player("Ada"), world:player("Bia")
  ada:call("quarry.enter")
  bia:call("quarry.enter")
  return world, ada, bia
end

---Gives the uid of the first.
function miner.grant(player, golem, count)
  return player.world:admin("grant", { player = player.id, golem = golem, count = count }).uids[1]
end

function miner.golem(player, uid)
  for _, golem in ipairs(player.world:admin("player.show", { player = player.id }).golems) do
    if golem.uid == uid then
      return golem
    end
  end
end

function miner.base(player)
  for _, base in ipairs(player:call("quarry.show").bases) do
    if base.owner and base.owner.id == player.id then
      return base
    end
  end
end

---Walks to a pedestal, and gives the arguments that name it.
function miner.approach(player, owner, number)
  local base = miner.base(owner)
  player:walk_to(base.pedestals[number].x, base.pedestals[number].y)
  return { base = base.base, pedestal = number }
end

---Grants a golem and mounts it.
function miner.mount(player, golem, number)
  local uid = miner.grant(player, golem)
  miner.approach(player, player, number or 1)
  player:call("quarry.mount", { golem = uid, pedestal = number or 1 })
  return uid
end

---Holds at the owner's first pedestal until the golem is in hand.
function miner.lift(thief, owner)
  thief:call("quarry.steal", miner.approach(thief, owner, 1))
  thief.world:advance("3s")
end

function miner.run_home(thief)
  local doormat = miner.base(thief).doormat
  thief:walk_to(doormat.x + 1, doormat.y + 1)
  thief:call("quarry.move", { x = doormat.x + 1, y = doormat.y + 1 })
end

---Swings once at the first rock of a zone, when it has had time to come back.
function miner.swing(player, zone, wait)
  local rock = player:call("quarry.show").rocks[(zone or 1) * 12 - 11]
  player.world:advance(wait or "15s")
  player:walk_to(rock.x, rock.y)
  return player:try("quarry.mine", { rock = rock.id })
end

function miner.last_toast(player)
  local toasts = player:events("toast")
  return toasts[#toasts].text
end

return miner
