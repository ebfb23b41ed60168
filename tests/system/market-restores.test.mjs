// Whatever is restored, and in whatever order, nothing is sold twice, and no admin has to do anything first.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  audited,
  closesWith,
  comesTo,
  grantGolem,
  HOME_RESTORES,
  join,
  list,
  onSale,
  opens,
  reconnect,
  trader,
  twoTraders,
  wealth,
} from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { PASSWORD } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const backUp = HOME_RESTORES["is restored from a backup"];

for (const [how, save] of Object.entries(HOME_RESTORES)) {
  test(`a server that ${how} replays its trades by itself, and reports`, async (t) => {
    const { north, south, ada, bia } = await twoTraders(t, await Postgres.start(t));
    const sold = await list(ada, 10_000);
    const restore = await save(north);

    await bia.call("market.buy", { listing: sold.listing });
    await north.admin("grant", { player: "Ada", cash: 20_000 });
    const bought = await list(bia, 30_000);
    await comesTo(ada, 30_000);
    await ada.call("market.buy", { listing: bought.listing });
    const dan = await trader(north, "Dan");
    const open = await list(dan, 5000);

    await restore();
    await north.start();
    assert.deepEqual(await wealth(await reconnect(ada)), { cash: 0, golems: { [bought.golem]: "wallet" } });
    await north.logged(/reconciled, with 3 outcomes replayed/);
    const { reconciled } = await north.admin("market.pending");
    assert.match(reconciled.notes.join("\n"), /Ada paid 30000 .* of which 20000 is not in the backup/);
    assert.match(reconciled.notes.join("\n"), /Dan joined after the backup/);
    await comesTo(dan, 0, { [open.golem]: "listed" });
    await comesTo(bia, 117_000, { [sold.golem]: "wallet" });
    const login = (name, password = PASSWORD) => north.post("/api/logins", { name, password });
    assert.equal((await login("Dan")).status, 401);
    const { password } = await north.admin("player.password", { player: "Dan" });
    assert.equal((await login("Dan", password)).status, 200);
    assert.deepEqual(await north.admin("market.reconcile"), { open: true, waiting_for: [], ...reconciled });
    assert.equal((await north.admin("market.reconcile")).replayed, 0);
    await Promise.all([north, south].map(audited));
  });
}

test("a server that is restored while the exchange is down admits nobody until that is back", async (t) => {
  const database = await Postgres.start(t);
  const north = await join(t, database, "north");
  const ada = await trader(north, "Ada");
  const restore = await backUp(north);
  await database.stop();
  await restore();
  await north.start();
  assert.equal((await north.post("/api/logins", { name: "Ada", password: PASSWORD })).body.error.code, "not_open");
  await assert.rejects(reconnect(ada), /503/);
  await database.start();
  await until(() => reconnect(ada).catch(() => false), "the server to admit players");
});

test("an old folder that is copied back while the exchange is down cannot dissolve what was sold", async (t) => {
  const database = await Postgres.start(t);
  const { north, south, ada, bia } = await twoTraders(t, database);
  const [golem, unsold] = [await grantGolem(ada), await grantGolem(ada)];
  const restore = await HOME_RESTORES["has an old folder copied back"](north);
  await bia.call("market.buy", { listing: (await ada.call("market.list", { golem, price: 10_000 })).listing });

  await database.stop();
  await restore();
  await north.start();
  const again = await reconnect(ada);
  assert.equal((await again.refused("golem.dissolve", { golems: [golem] })).code, "dissolving_suspended");
  await again.call("golem.dissolve", { golems: [await grantGolem(ada)] });

  await database.start();
  await comesTo(ada, 10_000, { [unsold]: "wallet" });
  await opens(north);
  await (await until(() => reconnect(ada).catch(() => false), "a login")).call("golem.dissolve", { golems: [unsold] });
  await Promise.all([north, south].map(audited));
});

/** Each gives a function that takes the database back to now. */
const EXCHANGE_RESTORES = {
  async "a dump"(database) {
    await database.dump();
    return () => database.load();
  },
  async "a dump into an empty database"(database) {
    await database.dump();
    return () => database.sql("drop schema gristmill cascade").then(() => database.load());
  },
  async "its rows alone"(database) {
    await database.sql("create table saved as table gristmill.rows");
    return () => database.sql("delete from gristmill.rows; insert into gristmill.rows table saved");
  },
  async "a snapshot of its disk"(database) {
    await database.stop();
    await database.copy("data", "snapshot");
    await database.start();
    return async () => {
      await database.stop();
      fs.rmSync(`${database.folder}/data`, { recursive: true });
      await database.copy("snapshot", "data");
      await database.start();
    };
  },
};

for (const [what, save] of Object.entries(EXCHANGE_RESTORES)) {
  test(`an exchange restored from ${what} sells nothing until every server has answered`, async (t) => {
    const database = await Postgres.start(t);
    const [{ north, south, ada, bia }, east] = await Promise.all([twoTraders(t, database), join(t, database, "east")]);
    const cleo = await trader(east, "Cleo", 10_000);
    const sold = await list(ada, 10_000);
    const restore = await save(database);
    await Promise.all([north, south].map(opens));
    await until(async () => (await bia.request("market.buy", { listing: sold.listing })).ok, "the sale");
    const open = await list(bia, 5000);
    await comesTo(ada, 10_000);

    await Promise.all([north.stop(), south.stop()]);
    await restore();
    const second = cleo.request("market.buy", { listing: sold.listing });
    await closesWith(east, /waits to hear from: (north, south|south, north)/);
    await north.start();
    await closesWith(east, /waits to hear from: south\./);
    await south.start();
    assert.match((await second).error.code, /^(market_closed|sold_out|pending)$/);

    await Promise.all([north, south, east].map(opens));
    assert.deepEqual(await onSale(cleo), [open.listing]);
    await comesTo(cleo, 10_000);
    await comesTo(ada, 10_000);
    await comesTo(bia, 90_000, { [sold.golem]: "wallet", [open.golem]: "listed" });
    await Promise.all([north, south, east].map(audited));
  });
}

