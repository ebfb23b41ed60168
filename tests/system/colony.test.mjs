import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { walkInColony } from "../support/walk.mjs";

const HANDY = { "colony.reach": 100, "colony.harvest_cooldown": 0 };
const NO_STOCK = { planks: 0, bread: 0, ore: 0, iron: 0, tools: 0, wool: 0, cloth: 0, coats: 0, gold: 0 };
const HOUSE = { kind: "house", x: 26, y: 26 };

async function found(t, options) {
  const server = await Server.start(t, options);
  const ada = await server.player("Ada");
  await ada.call("colony.create", { name: "Oakvale" });
  const map = await ada.event("colony.map");
  const join = async (name) => {
    const player = await server.player(name);
    await player.call("colony.join", await ada.call("colony.invite"));
    return player;
  };
  return { server, ada, map, join, tree: map.nodes.find(({ kind }) => kind === "tree") };
}

const replay = async (server, { colony }) =>
  JSON.parse((await server.run("colony", "replay", colony, "--json")).stdout);

test("an avatar goes on at its reported velocity, for others and for scripts, until it stops", async (t) => {
  const server = await Server.start(t, {
    files: mod("where", 'gm.command("where", function(player) return player:position() end)'),
  });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await ada.call("colony.create", { name: "Oakvale" });
  await bram.call("colony.join", await ada.call("colony.invite"));
  const { x, y } = await ada.event("avatar.placed");
  await ada.call("colony.move", { x, y, vx: 0, vy: 2 });
  await server.admin("clock.advance", { seconds: 60 });
  assert.deepEqual(await ada.call("where"), { x, y: y + 3 });
  await until(async () => {
    await ada.call("colony.move", { x, y: y + 1, vx: 900, vy: 0 });
    return (await bram.events("avatars")).some(({ avatars }) => avatars.some(({ vx }) => vx === 5));
  }, "the clamped velocity to be seen");
  await ada.call("colony.move", { x: x + 1, y: y + 1 });
  await server.admin("clock.advance", { seconds: 60 });
  assert.deepEqual(await ada.call("where"), { x: x + 1, y: y + 1 });
  assert.deepEqual(await ada.events("avatar.placed"), []);
});

test("a new colony has its Mill, four kinds of node and enough for a house", async (t) => {
  const { ada, map } = await found(t);
  assert.deepEqual([map.size, map.buildings.map(({ kind }) => kind)], [64, ["mill"]]);
  assert.deepEqual([...new Set(map.nodes.map(({ kind }) => kind))].sort(), ["bush", "rock", "tree", "vein"]);
  await ada.call("colony.place_building", HOUSE);
  const { stock, buildings } = await ada.call("colony.show");
  assert.deepEqual(stock, { ...NO_STOCK, wood: 10, stone: 5, food: 20 });
  assert.deepEqual(buildings[1], { ...HOUSE, width: 2, height: 2, damaged: false });
});

test("eight can be members, only by invitation, and one player founds three", async (t) => {
  const { server, ada, map, join } = await found(t);
  for (let i = 2; i <= 8; i++) await join(`Friend ${i}`);
  assert.equal((await ada.events("colony.changed")).at(-1).members.length, 8);
  const invite = await ada.call("colony.invite");
  const late = await server.player("Late");
  assert.equal((await late.refused("colony.join", invite)).code, "colony_full");
  assert.equal((await late.refused("colony.join", { code: "../x" })).code, "bad_invite");
  assert.equal((await late.refused("colony.enter", { colony: map.colony })).code, "not_a_member");
  assert.equal((await late.refused("colony.show")).code, "not_in_room");
  assert.equal((await ada.call("colony.join", invite)).members.length, 8);

  for (const name of ["Two", "Three"]) await ada.call("colony.create", { name });
  assert.equal((await ada.refused("colony.create", { name: "Four" })).code, "too_many_founded");
  assert.equal((await ada.call("colony.list")).colonies.length, 3);
});

