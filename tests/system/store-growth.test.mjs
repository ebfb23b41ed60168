// Old trades and enchant attempts leave the store.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { caughtUp, restored } from "../support/backups.mjs";
import {
  audited,
  comesTo,
  HOME_RESTORES,
  join,
  list,
  onExchange,
  onSale,
  opens,
  reconnect,
  trader,
} from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { PASSWORD, Server } from "../support/server.mjs";
import { storedBytes } from "../support/stored.mjs";
import { until } from "../support/until.mjs";

const advance = (server, seconds) => server.admin("clock.advance", { seconds });
const hops = async (server, id) => (await server.admin("market.trace", { id })).trail.map(({ hop }) => hop).sort();
const isStored = async (server, text) => (await storedBytes(server)).includes(text);
const SET = {
  "market.relist_after": 0,
  "market.keep_trades": "10d",
  "market.guide_window": "1d",
  "market.expires_after": "30d",
};

async function sell(seller, buyer, golem) {
  const listed = await (golem ? seller.call("market.list", { golem, price: 5000 }) : list(seller, 5000));
  await buyer.call("market.buy", { listing: listed.listing });
  return listed;
}

/** `idle` was sold long ago, `busy` then and lately, `gone` then and dissolved, and `open` has been on sale throughout. */
async function withOldTrades(t) {
  const server = await Server.start(t, { set: SET });
  const [ada, bia] = [await trader(server, "Ada", 1e6), await trader(server, "Bia", 1e6)];
  const open = await list(ada, 5000);
  const [idle, busy, gone] = [await sell(ada, bia), await sell(ada, bia), await sell(ada, bia)];
  await bia.call("golem.dissolve", { golems: [gone.golem] });
  // More than a slice of them.
  for (let i = 0; i < 30; i++) {
    const { listing } = await bia.call("market.list", { golem: idle.golem, price: 5000 });
    await bia.call("market.cancel", { listing });
  }
  await advance(server, "6d");
  await sell(bia, ada, busy.golem);
  await advance(server, "6d");
  await until(async () => (await hops(server, idle.golem)).length === 0, "the trimming");
  return { server, ada, bia, open, idle, busy, gone };
}

test("old trades are removed, the books still balance, and their golems trade on", async (t) => {
  const { server, ada, bia, open, idle, busy, gone } = await withOldTrades(t);
  assert.deepEqual(await hops(server, busy.golem), [3, 4]);
  assert.deepEqual(await onSale(bia), [open.listing]);
  for (const trace of [idle.listing, busy.listing, gone.listing, gone.golem])
    assert.ok(!(await isStored(server, trace)));
  assert.equal((await audited(server)).cash.sinks["market.fee"], "2000");

  await sell(bia, ada, idle.golem);
  assert.deepEqual(await hops(server, idle.golem), [63, 64]);
  await bia.call("market.buy", { listing: open.listing });
  await server.admin("market.reconcile");
  await audited(server);

  await ada.call("golem.dissolve", { golems: [busy.golem] });
  assert.ok(await isStored(server, `market_mark/${busy.golem}`));
  await server.admin("player.delete", { player: "Bia" });
  await advance(server, "40d");
  await until(async () => !(await isStored(server, `market_mark/${busy.golem}`)), "its provenance to go");
  await audited(server);
  assert.deepEqual((await server.admin("server.status")).faults, []);
});

test("a server whose old trades are gone joins a shared exchange, and is restored from before that", async (t) => {
  const { server, bia, open, idle, busy, ada } = await withOldTrades(t);
  const restore = await HOME_RESTORES["is restored from a backup"](server);
  const database = await Postgres.start(t);
  const south = await join(t, database, "south");
  Object.assign(server.options, onExchange(database, "main", { set: SET }));
  await server.restart();
  await opens(server);
  const cid = await trader(south, "Cid", 15_000);
  await cid.call("market.buy", { listing: open.listing });
  await sell(await reconnect(bia), cid, idle.golem);
  await sell(await reconnect(ada), cid, busy.golem);
  await comesTo(cid, 0, Object.fromEntries([open, idle, busy].map(({ golem }) => [golem, "wallet"])));
  await restore();
  await server.start();
  await opens(server);
  for (const player of ["Ada", "Bia"]) assert.deepEqual((await server.admin("player.show", { player })).golems, []);
  for (const each of [server, south]) await audited(each);
});

test("old enchant attempts move to an archive that an admin can search, and that backups hold", async (t) => {
  const scroll = `<scroll itemId="1" grade="D" target="WEAPON" onFail="KEEP"><enchant level="1" weaponChance="0" /></scroll>`;
  const files = { "config/enchant/test.xml": scroll };
  const server = await Server.start(t, { files, set: { "enchant.archive_after": "2d" } });
  const [ada, bia] = [await server.player("Zebedee"), await server.player("Bia")];
  async function attempt(player, count) {
    const [item] = (await server.admin("grant", { player: player.id, item: "iron_sword" })).uids;
    await server.admin("grant", { player: player.id, item: "1", count });
    for (let i = 0; i < count; i++) await player.call("enchant.attempt", { item, scroll: "1", level: 0 });
    return item;
  }
  const logged = async (on = server) => (await on.admin("enchant.log")).attempts;
  const search = async (on, ...words) => JSON.parse((await on.run("enchant", "archive", "--json", ...words)).stdout);
  const numbers = async (...words) => (await search(server, ...words)).attempts.map(({ attempt }) => attempt);
  await attempt(ada, 3);
  const item = await attempt(bia, 2);
  const { address, login, ...first } = (await logged()).at(-1);
  assert.ok(address && login);
  await advance(server, "3d");
  await until(async () => (await logged()).length === 1, "the first file");
  await attempt(ada, 1);
  await advance(server, "1d");
  await until(async () => (await logged())[0].attempt === "6" && (await logged()).length === 1, "the second file");

  assert.deepEqual((await search(server, "--before", "2")).attempts, [{ ...first, attempt: 1 }]);
  assert.deepEqual(await numbers("--player", "zebedee"), [3, 2, 1]);
  assert.deepEqual(await numbers("--item", item), [5, 4]);
  assert.equal((await search(server, "--limit", "2")).next, 4);
  assert.match((await server.run("enchant", "archive", "--player", "Nobody")).stderr, /there is no player/);
  assert.ok(!(await isStored(server, `enchant_index/${item}`)));
  const download = await server.post("/api/export", { password: PASSWORD }, { authorization: `Bearer ${ada.token}` });
  assert.match(JSON.stringify(download.body), /"enchant_attempts_archived":3/);

  const folder = server.path("data/archive/enchant");
  const text = execFileSync("zstd", ["-dc", ...fs.readdirSync(folder)], { cwd: folder }).toString();
  assert.equal(text.trim().split("\n").length, 5);
  assert.doesNotMatch(text, /Zebedee|127\.0\.0\.1|login/);
  await caughtUp(server);
  assert.deepEqual(await search(await restored(t, server)), await search(server));
});
