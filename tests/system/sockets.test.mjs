// What the server saves on system calls must never leave a message unread or unsent.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { frame, rawGet, UPGRADE } from "../support/raw.mjs";
import { IMPATIENT, mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

/** The server pings a silent player after half a minute, and would then find that they have gone in any case. */
const SOONER_THAN_A_PING_MS = 25_000;

const FIELD = mod(
  "field",
  `local field = gm.place("field", { map = { "S.......", "........" }, tiles = { S = { spawn = true }, ["."] = {} } })
  gm.command("field.enter", function(player) player:enter(field:open()) end)
  gm.command("field.cheer", function(player) player:room():burst(player, { style = "confetti" }) end)
  gm.command("field.where", function(player) return player:position() end)`,
);

async function twoInAField(t) {
  const server = await Server.start(t, { files: FIELD });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  for (const player of [ada, bram]) await player.call("field.enter");
  await ada.event("avatars", ({ avatars }) => avatars.some(({ id }) => id === bram.id));
  return { server, ada, bram };
}

const openRaw = async (server, name) =>
  rawGet(server, "/ws", { ...UPGRADE, Authorization: `Bearer ${await server.signUp(name)}` });

test("a player who has had their share of time cannot go on moving by asking for no reply", async (t) => {
  const files = { ...FIELD, ...mod("loop", `gm.command("loop", function() while true do end end)`) };
  const server = await Server.start(t, { files, set: { ...IMPATIENT, "scripts.time_per_second": "1ms" } });
  const ada = await server.player("Ada");
  const refill = () => server.admin("clock.advance", { seconds: 600 });
  await refill();
  await ada.call("field.enter");
  await refill();
  await ada.refused("loop");
  ada.send("field.move", { x: 1, y: 0.5 });
  assert.equal((await ada.refused("field.where")).code, "busy");
  await refill();
  assert.deepEqual(await ada.call("field.where"), { x: 0.5, y: 0.5 });
  ada.send("field.move", { x: 1, y: 0.5 });
  assert.deepEqual(await ada.call("field.where"), { x: 1, y: 0.5 });
});

test("a burst that is many times one read is answered whole, with nothing sent after it", async (t) => {
  const server = await Server.start(t);
  const ada = await openRaw(server, "Ada");
  t.after(() => ada.socket.destroy());
  const pings = Array.from({ length: 1500 }, (_, id) => frame(0x81, JSON.stringify({ id, op: "ping" }).padEnd(120)));
  ada.socket.write(Buffer.concat(pings));
  await until(() => ada.received().includes('{"id":1499,"ok":true'), "the last reply");
  assert.equal(
    ada
      .received()
      .toString("latin1")
      .match(/"ok":true/g).length,
    pings.length,
  );
});

test("a player whose last message and hang-up come together is heard, and then gone", async (t) => {
  const server = await Server.start(t);
  const ada = await openRaw(server, "Ada");
  server.signal("SIGSTOP");
  const last = frame(0x81, JSON.stringify({ op: "colony.create", args: { name: "Oakvale" } }));
  await new Promise((sent) => ada.socket.end(last, sent));
  server.signal("SIGCONT");
  await until(
    async () => !(await server.admin("player.show", { player: "Ada" })).online,
    "her to leave",
    SOONER_THAN_A_PING_MS,
  );
  assert.equal((await server.admin("player.show", { player: "Ada" })).colonies.length, 1);
});

test("a connection holds one descriptor, and gives it back", async (t) => {
  const server = await Server.start(t);
  const tokens = await Promise.all(["Ada", "Bram", "Cleo"].map((name) => server.signUp(name)));
  const open = () => fs.readdirSync(`/proc/${server.pid}/fd`).length;
  const players = [];
  for (const token of tokens) players.push(await server.connect(token));
  for (const player of players) player.socket.terminate();
  await until(async () => !(await server.admin("server.status")).players, "them to leave");
  const before = open();
  for (let i = 0; i < 30; i++) await server.connect(tokens[i % tokens.length]);
  await until(() => open() <= before + tokens.length, "the earlier connections to be closed");
});

test("an effect that waits for the room's next step arrives even if that step has no news", async (t) => {
  const { ada, bram } = await twoInAField(t);
  for (let i = 0; i < 5; i++) {
    // Her move keeps the room stepping, and he hears of it before she cheers.
    ada.send("field.move", { x: 1 + i / 10, y: 0.5 });
    await bram.event("avatars", ({ avatars }) => avatars.some(({ x }) => x === 1 + i / 10));
    await ada.call("field.cheer");
    assert.equal(ada.inbox.filter(({ event }) => event === "effect").length, i + 1);
    assert.equal((await bram.event("effect")).player, ada.id);
  }
});

test("a walker is not sent their own course alone, but does hear where they have stopped", async (t) => {
  const { ada, bram } = await twoInAField(t);
  const isAdas = (wanted) => (news) => news.avatars.some((avatar) => avatar.id === ada.id && wanted(avatar));
  const isWalking = isAdas(({ vx }) => vx === 0.5);
  bram.send("field.move", { x: 0.5, y: 1 });
  await ada.event("avatars", ({ avatars }) => avatars.some(({ y }) => y === 1));
  ada.send("field.move", { x: 0.5, y: 0.5, vx: 0.5, vy: 0 });
  await bram.event("avatars", isWalking);
  assert.ok(!(await ada.events("avatars")).some(isWalking));
  ada.send("field.move", { x: 0.75, y: 0.5 });
  await ada.event(
    "avatars",
    isAdas(({ x, vx }) => x === 0.75 && !vx),
  );
});

test("a move that wants no reply is checked and corrected as one that does", async (t) => {
  const { server, ada } = await twoInAField(t);
  const { epoch } = await ada.event("avatar.placed");
  for (const args of [{ x: "1", y: 1 }, { x: 1 }, { x: 1, y: 1, z: 1 }, { x: -1, y: 1 }, [], undefined])
    ada.send("field.move", args);
  ada.send("colony.move", { x: 1, y: 1 });
  ada.send("field.move", { x: 1, y: 1, epoch: epoch - 1 });
  assert.deepEqual(await ada.call("field.where"), { x: 0.5, y: 0.5 });
  ada.send("field.move", { x: 100, y: 0.5 });
  const placed = await ada.event("avatar.placed");
  assert.ok(placed.epoch === epoch + 1 && placed.x < 8);
  await ada.call("room.leave");
  ada.send("field.move", { x: 1, y: 1 });
  assert.equal((await ada.refused("field.move", { x: 1, y: 1 })).code, "not_in_room");
  assert.deepEqual((await server.admin("server.status")).faults, []);
});