test("two who build with the last of the stock at once get one house", async (t) => {
  const { ada, join, tree } = await found(t);
  const bram = await join("Bram");
  for (const site of [
    { x: 31, y: 31 },
    { x: 63, y: 63 },
    { x: tree.x, y: tree.y },
  ]) {
    assert.equal((await ada.refused("colony.place_building", { ...HOUSE, ...site })).code, "blocked");
  }
  const replies = await Promise.all(
    [ada, bram].map((player, i) => player.request("colony.place_building", { ...HOUSE, x: 26 + 2 * i })),
  );
  assert.deepEqual(replies.map((reply) => reply.error?.code).sort(), ["not_enough", undefined]);
  assert.equal((await bram.call("colony.show")).stock.wood, 10);
});

test("gathering needs reach and a rest", async (t) => {
  const { server, ada, tree } = await found(t, { set: { "colony.harvest_cooldown": "1m", "colony.walk_speed": 30 } });
  const harvest = { node: tree.id };
  assert.equal((await ada.refused("colony.harvest", harvest)).code, "too_far");
  assert.equal((await ada.refused("colony.harvest", { node: "9999" })).code, "no_such_node");
  await walkInColony(ada, { x: tree.x + 0.5, y: tree.y + 0.5 });
  await ada.call("colony.harvest", harvest);
  await ada.call("colony.harvest", harvest);
  assert.equal((await ada.refused("colony.harvest", harvest)).code, "too_soon");
  await server.admin("clock.advance", { seconds: 60 });
  assert.deepEqual(await ada.call("colony.harvest", harvest), { resource: "wood", amount: 3, left: 2 });
});

test("a node runs out, and those who are there see it come back", async (t) => {
  const { server, ada, tree } = await found(t, { set: HANDY });
  for (let i = 0; i < 5; i++) await ada.call("colony.harvest", { node: tree.id });
  assert.equal((await ada.refused("colony.harvest", { node: tree.id })).code, "node_spent");
  await ada.events("colony.changed");
  await server.admin("clock.advance", { seconds: "5m" });
  const { nodes } = await ada.event("colony.changed", (change) => change.nodes);
  assert.deepEqual(
    nodes.find(({ id }) => id === tree.id),
    tree,
  );
});

test("an empty colony is unloaded, and has caught up when someone returns", async (t) => {
  const { server, ada, map, tree } = await found(t, { set: { ...HANDY, "colony.raids.first": "1w" } });
  for (let i = 0; i < 5; i++) await ada.call("colony.harvest", { node: tree.id });
  await ada.call("room.leave");
  await server.admin("clock.advance", { seconds: "1d" });
  await until(async () => (await server.admin("server.status")).rooms === 0, "the colony to be unloaded");
  const { tick, stock } = await ada.call("colony.enter", { colony: map.colony });
  assert.ok(tick >= 86400 * 3);
  assert.deepEqual([stock.wood, (await ada.event("colony.map")).nodes], [45, map.nodes]);
  await ada.call("colony.harvest", { node: tree.id });
  const { ok, inputs } = await replay(server, map);
  assert.deepEqual([ok, inputs], [true, 7]);
});

test("a long journal is cut short, and still rebuilds the colony", async (t) => {
  const source =
    'gm.command("pour", function(player) local colony = player:colony() for _ = 1, 500 do colony:give("wood", 1) end end)';
  const { server, ada, map } = await found(t, { files: mod("pour", source) });
  for (let i = 0; i < 42; i++) {
    await ada.call("pour");
    await server.admin("clock.advance", { seconds: 10 });
  }
  const { ok, inputs } = await replay(server, map);
  assert.deepEqual([ok, inputs, (await server.run("audit")).code], [true, 21001, 0]);
});

test("a walk that is too fast is cut short once, and moves still in flight are ignored", async (t) => {
  const { ada, join } = await found(t);
  const bram = await join("Bram");
  const start = await ada.event("avatar.placed");
  for (let step = 1; step <= 6; step++)
    ada.send("colony.move", { x: start.x + step / 2, y: start.y, epoch: start.epoch });
  assert.deepEqual(await ada.events("avatar.placed"), []);
  await bram.event("avatars", ({ avatars }) => avatars.some(({ id, x }) => id === ada.id && x === start.x + 3));

  for (const y of [0, 64, 0]) ada.send("colony.move", { x: start.x + 3, y, epoch: start.epoch });
  const corrections = await ada.events("avatar.placed");
  assert.equal(corrections.length, 1);
  assert.ok(corrections[0].y >= start.y - 10 && corrections[0].y < start.y);
  ada.socket.close();
  assert.deepEqual(await bram.event("avatar.left"), { id: ada.id });
});

