// Durable transfers and market purchases, 512 in flight, beside PostgreSQL at whichever concurrency suits it best.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { audited } from "../support/market.mjs";
import { Postgres, PROGRAMS } from "../support/postgres.mjs";
import { mod, ROOT } from "../support/server.mjs";
import { generate, onOtherCore, pin, populated, ratios, ROUNDS, scoped, spread } from "./harness.mjs";

const [PLAYERS, SECONDS, CASH, LISTINGS, PRICE] = [512, 5, 1e9, 10, 5000];
const CONCURRENCIES = [8, 32, 128, 512];
const PEERS = path.join(ROOT, "tests/bench/peers");
const BANK = mod(
  "bank",
  `gm.command("bank.transfer", { to = gm.id() }, function(player, args) player:pay(gm.player(args.to), "cash", 1) end)`,
);

async function bank(t) {
  const set = { "server.requests_per_second": 100_000, "scripts.time_per_second": "1s" };
  const { server, accounts } = await populated(t, PLAYERS + 1, { files: BANK, set });
  const { id, token } = accounts.pop();
  await server.admin("role.grant", { player: id, role: "admin" });
  const boss = await server.connect(token);
  const forEach = (op, args) => Promise.all(accounts.map(({ id }) => boss.call(op, { player: id, ...args })));
  await forEach("grant", { cash: CASH });
  pin(server.pid);
  return { server, accounts, forEach };
}

const neighbour = (list, i) => list[(i + 1) % list.length];

async function transfers(t) {
  const { server, accounts } = await bank(t);
  const players = accounts.map(({ token }, i) => ({ token, args: [{ to: neighbour(accounts, i).id }] }));
  const { rate, done } = await generate("requests", {
    url: server.url,
    op: "bank.transfer",
    players,
    seconds: SECONDS,
  });
  await server.kill();
  await server.start();
  const { cash } = await server.admin("player.show", { player: accounts[1].id });
  assert.equal(cash, CASH + done[0] - done[1]);
  await audited(server);
  return rate;
}

async function purchases(t) {
  const { server, accounts, forEach } = await bank(t);
  const granted = await forEach("grant", { golem: "stone:common:0.5", count: LISTINGS });
  const listed = await Promise.all(
    accounts.map(async ({ token }, i) => {
      const seller = await server.connect(token);
      const listings = [];
      for (const golem of granted[i].uids) listings.push(await seller.call("market.list", { golem, price: PRICE }));
      return listings.map(({ listing }) => ({ listing }));
    }),
  );
  const players = accounts.map(({ token }, i) => ({ token, args: neighbour(listed, i) }));
  const { rate } = await generate("requests", { url: server.url, op: "market.buy", players });
  assert.equal((await audited(server)).cash.sinks["market.fee"], String((PLAYERS * LISTINGS * PRICE) / 10));
  return rate;
}

async function startPostgres(t) {
  const database = await Postgres.start(t, { max_connections: 520, shared_buffers: "1GB", max_wal_size: "8GB" });
  await database.sql(fs.readFileSync(path.join(PEERS, "bank.sql"), "utf8"));
  await database.sql("vacuum analyze");
  await database.sql("checkpoint");
  const children = fs.readFileSync(`/proc/${database.pid}/task/${database.pid}/children`, "utf8").trim().split(" ");
  for (const pid of [database.pid, ...children]) pin(pid);
  return database;
}

async function pgbench(database, script, clients) {
  const args = ["--no-vacuum", "--protocol=prepared", "--max-tries=5", `--client=${clients}`, `--time=${SECONDS}`];
  const file = `--file=${path.join(PEERS, script)}.pgbench`;
  return Number(
    /tps = ([\d.]+)/.exec(await onOtherCore(path.join(PROGRAMS, "pgbench"), [...args, file, database.url]))[1],
  );
}

const rows = {};
await scoped(async (t) => {
  const database = await startPostgres(t);
  for (const [script, measure] of Object.entries({ transfer: transfers, trade: purchases })) {
    const tried = [];
    for (const clients of CONCURRENCIES) tried.push(await pgbench(database, script, clients));
    const clients = CONCURRENCIES[tried.indexOf(Math.max(...tried))];
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await scoped(measure));
      theirs.push(await pgbench(database, script, clients));
    }
    rows[script] = {
      "Gristmill a second": spread(ours),
      PostgreSQL: spread(theirs),
      "its clients": clients,
      ratio: ratios(ours, theirs),
    };
  }
  const burned = await database.sql(
    "select 10000 * 1e9 - sum(cash) = 500 * (select count(*) from sales) from accounts",
  );
  assert.equal(burned, "t");
});
console.table(rows);
