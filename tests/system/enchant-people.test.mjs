// What the enchant system and the admins' log keep about people, and for how long.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { FAULTY_CLOCK } from "../support/faults.mjs";
import { ROOT, Server } from "../support/server.mjs";
import { storedBytes } from "../support/stored.mjs";
import { service } from "../support/service.mjs";
import { until } from "../support/until.mjs";

const HARMLESS = `<scroll itemId="1" grade="D" target="WEAPON" onFail="KEEP"><enchant level="1" weaponChance="0" /></scroll>`;
const FILES = { "config/enchant/test.xml": HARMLESS };
const MORE_THAN_A_SLICE = 210;

/** Gives the id of their last attempt. */
async function attempt(server, player, times = 1) {
  const [item] = (await server.admin("grant", { player: player.id, item: "iron_sword" })).uids;
  await server.admin("grant", { player: player.id, item: "1", count: times });
  let last;
  for (let i = 0; i < times; i++) last = await player.call("enchant.attempt", { item, scroll: "1", level: 0 });
  return last.attempt;
}

const attempts = async (server) => (await server.admin("enchant.log", { limit: 1000 })).attempts;
const addresses = async (server) => (await attempts(server)).filter(({ address }) => address).length;
const advance = (server, seconds) => server.admin("clock.advance", { seconds });

async function countInBackup(server, text) {
  return (await storedBytes(server)).toString("latin1").toLowerCase().split(text.toLowerCase()).length - 1;
}

const isInBackup = async (server, text) => (await countInBackup(server, text)) > 0;

async function fromFirstRelease(t) {
  const store = zlib.brotliDecompressSync(fs.readFileSync(path.join(ROOT, "tests/released/store-1.backup.br")));
  const server = new Server(t, { env: FAULTY_CLOCK, files: { store, "clock-in-1970": "" } });
  assert.equal((await server.run("restore", "store")).code, 0);
  await server.start();
  return server;
}

test("the best VIP tier runs first, and no grant costs time on another", async (t) => {
  const server = await Server.start(t);
  await server.player("Ada");
  const grant = (tier, duration) => server.admin("vip.grant", { player: "Ada", tier, duration });
  /** Each tier, with the hours until it ends. */
  const held = async () => {
    const [{ vip }, { now_ms }] = [
      await server.admin("player.show", { player: "Ada" }),
      await server.admin("server.status"),
    ];
    const tiers = vip ? [vip, ...(vip.waiting ?? [])] : [];
    return tiers.map(({ tier, expires_at }) => `${tier} ${Math.round((expires_at - now_ms / 1000) / 3600)}`);
  };
  await grant("gold", "30d");
  await grant("silver", "1h");
  assert.deepEqual(await held(), ["gold 720", "silver 721"]);
  await grant("silver", "9h");
  await advance(server, "724h");
  assert.deepEqual(await held(), ["silver 6"]);
  await grant("gold", "2h");
  await server.restart();
  assert.deepEqual(await held(), ["gold 2", "silver 8"]);
  await server.admin("vip.revoke", { player: "Ada", tier: "gold" });
  assert.deepEqual(await held(), ["silver 6"]);
  await advance(server, "7h");
  assert.deepEqual(await held(), []);
});

test("an attempt's address is kept for 30 days, and the attempt for good", async (t) => {
  const server = await Server.start(t, { files: FILES });
  const ada = await server.player("Ada");
  await attempt(server, ada);
  await advance(server, "10d");
  await attempt(server, ada);
  await advance(server, "19d");
  assert.equal(await addresses(server), 2);
  await server.restart();
  await advance(server, "1d");
  assert.equal(await addresses(server), 1);
  await advance(server, "10d");
  assert.deepEqual([await addresses(server), (await attempts(server)).length], [0, 2]);
});

test("addresses leave the enchant log while the system is off", async (t) => {
  const server = await Server.start(t, { files: FILES });
  await attempt(server, await server.player("Ada"));
  server.options.set = { "server.systems_off": "enchant" };
  await server.restart();
  // The stored config has it too, in a comment.
  const before = await countInBackup(server, "127.0.0.1");
  await advance(server, "31d");
  assert.equal(await countInBackup(server, "127.0.0.1"), before - 1);
});

