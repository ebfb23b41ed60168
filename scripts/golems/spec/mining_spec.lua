local miner = require("spec.miner")
local testing = require("gristmill.testing")

local ONE_BLOW = 1000

describe("the quarry", function()
  it("is reached by a trail from each colony", function()
    local ada = testing.world():player("Ada")
    ada:call("colony.create", { name = "Oakvale" })
    ada:use("golems.trail")
    assert.equal("Ada", ada:call("quarry.show").bases[1].owner.name)
  end)

  it("opens another instance for a ninth player, and lets friends join where there is room", function()
    local world, ada, bia = miner.world()
    for i = 3, 8 do
      world:player("Miner" .. i):call("quarry.enter")
    end
    local ninth = world:player("Ninth")
    assert.are_not.equal(ada:call("quarry.show").quarry, ninth:call("quarry.enter").quarry)
    assert.equal("quarry_full", ninth:refused("quarry.enter", { friend = "ada" }).code)
    bia:disconnect()
    assert.equal("friend_absent", ninth:refused("quarry.enter", { friend = "Bia" }).code)
    assert.equal(
      ada:call("quarry.show").quarry,
      ninth:open("golems.base"):submit("Join them", { friend = "ada" }).quarry
    )
  end)

  it("checks reach, zone and swing rate, pays for a broken rock, and brings it back", function()
    local world, ada = miner.world()
    assert.equal("too_far", ada:refused("quarry.mine", { rock = "0" }).code)
    assert.equal("no_such_rock", ada:refused("quarry.mine", { rock = "48" }).code)
    assert.equal("zone_locked", select(2, miner.swing(ada, 2)).code)
    assert.same({ damage = 4, health = 12 }, (miner.swing(ada)))
    ada:call("quarry.mine", { rock = "0" })
    assert.equal("too_soon", ada:refused("quarry.mine", { rock = "0" }).code)
    miner.swing(ada, 1, "500ms")
    assert.equal(40, miner.swing(ada, 1, "500ms").cash)
    assert.equal(40, ada:count("cash"))
    assert.equal("rock_broken", select(2, miner.swing(ada, 1, "7s")).code)
    world:advance("1s")
    assert.equal(16, ada:call("quarry.show").rocks[1].health)
  end)

  it("takes its damage from the equipped weapon and its enchant level", function()
    local world, ada = miner.world()
    local damages = { miner.swing(ada).damage }
    for i, level in ipairs({ 0, 7 }) do
      local sword = world:admin("grant", { player = "Ada", item = "iron_sword", level = level }).uids[1]
      assert.equal(damages[i], tonumber(ada:open("golems.base"):text():match("(%d+) damage")))
      ada:call("gear.equip", { item = sword })
      damages[i + 1] = miner.swing(ada).damage
    end
    assert.same({ 4, 6 }, { damages[1], damages[2] })
    assert.is_true(damages[3] > damages[2])
  end)

  it("shows a drop to everyone, counts it as produced, and drops scrolls too", function()
    local world, ada, bia = miner.world({
      ["golem.drops.chance"] = 1,
      ["quarry.bare_damage"] = ONE_BLOW,
      ["mods.enchant.mining_percent"] = 100,
    })
    local hud = ada:open("golems.moment")
    local uid = miner.swing(ada).golem
    assert.equal("mine", miner.golem(ada, uid).origin)
    local shown = {}
    for _, effect in ipairs(bia:events("effect")) do
      shown[effect.type] = effect
    end
    assert.equal(ada.id, shown.reveal.to)
    assert.equal(1.01, ada:call("golem.list").dex_multiplier)
    assert.equal(1, ada:count("955") + ada:count("956"))
    assert.shows(hud, "You found a golem!")
    world:advance("20s")
    assert.is_nil(hud.view)
  end)

  it("makes no drop at the cap, and says so", function()
    local _, ada = miner.world({ ["golem.drops.chance"] = 1, ["quarry.bare_damage"] = ONE_BLOW })
    miner.grant(ada, "stone:common:0", 200)
    assert.is_true(miner.swing(ada).missed)
    assert.equal(200, #ada:call("golem.list").golems)
    assert.matches("no room", miner.last_toast(ada))
  end)

  it("uses the lucky chance while a player holds Hunter's Luck", function()
    local world, ada =
      miner.world({ ["golem.drops.chance"] = 0, ["golem.drops.lucky_chance"] = 1, ["quarry.bare_damage"] = ONE_BLOW })
    ada:give("hunters_luck")
    assert.is_string(miner.swing(ada).golem)
    world:admin("take", { player = "Ada", item = "hunters_luck" })
    assert.is_nil(miner.swing(ada).golem)
  end)

  it("sells upgrades for cash and dust, and a rebirth takes them but keeps golems and pedestals", function()
    local _, ada = miner.world()
    local uid, base = miner.mount(ada, "stone:rare:0.4"), ada:open("golems.base")
    assert.equal("not_enough", ada:refused("quarry.rebirth").code)
    ada:give("cash", 200000000)
    assert.equal("not_enough", ada:refused("quarry.upgrade", { what = "pick" }).code)
    assert.equal("too_few_rocks", ada:refused("quarry.upgrade", { what = "zone" }).code)
    ada:give("dust", 6)
    base:press("Sharpen")
    base:press("Add one")
    assert.same({ 200000000 - 2100, 0 }, { ada:count("cash"), ada:count("dust") })
    assert.shows(base, "Pick 1: 5 damage")
    base:press("Be reborn")
    assert.shows(base, "Pick 0: 4 damage")
    assert.shows(base, "Cash a second\n34.5\nRebirth bonus\n×1.25")
    assert.same({ 0, 5, "mounted" }, { ada:count("cash"), #miner.base(ada).pedestals, miner.golem(ada, uid).place })
  end)
end)

describe("a mounted golem", function()
  it("earns its power less upkeep, with fractions carried over", function()
    local world, ada = miner.world()
    miner.mount(ada, "stone:common:0")
    for _ = 1, 125 do
      world:advance("1s")
      ada:give("cash", 1)
    end
    assert.equal(125 + 92, ada:count("cash"))
  end)

  it("earns a quarter outside the quarry, and for eight hours after a logout, restart or not", function()
    local world, ada = miner.world()
    miner.mount(ada, "stone:rare:0.4")
    world:advance("100s")
    assert.equal(2760, ada:count("cash"))
    ada:call("colony.create", { name = "Oakvale" })
    world:advance("100s")
    assert.equal(2760 + 690, ada:count("cash"))
    ada:disconnect()
    world:advance("1h")
    world:restart("3d")
    assert.equal(3450 + 198720, ada:count("cash"))
    ada:connect()
    world:advance("100s")
    assert.equal(3450 + 198720 + 690, ada:count("cash"))
  end)

  it("stops eight hours after the server went down under its owner", function()
    local world, ada = miner.world()
    miner.mount(ada, "stone:rare:0.4")
    world:restart("3d")
    assert.near(198720, ada:count("cash"), 32 * 27.6)
  end)

  it("is carried to a free pedestal within reach, or swapped there", function()
    local _, ada = miner.world()
    local first, second = miner.mount(ada, "stone:rare:0.4"), miner.grant(ada, "sand:epic:0.4")
    ada:open("golems.inspect", { golem = second }):press("Carry")
    assert.equal("pedestal_taken", ada:refused("quarry.mount", { pedestal = 1 }).code)
    assert.equal("too_far", ada:refused("quarry.mount", { pedestal = 4 }).code)
    assert.equal("no_such_pedestal", ada:refused("quarry.mount", { pedestal = 5 }).code)
    ada:open("golems.pedestal", { base = 1, pedestal = 1 }):press({ label = "Epic Sand" })
    assert.same({ "wallet", "mounted" }, { miner.golem(ada, first).place, miner.golem(ada, second).place })
  end)
end)
