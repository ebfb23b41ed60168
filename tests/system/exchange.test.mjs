// What only a shared exchange has: ids, a schema, and a wire that breaks.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  audited,
  comesTo,
  grantGolem,
  isOpen,
  join,
  list,
  onExchange,
  onSale,
  opens,
  trader,
} from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { Relay } from "../support/relay.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

/** North's wire goes through the relay. */
async function twoServers(t) {
  const database = await Postgres.start(t);
  const relay = await Relay.start(t, database);
  const [north, south] = await Promise.all([join(t, relay, "north"), join(t, database, "south")]);
  return { database, relay, north, south };
}

test("an id belongs to one running server, and to one data folder", async (t) => {
  const database = await Postgres.start(t);
  const north = await join(t, database, "north");
  const twin = new Server(t, onExchange(database, "north"));
  await assert.rejects(twin.start(), /another running server has the id "north"/);
  await north.stop();
  await assert.rejects(twin.start(), /"north" belongs to another data folder/);
  north.options.set["server.id"] = "east";
  await assert.rejects(north.start(), /knows this data folder as "north"/);
});

test("a URL with a typo is refused without its password, and a later release's schema is left alone", async (t) => {
  const database = await Postgres.start(t);
  const files = { "config/exchange.lua": 'return { url = "postgres:/me:hunter2@db" }' };
  const { code, stdout, stderr } = await new Server(t, { files }).run("check");
  assert.equal(code, 1);
  assert.match(stdout + stderr, /config\/exchange.lua:1: url must be/);
  assert.doesNotMatch(stdout + stderr, /hunter2/);

  const north = await join(t, database, "north");
  await database.sql("insert into gristmill.migrations select max(number) + 1 from gristmill.migrations");
  await north.restart();
  assert.match((await north.admin("market.pending")).why_closed, /upgrade this server/);
});

test("servers that move from embedded to PostgreSQL bring their listings and history", async (t) => {
  const database = await Postgres.start(t);
  const north = await Server.start(t);
  const [ada, bram] = [await trader(north, "Ada"), await trader(north, "Bram", 5000)];
  const sold = await list(ada, 5000);
  await bram.call("market.buy", { listing: sold.listing });
  // More outcomes than one upload takes.
  const golem = await grantGolem(ada);
  for (let i = 0; i < 20; i++)
    await ada.call("market.cancel", { listing: (await ada.call("market.list", { golem, price: 5000 })).listing });
  const open = await ada.call("market.list", { golem, price: 6000 });

  const south = await join(t, database, "south");
  north.options = onExchange(database, "north", north.options);
  await north.restart();
  await opens(north);
  const cleo = await trader(south, "Cleo", 6000);
  assert.deepEqual(await onSale(cleo), [open.listing]);
  assert.equal((await south.admin("market.trace", { id: sold.golem })).trail.length, 2);
  await cleo.call("market.buy", { listing: open.listing });
  await comesTo(ada, 4500 + 5400);
  await Promise.all([north, south].map(audited));

  // The old embedded exchange still has that listing down as open.
  north.options.set["exchange.url"] = "";
  await north.restart();
  assert.match((await north.admin("market.pending")).why_closed, /until exchange.url is set again/);
  const again = await trader(north, "Dan", 6000);
  assert.equal((await again.refused("market.buy", { listing: open.listing })).code, "market_closed");
  assert.equal((await again.refused("market.browse")).code, "market_closed");

  const other = await Postgres.start(t);
  await join(t, other, "west");
  north.options.set["exchange.url"] = other.url;
  await north.restart();
  assert.match((await north.admin("market.pending")).why_closed, /not the exchange that this server has traded on/);
});

test("a listing sells before its seller's server has heard that it was listed", async (t) => {
  const { relay, north, south } = await twoServers(t);
  const [ada, bia] = [await trader(north, "Ada"), await trader(south, "Bia", 10_000)];
  const golem = await grantGolem(ada);
  const cut = relay.cutAt(/"kind":"list"/, { arrives: true });
  const listed = ada.call("market.list", { golem, price: 10_000 });
  await cut;
  await bia.call("market.buy", { listing: (await onSale(bia))[0] });
  await comesTo(ada, 0, { [golem]: "escrow" });
  relay.mend();
  await listed;
  await comesTo(ada, 9000);
  await comesTo(bia, 0, { [golem]: "wallet" });
  await Promise.all([north, south].map(audited));
});

test("when crowds on two servers go for the same listings, each sells once, and an absent server is paid for all", async (t) => {
  const database = await Postgres.start(t);
  const set = { "market.listings": 100, "server.requests_per_second": 1000 };
  const [north, south, west] = await Promise.all(
    ["north", "south", "west"].map((id) => join(t, database, id, { set })),
  );
  const ada = await trader(west, "Ada");
  // More than one answer's mail, and more rows than a fetch checks in passing.
  const { uids } = await west.admin("grant", { player: "Ada", golem: "stone:common:0.5", count: 80 });
  const listings = [];
  for (const golem of uids) listings.push((await ada.call("market.list", { golem, price: 5000 })).listing);
  await west.stop();

  const buyers = [];
  for (let i = 0; i < 16; i++) buyers.push(await trader(i % 2 ? north : south, `Buyer ${i}`, 50_000));
  const wanted = (i) => listings.slice((i >> 1) * 10, (i >> 1) * 10 + 10);
  const replies = await Promise.all(
    buyers.flatMap((buyer, i) => wanted(i).map((listing) => buyer.request("market.buy", { listing }))),
  );
  assert.deepEqual(replies.flatMap(({ result }) => result?.listing ?? []).sort(), listings.sort());
  await Promise.all([north, south].map(audited));
  await west.start();
  await comesTo(ada, 80 * 4500);
  await Promise.all([north, south, west].map(audited));
});