test("an exchange waits for a server that joined after its dump, and remembers one that is gone", async (t) => {
  const database = await Postgres.start(t);
  const north = await join(t, database, "north");
  const ada = await trader(north, "Ada");
  await database.dump();
  await (await join(t, database, "south")).stop();
  const { listing } = await list(ada, 5000);
  await database.load();
  await database.sql("select gristmill.mark_restored()");
  await north.logged(/the market is closed: .*waits to hear from: south/);
  assert.equal((await north.admin("market.reconcile", { without: ["south"] })).open, true);
  assert.deepEqual(await onSale(ada), [listing]);

  await database.load();
  await until(async () => (await onSale(ada)).length, "the listing to be uploaded");
  await opens(north);
});

test("a sale that seller, buyer and exchange have all lost leaves no second copy of a golem that was sold on", async (t) => {
  const database = await Postgres.start(t);
  const options = { set: { "market.relist_after": 0 } };
  const [{ north, south, ada, bia }, east] = await Promise.all([
    twoTraders(t, database, options),
    join(t, database, "east"),
  ]);
  const [cleo, golem] = [await trader(east, "Cleo", 20_000), await grantGolem(ada)];
  const restores = await Promise.all([north, south].map(backUp));
  await database.dump();
  await bia.call("market.buy", { listing: (await ada.call("market.list", { golem, price: 10_000 })).listing });
  await cleo.call("market.buy", { listing: (await bia.call("market.list", { golem, price: 20_000 })).listing });

  await Promise.all(restores.map((restore) => restore()));
  await database.load();
  await Promise.all([north.start(), south.start()]);
  await comesTo(ada, 1000);
  await comesTo(cleo, 0, { [golem]: "wallet" });
  await north.logged(/was taken from .* every record is lost/);
  await Promise.all([north, south, east].map((server) => opens(server).then(() => audited(server))));
});

for (const [keeps, loses] of [
  ["Bia", "Cleo"],
  ["Cleo", "Bia"],
]) {
  test(`an admin settles a golem that was sold twice for ${keeps}, and the books are then clean`, async (t) => {
    const database = await Postgres.start(t);
    const [{ north, south, ada, bia }, east] = await Promise.all([twoTraders(t, database), join(t, database, "east")]);
    const servers = [north, south, east];
    const buyers = { Bia: bia, Cleo: await trader(east, "Cleo", 100_000) };
    const { listing, golem } = await list(ada, 10_000);
    await database.dump();
    await bia.call("market.buy", { listing });
    await comesTo(ada, 10_000);
    await Promise.all([north.stop(), south.stop()]);
    await database.load();
    await east.admin("market.reconcile", { without: ["north", "south"] });
    await buyers.Cleo.call("market.buy", { listing });
    await Promise.all([north.start(), south.start()]);
    await comesTo(ada, 19_000);

    await east.logged(/two histories/);
    assert.match((await east.run("audit")).stdout, /two histories; see market.conflicts/);
    assert.equal((await east.run("backup", "backup.mdb")).code, 0);
    await Promise.all(servers.map(opens));
    const { claims } = await east.admin("market.conflicts");
    const claimOf = (name) => claims.find(({ holder }) => holder.startsWith(name)).token;
    assert.deepEqual(claims.map(({ golem, kind, holder, stands }) => `${golem} ${kind} ${holder} ${stands}`).sort(), [
      `${golem} buy Bia@south false`,
      `${golem} buy Cleo@east true`,
      `${golem} list Ada@north false`,
    ]);
    await assert.rejects(east.admin("market.settle", { golem, keep: "other" }), /not_a_claim/);

    const settled = await east.admin("market.settle", { golem, keep: keeps === "Bia" ? claimOf("Bia") : undefined });
    assert.deepEqual([settled.holder, settled.reversed], [keeps, [claimOf(loses)]]);
    await comesTo(buyers[keeps], 90_000, { [golem]: "wallet" });
    await comesTo(buyers[loses], 100_000);
    await comesTo(ada, 10_000);
    await assert.rejects(east.admin("market.settle", { golem }), /no_conflict/);
    await Promise.all(servers.map(audited));

    await database.load();
    await Promise.all(servers.map((server) => server.admin("market.reconcile")));
    await Promise.all(servers.map((server) => opens(server).then(() => audited(server))));
    await comesTo(ada, 10_000);
  });
}

test("with the exchange out of reach, a store is backed up and verified, with a warning", async (t) => {
  const database = await Postgres.start(t);
  const north = await join(t, database, "north");
  await list(await trader(north, "Ada"), 5000);
  await database.stop();
  for (const command of ["backup", "verify"]) {
    const { code, stdout } = await north.run(command, "backup.mdb");
    assert.equal(code, 0);
    assert.match(stdout, /Warning: the exchange: .*Connection refused/);
  }
  assert.ok(fs.existsSync(north.path((await north.admin("backup.now")).file)));
  assert.equal((await north.run("audit")).code, 1);
});
