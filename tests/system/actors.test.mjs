import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FAULTY_DISK } from "../support/faults.mjs";
import { CELLAR, cellar, enterCellar, hears, View } from "../support/places.mjs";
import { mod, ROOT, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const RAT = `gm.actor("t.rat", { speed = 20, health = 10, fields = { fed = gm.integer(0, 9, { default = 0 }) },
  on_arrived = function(rat) heard(rat:room(), ("arrived %.1f %.1f"):format(rat.x, rat.y)) end,
  on_blocked = function(rat) heard(rat:room(), "blocked") end,
  on_died = function(rat, by) by:give("cash", 10) if rat:get("fed") == 9 then error("too fat") end end })
  gm.verb("t.strike", { on = "t.rat", label = "Strike", reach = 1.5, cooldown = "1h" }, function(player, rat)
    rat:hurt(10, player)
  end)`;
const COMMANDS = {
  spawn: 'return room:spawn("t.rat", { x = args.x, y = args.y })',
  go: "room:actor(args.id):go_to(args.x, args.y)",
  list: "return { actors = room:actors() }",
  cash: 'return { cash = player:count("cash") }',
  wall: 'room:set_tile(args.x, args.y, "#")',
  feed: 'room:actor(args.id):set("fed", args.x)',
};
const rats = (more = {}) => ({ ...more, top: `${RAT} ${more.top ?? ""}`, commands: { ...COMMANDS, ...more.commands } });

test("an actor walks round walls, says when it has arrived, and says once when there is no way", async (t) => {
  const { ada, view } = await enterCellar(t, rats());
  const { id } = await ada.call("t.spawn", { x: 6.5, y: 1.5 });
  await view.sees(id);
  await ada.call("t.go", { id, x: 2.5, y: 1.5 });
  await hears(ada, "arrived 2.5 1.5");
  const { legs } = view.find(id);
  assert.deepEqual(legs.at(-1), [2.5, 1.5]);
  for (const [index, [x, y]] of legs.slice(1).entries())
    for (let part = 0, [fromX, fromY] = legs[index]; part <= 1; part += 0.02)
      assert.notEqual(CELLAR[Math.floor(fromY + (y - fromY) * part)][Math.floor(fromX + (x - fromX) * part)], "#");

  await ada.call("t.wall", { x: 4, y: 3 });
  await ada.call("t.go", { id, x: 6.5, y: 1.5 });
  await hears(ada, "blocked");
  await ada.call("t.go", { id, x: 1.5, y: 3.5 });
  await hears(ada, "arrived 1.5 3.5");
  assert.deepEqual(await ada.events("toast"), []);
});

test("a death and its loot commit together or not at all, and outlast a kill", async (t) => {
  const { server, ada, view } = await enterCellar(t, rats({ options: "stored = true," }));
  const { cash } = await ada.call("t.cash");
  const [fat, thin] = [await ada.call("t.spawn", { x: 2, y: 2 }), await ada.call("t.spawn", { x: 2.5, y: 1.5 })];
  await ada.call("t.feed", { id: fat.id, x: 9 });
  await view.sees(thin.id);
  assert.equal((await ada.refused("t.strike", { actor: fat.id })).code, "script_error");
  assert.deepEqual(await ada.call("t.cash"), { cash });
  await ada.call("t.strike", { actor: thin.id });
  await view.loses(thin.id);
  assert.deepEqual(view.died, [thin.id]);
  assert.equal(view.find(fat.id).health, 10);

  await server.kill();
  await server.start();
  const back = await server.connect(ada.token);
  assert.deepEqual((await back.call("t.list")).actors, [fat]);
  assert.deepEqual(await back.call("t.cash"), { cash: cash + 10 });
  assert.equal((await back.refused("t.strike", { actor: fat.id })).code, "too_soon");
});

test("a forged verb from too far, through a wall, from another room or too fast gains nothing", async (t) => {
  const top = `gm.verb("t.pet", { on = "t.rat", cooldown = "9s" }, function(player) player:give("cash") end)
    gm.before("t.pet", function(player) return player.name ~= "Cleo" end)`;
  const { server, ada } = await enterCellar(t, rats({ top }));
  const { cash } = await ada.call("t.cash");
  const [near, hidden] = [await ada.call("t.spawn", { x: 2.5, y: 2.5 }), await ada.call("t.spawn", { x: 5.1, y: 1.5 })];
  const codeOf = async (player, actor) => (await player.refused("t.pet", { actor })).code;
  assert.equal(await codeOf(ada, hidden.id), "too_far");
  await ada.call("cellar.move", { x: 3.9, y: 1.5, vx: 30, vy: 0 });
  assert.equal(await codeOf(ada, hidden.id), "no_clear_line");
  assert.equal(await codeOf(ada, "nobody"), "no_such_actor");
  await ada.call("t.pet", { actor: near.id }, "once");
  await ada.call("t.pet", { actor: near.id }, "once");
  assert.equal(await codeOf(ada, near.id), "too_soon");
  const again = await server.connect(ada.token);
  assert.equal(await codeOf(again, near.id), "too_soon");
  assert.deepEqual(await again.call("t.cash"), { cash: cash + 1 });

  const [bram, cleo] = [await server.player("Bram"), await server.player("Cleo")];
  assert.equal(await codeOf(bram, near.id), "not_in_room");
  await bram.call("t.enter", { id: "two" });
  assert.equal(await codeOf(bram, near.id), "no_such_actor");
  await cleo.call("t.enter", { id: "one" });
  assert.equal(await codeOf(cleo, near.id), "not_allowed");
});

test("nearness, touches, timers and projectiles are each heard once", async (t) => {
  const top = `gm.actor("t.guard", { near = 1, on_near = function(a) heard(a:room(), "near") end,
      on_far = function(a) heard(a:room(), "far") end, on_touch = function(a) heard(a:room(), "touch") end,
      on_timer = function(a, what) a:room():shoot("t.arrow", { from = a, toward = a:room():players()[1] }) heard(a:room(), what) end })
    gm.actor("t.arrow", { speed = 30, on_blocked = function(a) heard(a:room(), "wall") end,
      on_hit = function(a, target, by) heard(a:room(), by.kind .. " leaves " .. target:hurt(4, by)) end })`;
  const commands = {
    guard: 'return room:spawn("t.guard", { x = args.x, y = args.y })',
    aim: 'room:actor(args.id):after("10ms", "loose")',
  };
  const { ada } = await enterCellar(t, rats({ top, commands, options: "health = 10," }));
  const { id } = await ada.call("t.guard", { x: 3.5, y: 2.5 });
  for (const [x, y, text] of [
    [2.6, 2.5, "near"],
    [3.4, 2.5, "touch"],
    [1.2, 1.2, "far"],
  ]) {
    await ada.call("cellar.move", { x, y });
    await hears(ada, text);
  }
  await ada.call("t.aim", { id });
  await hears(ada, "loose");
  await hears(ada, "t.guard leaves 6");
  await ada.call("t.aim", await ada.call("t.guard", { x: 6.5, y: 1.5 }).then((other) => ({ id: other.id })));
  await hears(ada, "loose");
  await hears(ada, "wall");
  assert.deepEqual(await ada.events("toast"), []);
  assert.equal((await ada.call("t.list")).actors.length, 2);
});

test("a reload changes an actor in mid-fight, and one whose kind is gone waits whole for its return", async (t) => {
  const commands = { nip: "room:actor(args.id):hurt(3)", fed: 'return { fed = room:actor(args.id):get("fed") }' };
  const { server, ada, view } = await enterCellar(t, rats({ commands }));
  const { id } = await ada.call("t.spawn", { x: 2.5, y: 1.5 });
  await ada.call("t.nip", { id });
  await ada.call("t.feed", { id, x: 4 });
  await view.sees(id, ({ health }) => health === 7);

  server.write(cellar({ commands: { list: COMMANDS.list } }));
  await server.admin("reload");
  await view.loses(id);
  assert.deepEqual((await ada.call("t.list")).actors, []);

  const changed = rats({ commands });
  server.write(cellar({ ...changed, top: changed.top.replace("arrived %", "got to %") }));
  await server.admin("reload");
  await view.sees(id, ({ health }) => health === 7);
  assert.deepEqual(await ada.call("t.fed", { id }), { fed: 4 });
  await ada.call("t.go", { id, x: 3.5, y: 3.5 });
  await hears(ada, "got to 3.5 3.5");
});

test("a client hears only of what is near, and of the rest as it walks there", async (t) => {
  const map = ["S".padEnd(200, "."), ".".repeat(200)];
  const commands = { jump: "player:move_to(args.x, args.y)" };
  const { server, ada, view } = await enterCellar(t, rats({ map, commands }));
  const [far, near] = [await ada.call("t.spawn", { x: 190, y: 1 }), await ada.call("t.spawn", { x: 20, y: 1 })];
  await view.sees(near.id);
  assert.equal(view.find(far.id), undefined);
  await ada.call("t.go", { id: near.id, x: 60, y: 1 });
  await view.loses(near.id);
  await ada.call("t.jump", { x: 170, y: 1 });
  await view.sees(far.id);

  const bram = await server.player("Bram");
  const late = new View(bram);
  await bram.call("t.enter", { id: "one" });
  await bram.call("t.jump", { x: 70, y: 1 });
  await late.sees(near.id);
  assert.equal(late.find(far.id), undefined);
});

test("actors walk round a colony's buildings, and are stored with it", async (t) => {
  const { server, ada } = await enterCellar(t, rats());
  const { colony, buildings } = await ada.call("colony.create", { name: "Oakvale" });
  const [{ x, y, width, height }] = buildings;
  const { id } = await ada.call("t.spawn", { x: x - 0.5, y: y + height / 2 });
  await ada.call("t.go", { id, x: x + width / 2, y: y + height / 2 });
  await hears(ada, "blocked");
  await ada.call("t.go", { id, x: x + width + 0.5, y: y + 0.5 });
  await hears(ada, `arrived ${(x + width + 0.5).toFixed(1)} ${(y + 0.5).toFixed(1)}`);
  await server.restart();
  const back = await server.connect(ada.token);
  await back.call("colony.enter", { colony });
  assert.equal((await back.call("t.list")).actors.find((actor) => actor.id === id).x, x + width + 0.5);
});

test("a failed command takes back every spawn, removal, order and change, and clients hear of none", async (t) => {
  const commands = {
    undone: `local rat = room:actor(args.id)
      rat:set("fed", 3) rat:change({ name = "Ghost" }) rat:hurt(2) rat:move_to(3, 3) rat:go_to(1.5, 3.5) rat:remove()
      room:spawn("t.rat", { x = 2, y = 2 }) room:set_tile(2, 2, "#") room:set_map({ "S." }) player:hurt(5)
      player:enter(cellar:open("other")) room:close() gm.refuse("no")`,
    look: 'return { fed = room:actor(args.id):get("fed"), tile = room:tile(2, 2), health = player:health().health, key = room.key }',
  };
  const { ada, view } = await enterCellar(t, rats({ commands, options: "stored = true, health = 10," }));
  const rat = await ada.call("t.spawn", { x: 6.5, y: 1.5 });
  await view.sees(rat.id);
  const { bytes } = view;
  assert.equal((await ada.refused("t.undone", { id: rat.id })).code, "no");
  assert.deepEqual((await ada.call("t.list")).actors, [rat]);
  const tile = { free: true, solid: false, name: "." };
  assert.deepEqual(await ada.call("t.look", { id: rat.id }), { fed: 0, tile, health: 10, key: "one" });
  assert.equal(view.bytes, bytes);
  await ada.call("t.go", { id: rat.id, x: 1.5, y: 3.5 });
  await hears(ada, "arrived 1.5 3.5");
});

test("a room with nothing moving, or with nobody in it, takes no steps", async (t) => {
  const { server, ada, view } = await enterCellar(t, rats({ commands: { roam: "room:actor(args.id):wander()" } }));
  const steps = () => server.metric("step_delay_seconds_count");
  const comesToRest = () =>
    until(async () => {
      const [before, ticks] = [await steps(), await server.metric("ticks_total")];
      await until(async () => (await server.metric("ticks_total")) > ticks + 1, "two ticks");
      return (await steps()) === before;
    }, "the steps to stop");
  const { id } = await ada.call("t.spawn", { x: 6.5, y: 2.5 });
  await view.sees(id);
  await comesToRest();
  await ada.call("t.roam", { id });
  await view.sees(id, ({ legs }) => legs.length > 1);
  await ada.call("room.leave");
  await comesToRest();
});

test("while the disk is stuck, clients hear where actors and friends walk, but not of a death that is not yet safe", async (t) => {
  const definition = rats({ commands: { roam: "room:actor(args.id):wander({ pause = 0 })" } });
  const { server, ada, view } = await enterCellar(t, definition, { env: FAULTY_DISK });
  const bram = await server.player("Bram");
  await bram.call("t.enter", { id: "one" });
  const [doomed, roamer] = [await ada.call("t.spawn", { x: 2, y: 2 }), await ada.call("t.spawn", { x: 6.5, y: 2.5 })];
  await ada.call("t.roam", { id: roamer.id });
  await view.sees(roamer.id);

  server.write({ "disk-stuck": "" });
  const struck = ada.call("t.strike", { actor: doomed.id });
  const { length } = view.find(roamer.id).legs;
  await view.sees(roamer.id, ({ legs }) => legs.length > length + 3);
  bram.send("cellar.move", { x: 2.25, y: 3.25 });
  await ada.event("avatars", ({ avatars }) => avatars.some(({ x }) => x === 2.25));
  assert.equal(view.find(doomed.id).health, 10);
  fs.rmSync(server.path("disk-stuck"));
  await struck;
  await view.loses(doomed.id);
});

test("through any run of changes, refusals and restarts, a refusal changes nothing and clients see what is there", async (t) => {
  const read = (name) => fs.readFileSync(path.join(ROOT, "tests/support", name), "utf8");
  const files = {
    ...mod("churn", read("churn.lua")),
    "scripts/churn/spec/churn_spec.lua": read("spec/churn_spec.lua"),
  };
  const { stdout } = await new Server(t, { files }).run("mod", "test", "churn");
  assert.match(stdout, /2 successes \/ 0 failures \/ 0 errors/);
});