test("a hold outlasts any time-out, and a Buy that arrives after its refusal stays refused", async (t) => {
  const { database, relay, north, south } = await twoServers(t);
  const [ada, bia] = [await trader(south, "Ada"), await trader(north, "Bia", 10_000)];
  const { listing, golem } = await list(ada, 10_000);
  const cut = relay.cutAt(/"kind":"buy"/, { arrives: false });
  const refused = bia.refused("market.buy", { listing });
  const late = await cut;

  await north.admin("clock.advance", { seconds: "1h" });
  await comesTo(bia, 0);
  const { open, pending } = await north.admin("market.pending");
  assert.deepEqual([open, pending.map(({ kind, held }) => [kind, held])], [false, [["buy", 10_000]]]);
  assert.equal((await bia.refused("quarry.rebirth")).code, "purchase_pending");
  assert.equal((await refused).code, "pending");

  relay.mend();
  assert.equal((await bia.event("outcome")).error.code, "timed_out");
  assert.notEqual(await database.sql(`select gristmill.step($late$${late}$late$)`), "true");
  assert.equal((await north.admin("market.trace", { id: pending[0].token })).deed.outcome, "tombstoned");
  await comesTo(bia, 10_000);
  await comesTo(ada, 0, { [golem]: "listed" });
  await Promise.all([north, south].map(audited));
});

test("the game starts and plays while the database is down, and the market opens by itself", async (t) => {
  const database = await Postgres.start(t);
  await database.stop();
  const north = await Server.start(t, onExchange(database, "north"));
  const ada = await trader(north, "Ada");
  const offer = { golem: await grantGolem(ada), price: 5000 };
  const shows = (pattern) => ada.event("screen", (data) => pattern.test(JSON.stringify(data)));
  await ada.call("colony.create", { name: "Oakvale" });
  assert.equal((await ada.refused("market.list", offer)).code, "market_closed");
  assert.equal((await ada.refused("market.browse")).code, "exchange_down");
  assert.match(JSON.stringify(await ada.call("screen.open", { name: "market" })), /market is closed/);

  await database.start();
  await shows(/^(?!.*market is closed).*Nothing like that/);
  await ada.call("market.list", offer);
  await shows(/"5,000"/);
  await database.stop();
  await until(async () => !(await isOpen(north)), "the market to close");
  assert.match((await north.run("audit")).stdout, /the exchange: /);
});

test("a species that the buyer's server lacks is refused before any cash moves", async (t) => {
  const database = await Postgres.start(t);
  const species =
    'gm.species("moon", { name = "Moon", multiplier = 1, look = { { shape = "sphere", size = { 1, 1, 1 }, color = "#ffffff" } } })';
  const files = mod("moon", species, 'requires = { "golem" }');
  const [north, south] = await Promise.all([join(t, database, "north", { files }), join(t, database, "south")]);
  const [ada, bia] = [await trader(north, "Ada"), await trader(south, "Bia", 50_000)];
  const { listing } = await list(ada, 50_000, "moon:common:0.5");
  assert.match(JSON.stringify(await bia.call("screen.open", { name: "market.listing", args: { listing } })), /Looking/);
  await bia.event("screen", (data) => JSON.stringify(data).includes("This server lacks its species."));
  assert.equal((await bia.refused("market.buy", { listing })).code, "golem_inert");
  await comesTo(bia, 50_000);
});

test("the audit finds each kind of row that the exchange has lost", async (t) => {
  const { database, north, south } = await twoServers(t);
  const [ada, bia] = [await trader(north, "Ada"), await trader(south, "Bia", 5000)];
  await bia.call("market.buy", { listing: (await list(ada, 5000)).listing });
  await list(ada, 5000);
  await Promise.all([north.stop(), south.stop()]);
  await audited(north);
  await database.sql("create table whole as table gristmill.rows");
  for (const [table, problem] of [
    ["deed", /an outcome that the exchange has lost/],
    ["trail", /not a step on its golem's one trail/],
    ["custody", /names a listing that is not open/],
    ["shelf", /place in the indexes, is missing/],
    ["log", /mail differ by 4/],
  ]) {
    await database.sql(`delete from gristmill.rows where key like 'exchange_${table}/%'`);
    const { code, stdout } = await north.run("audit");
    assert.equal(code, 1);
    assert.match(stdout, problem);
    await database.sql("insert into gristmill.rows table whole on conflict do nothing");
  }
});

test("a burst of purchases is not heard in one transaction by a mod that hooks each", async (t) => {
  const database = await Postgres.start(t);
  // A mod may make 20 announcements in one transaction.
  const files = mod("crier", `gm.before("market.pay", function() gm.announce("Going, going") end)`);
  const server = await join(t, database, "north", { files });
  const ada = await trader(server, "Ada");
  const [buyers, listings] = [[], []];
  while (buyers.length < 6) buyers.push(await trader(server, `Buyer ${buyers.length}`, 100_000));
  while (listings.length < 10) listings.push((await list(ada, 5000)).listing);
  server.signal("SIGSTOP");
  const asked = buyers.flatMap((buyer) => listings.map((listing) => buyer.request("market.buy", { listing })));
  server.signal("SIGCONT");
  const replies = await Promise.all(asked);
  assert.equal(replies.filter(({ ok }) => ok).length, listings.length);
  assert.deepEqual((await server.admin("server.status")).faults, []);
  await audited(server);
});
