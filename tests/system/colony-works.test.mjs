// The later parts of the colony, through the real server: the city, colonies and configs from before them, and mods.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { FAULTY_CLOCK } from "../support/faults.mjs";
import { mod, PASSWORD, ROOT, Server } from "../support/server.mjs";
import { build } from "../support/town.mjs";

const json = async (server, ...args) => JSON.parse((await server.run(...args, "--json")).stdout);
const faults = async (server) => (await server.admin("server.status")).faults;
const released = (name) => fs.readFileSync(path.join(ROOT, "tests/released", name));

const WATCHER = mod(
  "watcher",
  `local heard = gm.store("heard")
  for _, name in ipairs({ "caravan_arrived", "caravan_left", "winter_warned", "quirk_shown", "first_made" }) do
    gm.on("colony." .. name, function() heard:set(name, true) end)
  end
  gm.command("ask", { event = gm.id() }, function(_, args) return { heard = heard:get(args.event) or false } end)
  gm.command("survey", function(player)
    local colony = player:colony()
    local chains = {}
    for _, chain in ipairs(colony:chains()) do
      local kinds = {}
      for i, step in ipairs(chain.steps) do kinds[i] = step.kind end
      chains[chain.product] = { kinds = kinds, at = chain.bottleneck and chain.bottleneck.kind, limit = chain.bottleneck and chain.bottleneck.limit }
    end
    return { chains = chains, gold = colony:market().gold, quote = colony:quote("planks", -2) }
  end)`,
);

test("the city uses every part, keeps its people, and is the same skipping or stepwise", async (t) => {
  const simulate = (...more) => json(new Server(t), "colony", "simulate", "--days", "4", "--preset", "city", ...more);
  const [city, stepped] = [await simulate(), await simulate("--stepwise")];
  assert.equal(city.hash, stepped.hash);
  assert.deepEqual([city.colonists, city.departed, city.winters, city.raids_lost], [50, 0, 1, 0]);
  assert.equal(Object.keys(city.made).length, 11);
  for (const total of ["carted", "conveyed", "caravans", "gold_earned"]) assert.ok(city[total] > 0, total);
  assert.equal((await simulate("--seed", "73")).colonists, 50, "on this map the depot is beside a street");
});

test("a live city is shown, tells scripts its news, trades and is replayed", async (t) => {
  const server = await Server.start(t, { files: WATCHER });
  const ada = await server.player("Ada");
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  await server.admin("colony.set_up", { colony, preset: "city" });
  await server.admin("clock.advance", { seconds: "55h" });
  const map = await ada.call("colony.show");
  // How many belts and walls fit depends on the map.
  assert.ok(map.walls.length > 0 && map.belts.length > 0);
  assert.deepEqual([map.depots[0].road, map.caravan.kind], [true, "drapers"]);
  assert.ok(map.colonists.some(({ mood }) => mood === "up") && map.colonists.some(({ wears }) => wears));
  for (const event of ["caravan_arrived", "caravan_left", "winter_warned", "quirk_shown", "first_made"])
    assert.ok((await ada.call("ask", { event })).heard, event);

  const before = await ada.call("survey");
  assert.deepEqual(before.chains.coats.kinds, ["pasture", "weaver", "tailor"]);
  const sale = await ada.call("colony.trade", { resource: "planks", sell: 2, gold: before.quote });
  assert.deepEqual(sale, { resource: "planks", amount: -20, gold: before.quote });
  assert.equal((await ada.refused("colony.trade", { resource: "planks" })).code, "invalid_args");
  assert.equal((await ada.refused("colony.set_order", { resource: "gold", on: true })).code, "not_delivered");
  const { x, y } = map.buildings.find(({ kind }) => kind === "smelter");
  assert.equal((await ada.call("colony.demolish", { x, y })).kinds[0], "smelter");
  const { at, limit } = (await ada.call("survey")).chains.tools;
  assert.deepEqual([at, limit], ["smelter", "unbuilt"]);
  assert.equal((await json(server, "colony", "replay", colony)).ok, true);
  assert.deepEqual(await faults(server), []);
});

test("a released colony, under its released config with an edit, keeps all that it had and grows", async (t) => {
  const [[name, { colonies }]] = Object.entries(JSON.parse(released("store-1.json")).players);
  const store = zlib.brotliDecompressSync(released("store-1.backup.br"));
  const server = new Server(t, { env: FAULTY_CLOCK, files: { store, "clock-in-1970": "" } });
  assert.equal((await server.run("restore", "store", "--files", "then")).code, 0);
  const edited = server.read("then/config/colony.lua").replace("wood = 20, stone = 10", "wood = 7");
  server.write({ "config/colony.lua": edited });
  await server.start();
  const player = await server.connect((await server.post("/api/logins", { name, password: PASSWORD })).body.token);
  const { colony } = colonies[0];
  const { buildings } = (await player.call("catalog.show")).colony;
  assert.deepEqual([buildings.house.cost, Object.keys(buildings).length], [{ wood: 7 }, 26]);
  const map = await player.call("colony.enter", { colony });
  assert.equal(map.nodes.filter(({ kind }) => kind === "vein").length, 24);

  await server.admin("colony.grant", { colony, xp: 5000, stock: { planks: 500, stone: 500 } });
  await build(player, "market");
  await player.call("colony.set_trade", { resource: "planks", sell_above: 100 });
  await server.admin("clock.advance", { seconds: "10m" });
  const grown = await player.call("colony.show");
  assert.ok(grown.stock.gold > 0 && grown.colonists.length >= map.colonists.length);
  assert.deepEqual(grown.buildings.slice(0, map.buildings.length), map.buildings);
  assert.equal((await json(server, "colony", "replay", colony)).ok, true);
  assert.deepEqual(await faults(server), []);

  server.write({ "config/colony.lua": edited.replaceAll("planks", "boards") });
  const { code, stdout } = await server.run("check");
  assert.equal(code, 0, stdout);
  assert.match(stdout, /the shipped market is left out, since this file has no resource "planks"/);
});