test("a deleted player's name and address leave the enchant log, its feed and the admins' log", async (t) => {
  const { requests, host } = await service(t, Array(20).fill([200, "{}"]));
  const set = { "discord.url": `http://${host}`, "enchant.feed_every": "1h" };
  const server = await Server.start(t, { files: FILES, set });
  await server.admin("invite.create", { note: "For zebedee", duration: "1s" });
  const [zebedee, ada] = [await server.player("Zebedee"), await server.player("Ada")];
  await server.admin("role.grant", { player: "ZEBEDEE", role: "admin" });
  await attempt(server, zebedee, MORE_THAN_A_SLICE);
  for (let i = 0; i < MORE_THAN_A_SLICE; i++) await server.admin("grant", { player: "Ada", cash: 1 });
  await server.admin("enchant.set_webhook", { url: "https://discord.com/api/webhooks/1/token" });
  await zebedee.call("enchant.restore", { attempt: await attempt(server, ada) });
  await zebedee.call("enchant.edit", { scroll: "1", target: "WEAPON", attributes: { minLevel: "0" } });
  await zebedee.call("announce", { text: "Zebedee says: mind the Zebedees" });
  await attempt(server, zebedee);
  await server.admin("role.take", { player: "Zebedee", role: "admin" });
  await server.admin("player.delete", { player: "Zebedee" });
  await advance(server, "61m");

  assert.equal(await addresses(server), 1);
  const { actions } = await server.admin("admin.log", { limit: 1000 });
  const said = actions.find(({ op }) => op === "announce");
  assert.deepEqual([said.name, said.values.text], ["(deleted)", "… says: mind the Zebedees"]);
  await until(() => requests.length, "the feed's post");
  assert.match(requests[0].body, /was undone by \W*deleted/);
  const kept = [await attempts(server), await server.admin("enchant.edits"), actions, requests[0].body];
  assert.doesNotMatch(JSON.stringify(kept), /zebedee\b/i);
});

test("no backup has a deleted player's name for what they enchanted or were given", async (t) => {
  const server = await Server.start(t, { files: FILES });
  await attempt(server, await server.player("Zebedee"));
  await server.admin("vip.grant", { player: "Zebedee", tier: "gold", duration: "1d" });
  assert.ok(await isInBackup(server, "Zebedee"));
  await server.admin("player.delete", { player: "Zebedee" });
  await advance(server, "1m");
  assert.ok(!(await isInBackup(server, "Zebedee")));
});

test("a player's download has their gear, attempts, VIP time and what admins did to them", async (t) => {
  const server = await Server.start(t, { files: FILES });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await server.admin("role.grant", { player: "Bram", role: "admin" });
  await bram.call("enchant.restore", { attempt: await attempt(server, ada) });
  await attempt(server, bram);
  await bram.call("vip.grant", { player: "Ada", tier: "gold", duration: "1d" });
  const { gear, vip, enchant_attempts, admin_actions } = await server.admin("player.export", { player: "Ada" });
  assert.deepEqual([gear.map(({ item }) => item), vip.tier], [["iron_sword"], "gold"]);
  assert.deepEqual(
    enchant_attempts.map(({ address }) => address),
    ["127.0.0.1"],
  );
  assert.deepEqual(
    admin_actions.map(({ op }) => op),
    ["player.export", "vip.grant", "grant", "grant"],
  );
  assert.doesNotMatch(JSON.stringify([enchant_attempts, admin_actions]), /Bram/);
});

test("the first release's VIP time holds, its addresses expire, and its names go with their accounts", async (t) => {
  const server = await fromFirstRelease(t);
  const before = (await server.admin("player.show", { player: "Bot 2" })).vip;
  const after = await server.admin("vip.grant", { player: "Bot 2", tier: "silver", duration: "1s" });
  assert.deepEqual([after.tier, after.expires_at], ["gold", before.expires_at]);

  const about = async (player) => (await server.admin("admin.log", { player })).actions.map(({ op }) => op);
  assert.ok((await about("Bot 1")).includes("player.mute"));
  const old = await attempts(server);
  assert.ok((await addresses(server)) > 0);
  const { name, player } = old[0];
  await server.admin("player.delete", { player });
  await advance(server, "1s");
  const kept = [await attempts(server), await server.admin("admin.log", { limit: 1000 })];
  assert.doesNotMatch(JSON.stringify(kept), new RegExp(`${name}\\b`));
  assert.ok((await addresses(server)) > 0);
  await advance(server, "30d");
  assert.deepEqual([await addresses(server), (await attempts(server)).length], [0, old.length]);
});
