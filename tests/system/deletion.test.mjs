// A deleted account is gone from all that the server keeps, and a player can download what it keeps until then.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { BOT_SETTINGS } from "../support/bots.mjs";
import { ADDRESS, deleteAccount, leave, leaveFootprints, NAME, occurrences } from "../support/footprints.mjs";
import { audited, join } from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { withOldAccounts } from "../support/released.mjs";
import { mod, ROOT, Server } from "../support/server.mjs";
import { storedBytes } from "../support/stored.mjs";
import { until } from "../support/until.mjs";

const bearing = ({ token }) => ({ authorization: `Bearer ${token}` });

const inNewBackup = async (server, ...words) => occurrences(await storedBytes(server), ...words);

/** Systems erase in slices, so this waits for a search to come up empty. */
async function becomesEmpty(search) {
  await until(async () => (await search()).length === 0, "the erasing", 20_000).catch(() => {});
  assert.deepEqual(await search(), []);
}

test("after playing every system and leaving, a player's name and address are in no new backup", async (t) => {
  const server = await Server.start(t, { set: BOT_SETTINGS });
  const { player } = await leaveFootprints(server);
  for (const word of [NAME, ADDRESS]) assert.ok((await inNewBackup(server, word)).length > 0, word);
  await leave(server, player);
  await becomesEmpty(() => inNewBackup(server, NAME, ADDRESS));
  assert.deepEqual((await server.admin("server.status")).faults, []);
  await audited(server);
});

test("nor are they in a shared exchange, and a reconcile does not bring them back", async (t) => {
  const database = await Postgres.start(t, { fsync: "off" });
  const server = await join(t, database, "main", { set: BOT_SETTINGS });
  const inExchange = async () => {
    const dump = await database.run("pg_dump", database.url, "--data-only");
    const bytes = [...dump.matchAll(/\\\\x([0-9a-f]+)/g)].map(([, hex]) => Buffer.from(hex, "hex"));
    return occurrences(Buffer.concat([Buffer.from(dump), ...bytes]), NAME, ADDRESS);
  };
  const { player } = await leaveFootprints(server);
  await until(async () => (await inExchange()).length > 0, "the name to reach the exchange");
  await leave(server, player);
  await becomesEmpty(inExchange);
  await server.admin("market.reconcile");
  await becomesEmpty(() => inNewBackup(server, NAME, ADDRESS));
});

test("nobody's address is kept for more than 30 days", async (t) => {
  const server = await Server.start(t, { set: BOT_SETTINGS });
  await leaveFootprints(server);
  assert.ok((await inNewBackup(server, ADDRESS)).length > 0);
  await server.admin("clock.advance", { seconds: "30d" });
  await becomesEmpty(() => inNewBackup(server, ADDRESS));
});

test("an account that an earlier release deleted is erased after the upgrade", async (t) => {
  const server = await withOldAccounts(t);
  for (const word of [NAME, ADDRESS]) assert.ok(occurrences(fs.readFileSync(server.path("store")), word).length > 0);
  await server.start();
  // That release wrote the founder's name into some visitors' stories, where nothing marks it as one.
  const isStory = (found) => found.includes(`They say ${NAME} started`);
  await becomesEmpty(async () => (await inNewBackup(server, NAME, ADDRESS)).filter((found) => !isStory(found)));
  assert.deepEqual((await server.admin("server.status")).faults, []);
});

test("a backup holds no piece of a deleted row, and the whole of a store that is copied in slices", async (t) => {
  const source = `local rows = gm.store("rows")
    gm.command("put", { first = gm.integer(), count = gm.integer(), text = gm.text(), times = gm.integer() }, function(_, args)
      for key = args.first, args.first + args.count - 1 do rows:set(key, args.text:rep(args.times)) end
    end)
    gm.command("count", function() return { rows = #rows:scan({ limit = 60, reverse = true }), last = #rows:get(400) } end)`;
  const server = await Server.start(t, { files: mod("rows", source) });
  const ada = await server.player("Ada");
  const put = (first, count, text, times) => ada.call("put", { first, count, text, times });
  // Each row has a page to itself, and the second text fills only half of it.
  await put(1, 100, NAME, 550);
  await put(1, 100, "x", 2100);
  for (let first = 101; first <= 400; first += 10) await put(first, 10, "x", 32_000);
  assert.deepEqual(await inNewBackup(server, NAME), []);
  await server.stop();
  server.write({ data: null });
  assert.equal((await server.run("restore", "probe")).code, 0);
  await server.start();
  assert.deepEqual(await (await server.connect(ada.token)).call("count"), { rows: 60, last: 32_000 });
});

test("a system that was off at the deletion erases its part when it is on again", async (t) => {
  const source = `local board = gm.leaderboard("notes")
    gm.command("score", function(player) board:set(player, 5) end)
    gm.command("leaders", function() return { count = #board:top(10) } end)`;
  const server = await Server.start(t, { files: mod("notes", source, 'requires = { "leaderboard" }') });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  for (const player of [ada, bram]) await player.call("score");
  server.options.set = { "server.systems_off": "leaderboard" };
  await server.restart();
  assert.equal((await deleteAccount(server, bram)).status, 200);
  server.options.set = {};
  await server.restart();
  const again = await server.connect(ada.token);
  await until(async () => (await again.call("leaders")).count === 1, "the score to go");
});

test("a download holds what each system and mod keeps about that player, and no secret", async (t) => {
  const source = `local asked = gm.store("asked")
    gm.export(function(player) return { about = player.name, times = asked:add("times", 1) } end)`;
  const server = await Server.start(t, { set: BOT_SETTINGS, files: mod("diary", source) });
  const { player, boss } = await leaveFootprints(server);
  const { status, body } = await server.post("/api/export", {}, bearing(player));
  assert.equal(status, 200);
  assert.deepEqual([body.account.name, body.account.roles], [NAME, ["moderator"]]);
  assert.equal(body.mute.reason, `Enough, ${NAME}`);
  const text = JSON.stringify(body);
  for (const kept of [ADDRESS, "Elmstead", "iron_sword", "instant_hatch", "900000000", "gold"])
    assert.ok(text.includes(kept), kept);
  for (const secret of [player.token, "$argon2"]) assert.ok(!text.includes(secret), secret);
  assert.deepEqual((await boss.call("player.export", { player: NAME })).mods.diary, { about: NAME, times: 1 });
  assert.ok(!JSON.stringify(await boss.call("account.export")).includes(ADDRESS));
  assert.equal((await server.post("/api/export", {})).status, 401);
  const foreign = { ...bearing(player), origin: "https://elsewhere.example" };
  assert.equal((await server.post("/api/export", {}, foreign)).status, 403);
});

test("the manual's mod adds to a download, and erases its part", async (t) => {
  const [, shown] = /```lua\n(.*?)```/s.exec(fs.readFileSync(`${ROOT}/docs/accounts.md`, "utf8"));
  const source = `${shown} gm.command("vow", function(player) motto:set(player.id, ("onward"):upper()) end)`;
  const server = await Server.start(t, { files: mod("mottoes", source) });
  const ada = await server.player("Ada");
  await ada.call("vow");
  assert.equal((await ada.call("account.export")).mods.mottoes.motto, "ONWARD");
  await deleteAccount(server, ada);
  assert.equal((await server.admin("player.export", { player: ada.id })).mods.mottoes.motto, undefined);
});

test("a download that a mod cannot finish fails, rather than leaving a part out", async (t) => {
  const server = await Server.start(t, { files: mod("diary", 'gm.export(function() error("torn") end)') });
  assert.equal((await (await server.player("Ada")).refused("account.export")).code, "script_error");
});
