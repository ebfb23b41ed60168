// An old backup, of a server or of the exchange, never sells or delivers the same thing twice.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { audited, comesTo, isOpen, join, list, onSale, opens, reconnect, trader } from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { PASSWORD } from "../support/server.mjs";
import { until } from "../support/until.mjs";

async function twoServers(t) {
  const database = await Postgres.start(t);
  const [north, south] = await Promise.all(["north", "south"].map((id) => join(t, database, id)));
  return { database, north, south, ada: await trader(north, "Ada", 1000), bia: await trader(south, "Bia", 100_000) };
}

const HOME_RESTORES = {
  "is restored from a backup": {
    save: (server) => server.run("backup", "backup.mdb"),
    load: (server) => server.run("restore", "backup.mdb"),
  },
  "has an old folder copied back": {
    save: (server) => fs.cpSync(server.path("data/data.mdb"), server.path("old/data.mdb")),
    load: (server) => fs.renameSync(server.path("old"), server.path("data")),
  },
};

for (const [how, { save, load }] of Object.entries(HOME_RESTORES)) {
  test(`a server that ${how} admits nobody until it has replayed its trades`, async (t) => {
    const { north, south, ada, bia } = await twoServers(t);
    const sold = await list(ada, 10_000);
    await save(north);

    await bia.call("market.buy", { listing: sold.listing });
    await north.admin("grant", { player: "Ada", cash: 20_000 });
    const bought = await list(bia, 30_000);
    await comesTo(ada, 30_000);
    await ada.call("market.buy", { listing: bought.listing });
    const dan = await trader(north, "Dan");
    const open = await list(dan, 5000);

    await north.stop();
    north.write({ data: null });
    await load(north);
    await north.start();
    const login = (name, password = PASSWORD) => north.post("/api/logins", { name, password });
    assert.equal((await login("Ada")).body.error.code, "not_open");
    await assert.rejects(reconnect(ada), /503/);
    assert.match((await north.run("audit")).stdout, /has not been reconciled/);

    const report = await north.admin("market.reconcile");
    assert.deepEqual([report.open, report.replayed], [true, 3]);
    assert.match(report.notes.join("\n"), /Ada paid 30000 .* of which 20000 is not in the backup/);
    assert.match(report.notes.join("\n"), /Dan joined after the backup/);
    await comesTo(await reconnect(ada), 0, { [bought.golem]: "wallet" });
    await comesTo(dan, 0, { [open.golem]: "listed" });
    await comesTo(bia, 117_000, { [sold.golem]: "wallet" });
    assert.equal((await login("Dan")).status, 401);
    const { password } = await north.admin("player.password", { player: "Dan" });
    assert.equal((await login("Dan", password)).status, 200);
    assert.equal((await north.admin("market.reconcile")).replayed, 0);
    await Promise.all([north, south].map(audited));
  });
}

const dump = (database) =>
  database.run("pg_dump", "--clean", "--schema=gristmill", "--file=exchange.sql", database.url);

const load = (database, ...more) =>
  database.run("psql", "-1", "-v", "ON_ERROR_STOP=1", "-f", "exchange.sql", ...more, database.url);

for (const marked of [true, false]) {
  test(`an exchange restored ${marked ? "as the manual says" : "unannounced"} waits for every server`, async (t) => {
    const { database, north, south, ada, bia } = await twoServers(t);
    const sold = await list(ada, 10_000);
    await dump(database);
    await bia.call("market.buy", { listing: sold.listing });
    const open = await list(bia, 5000);
    await comesTo(ada, 10_000);

    await Promise.all([north.stop(), south.stop()]);
    await load(database, ...(marked ? ["-c", "select gristmill.mark_restored()"] : []));
    await north.start();
    const cleo = await trader(north, "Cleo", 10_000);
    assert.equal((await cleo.refused("market.buy", { listing: sold.listing })).code, "market_closed");
    const first = await north.admin("market.reconcile");
    assert.deepEqual([first.open, first.waiting_for, first.uploaded], [false, ["south"], 2]);

    await south.start();
    assert.equal(await isOpen(south), false);
    const second = await south.admin("market.reconcile");
    assert.deepEqual([second.open, second.waiting_for, second.notes], [true, [], []]);
    await opens(north);
    assert.deepEqual(await onSale(cleo), [open.listing]);
    await comesTo(ada, 10_000);
    await comesTo(bia, 90_000, { [sold.golem]: "wallet", [open.golem]: "listed" });
    await Promise.all([north, south].map(audited));
  });
}

test("an exchange that is restored under a running server closes, and need not wait for one that is gone", async (t) => {
  const { database, north, south, ada } = await twoServers(t);
  await dump(database);
  const { listing } = await list(ada, 5000);
  await south.stop();
  await load(database, "-c", "select gristmill.mark_restored()");
  await north.logged(/the exchange has been restored.*north.*/);
  await until(async () => !(await isOpen(north)), "the market to close");
  assert.equal((await north.admin("market.reconcile", { without: ["south"] })).open, true);
  assert.deepEqual(await onSale(ada), [listing]);
});
