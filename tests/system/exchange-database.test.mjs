// The exchange against what stands around a real PostgreSQL: replicas, poolers, stalls, passwords and clocks.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FAULTY_CLOCK, setClockAhead } from "../support/faults.mjs";
import {
  audited,
  closesWith,
  comesTo,
  join,
  list,
  onExchange,
  onSale,
  opens,
  trader,
  twoTraders,
} from "../support/market.mjs";
import { freePort, NOBODY, Postgres } from "../support/postgres.mjs";
import { Relay } from "../support/relay.mjs";
import { ROOT, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

async function pgbouncer(t, database, settings) {
  const [port, file] = [await freePort(), path.join(database.folder, "pgbouncer.ini")];
  const all = { listen_addr: "127.0.0.1", listen_port: port, unix_socket_dir: "", auth_type: "any", ...settings };
  const lines = Object.entries(all).map(([name, value]) => `${name} = ${value}\n`);
  fs.writeFileSync(
    file,
    `[databases]\n* = host=127.0.0.1 port=${database.port} user=gristmill\n[pgbouncer]\n${lines.join("")}`,
  );
  const pooler = spawn("pgbouncer", [file], NOBODY);
  const closed = once(pooler, "close");
  t.after(() => pooler.kill("SIGKILL") && closed);
  let log = "";
  pooler.stderr.on("data", (bytes) => (log += bytes));
  await until(() => log.includes("process up"), "PgBouncer to start");
  return { url: database.url.replace(`:${database.port}/`, `:${port}/`) };
}

async function examine(server, url) {
  const { code, stdout, stderr } = await server.run("doctor", "exchange", "--json", "--set", `exchange.url=${url}`);
  assert.doesNotMatch(stdout + stderr, /hunter2/);
  return {
    code,
    report: JSON.parse(stdout)
      .map(({ finding, found }) => `${finding}: ${found}`)
      .join("\n"),
  };
}

test("servers pass over a standby, follow it when it is promoted, and sell nothing that it had missed", async (t) => {
  const primary = await Postgres.start(t);
  const standby = await primary.standby(t);
  const both = { url: `postgresql://gristmill@127.0.0.1:${standby.port},127.0.0.1:${primary.port}/postgres` };
  const [{ north, south, ada, bia }, east] = await Promise.all([twoTraders(t, both), join(t, both, "east")]);
  const cleo = await trader(east, "Cleo", 10_000);
  const { listing, golem } = await list(ada, 10_000);
  const listed = "select count(*) from gristmill.rows where key like 'exchange_due/%'";
  await until(async () => (await standby.sql(listed).catch(() => "")) === "1", "the standby to catch up");
  assert.match((await examine(east, standby.url)).report, /problem: .*read-only/);

  await standby.stop();
  await bia.call("market.buy", { listing });
  await comesTo(ada, 10_000);
  await Promise.all([north.stop(), south.stop(), primary.stop()]);
  await standby.start();
  await standby.sql("select pg_promote()");
  assert.equal(await standby.sql(listed), "1");
  await closesWith(east, /waits to hear from/);
  assert.equal((await cleo.refused("market.buy", { listing })).code, "market_closed");

  await Promise.all([north.start(), south.start()]);
  await Promise.all([north, south, east].map(opens));
  assert.equal((await cleo.refused("market.buy", { listing })).code, "sold_out");
  await comesTo(bia, 90_000, { [golem]: "wallet" });
  await Promise.all([north, south, east].map(audited));
});

test("the first release's exchange is upgraded, at a start and when its dump is loaded under a server", async (t) => {
  const database = await Postgres.start(t);
  fs.copyFileSync(path.join(ROOT, "tests/system/exchange-release-1.sql"), path.join(database.folder, "exchange.sql"));
  await database.load();
  const south = await Server.start(t, onExchange(database, "south"));
  await closesWith(south, /waits to hear from: north/);
  await south.admin("market.reconcile", { without: ["north"] });
  const { listing } = await list(await trader(south, "Bia"), 6000);

  await database.load();

  const listed = "select value#>>'{by,name}' from gristmill.rows where value->>'kind' = 'list' order by 1";
  await until(async () => (await database.sql(listed)) === "Ada\nBia", "the upload");
  await opens(south);
  assert.ok((await onSale(await trader(south, "Cleo"))).includes(listing));
  await audited(south);
});

test("an audit reads an exchange that is yet to be upgraded, and an earlier release cannot use one that has been", async (t) => {
  const database = await Postgres.start(t);
  const south = await join(t, database, "south");
  await list(await trader(south, "Bia"), 6000);
  await south.stop();
  await assert.rejects(database.sql(`select gristmill.step('{"ranges": []}')`), /upgrade this server/);

  await database.sql("create table public.saved as table gristmill.rows");
  fs.copyFileSync(path.join(ROOT, "tests/system/exchange-release-1.sql"), path.join(database.folder, "exchange.sql"));
  await database.load();
  assert.match((await south.run("audit")).stdout, /an outcome that the exchange has lost/);
  await database.sql("delete from gristmill.rows; insert into gristmill.rows table public.saved");
  await audited(south);
});

test("through session pooling the market works, and an id still belongs to one running server", async (t) => {
  const pooler = await pgbouncer(t, await Postgres.start(t), { pool_mode: "session" });
  const { north, ada, bia } = await twoTraders(t, pooler);
  await bia.call("market.buy", { listing: (await list(ada, 10_000)).listing });
  await comesTo(ada, 10_000);
  await assert.rejects(new Server(t, onExchange(pooler, "north")).start(), /another running server has the id/);
  await audited(north);
});

for (const settings of [
  { pool_mode: "transaction" },
  { pool_mode: "transaction", server_round_robin: 1, min_pool_size: 3 },
  { pool_mode: "statement" },
]) {
  test(`pooling with ${JSON.stringify(settings)} is refused, with the reason`, async (t) => {
    const pooler = await pgbouncer(t, await Postgres.start(t), settings);
    const north = await Server.start(t, onExchange(pooler, "north"));
    await closesWith(north, /pooler shares this session.*pool_mode=session/);
    assert.match((await examine(north, pooler.url)).report, /problem: a connection pooler/);
  });
}

test("a statement that stalls while joining does not hold up a stop", async (t) => {
  const relay = await Relay.start(t, await Postgres.start(t));
  const north = await join(t, relay, "north");
  relay.cut();
  relay.mend();
  await relay.stallAt(/listen gristmill/);
  await north.stop();
});

test("a statement that stalls while joining is given up on, and the market opens", async (t) => {
  const relay = await Relay.start(t, await Postgres.start(t));
  const north = await join(t, relay, "north", { env: FAULTY_CLOCK });
  relay.cut();
  relay.mend();
  await relay.stallAt(/listen gristmill/);
  relay.mend();
  north.write({ "clock-skipped": "x".repeat(11) });
  await north.logged(/did not answer in time/);
  await opens(north);
});

test("an error has the database's own reason, and never the password", async (t) => {
  const database = await Postgres.start(t);
  await database.sql("create user guest password 'other'");
  const rules = path.join(database.folder, "data/pg_hba.conf");
  fs.writeFileSync(rules, `host all guest 127.0.0.1/32 scram-sha-256\n${fs.readFileSync(rules)}`);
  await database.sql("select pg_reload_conf()");
  const as = (user) => ({ url: database.url.replace("gristmill@", `${user}@`) });

  const north = await Server.start(t, onExchange(as("guest:hunter2"), "north"));
  await closesWith(north, /password authentication failed for user "guest"/);
  assert.doesNotMatch(north.log, /hunter2/);
  assert.match((await examine(north, as("guest:hunter2").url)).report, /problem: .*password authentication failed/);
  assert.match((await examine(north, as("guest:other").url)).report, /problem: this user may not create/);

  // libpq would quote these as a host and a port.
  for (const password of ["a@hunter2", "hunter2/a"]) {
    const { code, stdout, stderr } = await north.run("check", "--set", `exchange.url=${as(`guest:${password}`).url}`);
    assert.equal(code, 1);
    assert.match(stdout + stderr, /written as %40 or %2F/);
    assert.doesNotMatch(stdout + stderr, /hunter2/);
  }
});

test("the doctor says how far this machine's clock is from the database's, and writes nothing", async (t) => {
  const database = await Postgres.start(t);
  const server = new Server(t, { env: FAULTY_CLOCK });
  const { code, report } = await examine(server, database.url);
  assert.equal(code, 0);
  assert.match(report, /fine: PostgreSQL \d+.* takes writes\nfine: .* within 5s/);
  setClockAhead(server, -2.5);
  assert.match((await examine(server, database.url)).report, /warning: this machine's clock is 2h (29|30)m behind/);
  assert.equal(await database.sql("select to_regnamespace('gristmill')"), "");
});

test("a server whose clock is a year fast expires nothing, and its own listings last as long as any", async (t) => {
  const database = await Postgres.start(t);
  const { north, south, ada, bia } = await twoTraders(t, database);
  const early = [await list(ada, 5000), await list(bia, 6000)];
  await north.admin("clock.advance", { seconds: "365d" });
  const dan = await trader(north, "Dan");
  const late = await list(dan, 7000);
  assert.deepEqual(
    await onSale(bia),
    [...early, late].map(({ listing }) => listing),
  );
  for (const player of [bia, dan]) {
    const now = Date.now() / 1000 + (player === dan ? 365 * 86_400 : 0);
    for (const { expires_at } of (await player.call("market.browse")).listings)
      assert.equal(Math.round((expires_at - now) / 3600), 7 * 24);
  }
  await Promise.all([north, south].map(audited));
});