test("new rules apply to a running colony, and removing a kind loses nothing", async (t) => {
  const { server, ada, map } = await found(t);
  await ada.call("colony.place_building", HOUSE);
  const shipped = server.read("config/colony.lua");
  server.write({
    "config/colony.lua": `return { edition = 2, resources = { { id = "clay", name = "Clay" } }, storage = { { capacity = 9 } },
      buildings = { mill = { name = "Mill", width = 1, height = 1 } }, goblins = { imp = { health = 1, hit = 1, step = 1 } } }`,
  });
  await server.admin("reload");
  const bare = await ada.call("colony.show");
  assert.deepEqual(
    [bare.stock, bare.buildings.map(({ width }) => width)],
    [{ wood: 10, stone: 5, food: 20, clay: 0 }, [3, 2]],
  );
  assert.equal((await ada.refused("colony.place_building", { ...HOUSE, x: 28 })).code, "unknown_building");

  server.write({ "config/colony.lua": shipped.replace("wood = 20, stone = 10", "wood = 1") });
  await server.admin("reload");
  await ada.call("colony.place_building", { ...HOUSE, x: 28 });
  assert.deepEqual((await ada.call("colony.show")).stock, { ...NO_STOCK, wood: 9, stone: 5, food: 20 });
  assert.equal((await replay(server, map)).ok, true);
});

test("the founder alone revokes, removes, razes and hands over", async (t) => {
  const { server, ada, map, join } = await found(t);
  const [bram, cleo] = [await join("Bram"), await join("Cleo")];
  const area = { x: 0, y: 0, width: 64, height: 64 };
  for (const [op, args] of [
    ["revoke_invite"],
    ["remove_member", { player: "Cleo" }],
    ["hand_over", { player: "Bram" }],
    ["demolish_area", area],
    ["set_webhook"],
  ]) {
    assert.equal((await bram.refused(`colony.${op}`, args)).code, "not_founder");
  }
  const invite = await bram.call("colony.invite");
  await ada.call("colony.remove_member", { player: "Cleo" });
  assert.deepEqual(await cleo.event("colony.removed"), { colony: map.colony });
  assert.equal((await cleo.refused("colony.show")).code, "not_in_room");
  assert.equal((await cleo.refused("colony.join", invite)).code, "bad_invite");
  assert.equal((await ada.refused("colony.hand_over", { player: "Cleo" })).code, "no_such_member");

  assert.equal((await ada.refused("colony.remove_member", { player: "Ada" })).code, "is_founder");
  await ada.call("colony.hand_over", { player: "Bram" });
  await ada.call("colony.place_building", HOUSE);
  await ada.call("colony.place_road", {
    tiles: [
      { x: 31, y: 33 },
      { x: 31, y: 32 },
      { x: 31, y: 34 },
    ],
  });
  await ada.call("colony.leave");
  assert.deepEqual(await bram.call("colony.demolish_area", area), { kinds: ["house"], tiles: 2 });
  const { founder, members, stock } = await bram.call("colony.show");
  assert.deepEqual([founder, members.length, stock.wood, stock.stone], [bram.id, 1, 20, 9]);
  assert.equal((await server.run("audit")).code, 0);
});

test("a job that is refused says why, and changes nothing", async (t) => {
  const { server, ada, map } = await found(t);
  const recruit = (name) => server.run("admin", "colony.recruit", JSON.stringify({ colony: map.colony, name }));
  assert.match((await recruit("Early")).stderr, /no free bed/);
  await server.admin("colony.grant", { colony: map.colony, stock: { wood: 100, stone: 100 }, xp: 80 });
  await ada.call("colony.place_building", HOUSE);
  await ada.call("colony.place_building", { kind: "sawmill", x: 34, y: 34 });
  for (const name of ["One", "Two", "Three"]) await recruit(name);
  const at = { x: 35, y: 35 };
  for (const colonist of ["3", "2"]) await ada.call("colony.assign_job", { colonist, at });
  for (const [args, code] of [
    [{ colonist: "1", at }, "fully_staffed"],
    [{ colonist: "1", at: { x: 26, y: 26 } }, "no_work_there"],
    [{ colonist: "9", at }, "no_such_colonist"],
  ]) {
    assert.equal((await ada.refused("colony.assign_job", args)).code, code);
  }
  await server.admin("clock.advance", { seconds: 60 });
  const { colonists } = await ada.call("colony.show");
  assert.deepEqual(
    colonists.map(({ job, waiting }) => job ?? waiting),
    ["no_job", "sawmill", "sawmill"],
  );
  const { route, work, takes, brings } = colonists[1];
  assert.deepEqual(
    [route[0].slice(0, 2), route.at(-1).slice(0, 2), work.to - work.from, takes, brings],
    [[31.5, 33.5], [31.5, 33.5], 75, "wood", "planks"],
  );
});