test("a mod adds a node, a quirk, a goblin and a caravan to a colony that is there already", async (t) => {
  const server = await Server.start(t, { set: { "colony.raids.first": "6m" } });
  const ada = await server.player("Ada");
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  const source = `gm.resource("clay", { name = "Clay", price = 7 })
    gm.node("pit", { name = "Pit", resource = "clay", amount = 1, harvests = 3, respawn = "1m", count = 5 })
    gm.quirk("sleepy", { name = "Sleepy", when = "day", up = { walk = 200 } })
    gm.goblin("imp", { health = 1, hit = 1, step = "1m", every = 2 })
    gm.caravan("potters", { name = "Potters", buys = { "clay" } })
    gm.change("building", "market", { level = 1, cost = {} })
    gm.building("wall", { name = "A wall of my own", width = 2, height = 1 })`;
  server.write(mod("pottery", source));
  await server.admin("reload");
  for (const kind of ["house", "market", "wall"]) await build(ada, kind);
  await server.admin("colony.recruit", { colony, name: "Wren", traits: ["sleepy"] });
  await ada.call("colony.set_trade", { resource: "clay", sell_above: 0 });
  await server.admin("clock.advance", { seconds: 365 });
  const map = await ada.call("colony.show");
  assert.equal(map.nodes.filter(({ kind }) => kind === "pit").length, 5);
  assert.deepEqual([map.colonists[0].mood, map.battle.goblins[1].kind, map.buildings[3].width], ["up", "imp", 2]);
  assert.equal((await json(server, "colony", "replay", colony)).ok, true);

  server.write(mod("pottery", 'gm.caravan("potters", { name = "Potters", buys = { "wod", "gold" } })'));
  const { stdout } = await server.run("check");
  assert.match(stdout, /init.lua:2: caravans.potters.buys names "wod", .* did you mean "wood"/);
  assert.match(stdout, /names "gold", which is what it pays in/);
});

test("work redraws a screen that read a colony's status, and one that read less only when that has changed", async (t) => {
  const screens = `for name, read in pairs({
    status = function(colony) return colony:status().xp end,
    headlines = function(colony) return colony:headlines().xp end,
    food = function(colony) return colony:food_missing() end,
  }) do
    local drawn = 0
    gm.screen("watch." .. name, function(player)
      drawn = drawn + 1
      return gm.ui.text(("<%d drawn, %d>"):format(drawn, read(player:colony())))
    end)
  end`;
  const server = await Server.start(t, { files: mod("watch", screens) });
  const ada = await server.player("Ada");
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  await server.admin("colony.grant", { colony, stock: { wood: 100 } });
  await build(ada, "house");
  await server.admin("colony.recruit", { colony, name: "Wren" });
  const shown = ({ view }) => /<(\d+) drawn, (\d+)>/.exec(JSON.stringify(view)).slice(1).map(Number);
  const next = async (name) => shown(await ada.event("screen", (data) => data.name === `watch.${name}`));
  const open = async (name) => shown(await ada.call("screen.open", { name: `watch.${name}` }));
  const [[, xp], [, missing]] = [await open("headlines"), await open("food"), await open("status")];

  for (let i = 0; i < 3; i++) {
    await server.admin("clock.advance", { seconds: 2 });
    await next("status");
  }
  await server.admin("colony.grant", { colony, stock: { stone: 1 } });
  await next("status");
  await server.admin("colony.grant", { colony, xp: 1, stock: { food: 1 } });
  assert.deepEqual(await next("headlines"), [2, xp + 1]);
  assert.deepEqual(await next("food"), [2, missing - 1]);
  await server.admin("clock.advance", { seconds: "70m" });
  assert.ok((await next("food"))[1] > missing - 1, "Wren has eaten");
});

test("each colony has a map of its own, unless the config gives a seed", async (t) => {
  async function maps(mapSeed) {
    const ada = await (await Server.start(t, { mapSeed })).player("Ada");
    const found = async (name) => (await ada.call("colony.create", { name })).nodes;
    return [await found("Oakvale"), await found("Elmvale")];
  }
  assert.notDeepEqual(...(await maps(null)));
  assert.deepEqual(...(await maps(7)));
});