const POTTERY = `gm.resource("pot", { name = "Pot", value = 9 })
gm.building("kiln", { name = "Kiln", width = 2, height = 2, cost = { stone = 5 }, workers = 1, work = "10s",
  takes = { stone = 1, wood = 1 }, makes = { pot = 2 }, look = { { shape = "cone", size = { 2, 2, 2 }, color = "#aa5533" } } })`;

test("a mod adds a resource and a building that makes it, which outlast the mod", async (t) => {
  const { server, ada, map } = await found(t);
  server.write(mod("pottery", POTTERY));
  await server.admin("reload");
  const { colony, items, looks } = await ada.call("catalog.show");
  assert.deepEqual(
    [colony.resources.at(-1), colony.buildings.kiln.name, items.pot.name, looks["building.kiln"].length],
    ["pot", "Kiln", "Pot", 1],
  );
  await server.admin("colony.grant", { colony: map.colony, stock: { stone: 3 } });
  await ada.call("colony.place_building", HOUSE);
  await ada.call("colony.place_building", { kind: "kiln", x: 34, y: 34 });
  await server.admin("colony.recruit", { colony: map.colony, name: "Wren" });
  await server.admin("clock.advance", { seconds: "5m" });
  const look = async () => {
    const {
      stock,
      colonists: [{ waiting, needs }],
      buildings,
    } = await ada.call("colony.show");
    return [stock.pot, stock.wood, waiting, needs, buildings.length];
  };
  assert.deepEqual(await look(), [6, 7, "no_input", "stone", 3]);

  server.write({ "scripts/pottery": null });
  await server.admin("reload");
  await ada.call("colony.show");
  await server.admin("clock.advance", { seconds: 1 });
  assert.deepEqual(await look(), [6, 7, "no_job", undefined, 3]);
  server.write(mod("pottery", POTTERY.replace("wood = 1", "wod = 1")));
  assert.match(
    (await server.run("check")).stdout,
    /pottery\/init.lua:\d: buildings.kiln.takes.wod names "wod".*did you mean "wood"/,
  );
});

test("chat reaches the room alone, as it was typed, and only so fast", async (t) => {
  const { server, ada, join } = await found(t);
  const [bram, cleo] = [await join("Bram"), await server.player("Cleo")];
  await cleo.call("colony.create", { name: "Elsewhere" });
  const text = '<b>{name}</b> %s "olá" 👩‍🌾';
  await ada.call("chat.say", { text });
  assert.deepEqual(await bram.events("chat"), [{ text, from: { id: ada.id, name: "Ada" } }]);
  assert.deepEqual(await cleo.events("chat"), []);
  assert.equal((await ada.refused("chat.say", { text: "two\nlines" })).code, "invalid_args");
  const replies = await Promise.all(Array.from({ length: 20 }, () => ada.request("chat.say", { text })));
  assert.equal(replies.at(-1).error.code, "too_chatty");
});

test("a system that is switched off says so, takes its mods with it, and keeps its data", async (t) => {
  const { server, ada, map } = await found(t, { files: mod("farm", "", 'requires = { "colony" }') });
  server.options.set = { "server.systems_off": "colony" };
  await server.restart();
  assert.equal((await (await server.connect(ada.token)).refused("colony.list")).code, "system_off");
  await server.logged(/farm is off, because it needs colony, which is off/);
  server.options.set = {};
  await server.restart();
  assert.equal((await (await server.connect(ada.token)).call("colony.enter", { colony: map.colony })).name, "Oakvale");
});
