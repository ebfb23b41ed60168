// What `durable` and `shared-market` have in common: rich players, their purchases, and PostgreSQL as the yardstick.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { audited } from "../support/market.mjs";
import { Postgres, PROGRAMS } from "../support/postgres.mjs";
import { mod, ROOT } from "../support/server.mjs";
import { onOtherCore, pin, populated } from "./harness.mjs";

export const [PLAYERS, SECONDS, CASH, LISTINGS, PRICE] = [512, 5, 1e9, 10, 5000];
export const FEES = (PLAYERS * LISTINGS * PRICE) / 10;
const CONCURRENCIES = [8, 32, 128, 512];
const PEERS = path.join(ROOT, "tests/bench/peers");
const BANK = mod(
  "bank",
  `gm.command("bank.transfer", { to = gm.id() }, function(player, args) player:pay(gm.player(args.to), "cash", 1) end)`,
);

export const neighbour = (list, i) => list[(i + 1) % list.length];
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A server whose accounts each have CASH. `forEach` runs an admin's op on all of them. */
export async function bank(t, players = PLAYERS, settings = {}) {
  const set = { "server.requests_per_second": 100_000, "scripts.time_per_second": "1s", ...settings };
  const { server, accounts } = await populated(t, players + 1, { files: BANK, set });
  const { id, token } = accounts.pop();
  await server.admin("role.grant", { player: id, role: "admin" });
  const boss = await server.connect(token);
  const forEach = (op, args) => Promise.all(accounts.map(({ id }) => boss.call(op, { player: id, ...args })));
  await forEach("grant", { cash: CASH });
  return { server, accounts, forEach };
}

/** Each account lists LISTINGS golems. Gives, for each, its `url`, its `token` and the arguments that buy them. */
export async function stock({ server, accounts, forEach }) {
  const granted = await forEach("grant", { golem: "stone:common:0.5", count: LISTINGS });
  return Promise.all(
    accounts.map(async ({ token }, i) => {
      const seller = await server.connect(token);
      const offers = [];
      for (const golem of granted[i].uids) {
        const { listing } = await seller.call("market.list", { golem, price: PRICE });
        offers.push({ listing });
      }
      return { url: server.url, token, offers };
    }),
  );
}

/** The load in which each buys all that the next has listed. */
export const shopping = (sellers) => ({
  op: "market.buy",
  players: sellers.map(({ url, token }, i) => ({ url, token, args: neighbour(sellers, i).offers })),
});

/** Every audit passes, and has the fees of all the purchases between them. */
export async function assertAllSold(servers) {
  const books = await Promise.all(servers.map(audited));
  assert.equal(sum(books.map(({ cash }) => Number(cash.sinks["market.fee"]))), FEES);
}

/** An empty database, on core 0. */
export async function startPostgres(t) {
  const database = await Postgres.start(t, { max_connections: 520, shared_buffers: "1GB", max_wal_size: "8GB" });
  const children = fs.readFileSync(`/proc/${database.pid}/task/${database.pid}/children`, "utf8").trim().split(" ");
  for (const pid of [database.pid, ...children]) pin(pid);
  return database;
}

export class Yardstick {
  static async start(t) {
    const database = await startPostgres(t);
    await database.sql(fs.readFileSync(path.join(PEERS, "bank.sql"), "utf8"));
    await database.sql("vacuum analyze");
    await database.sql("checkpoint");
    return Object.assign(new Yardstick(), { database });
  }

  /** Transactions a second, of peers/SCRIPT.pgbench. */
  async rate(script, clients) {
    const args = ["--no-vacuum", "--protocol=prepared", "--max-tries=5", `--client=${clients}`, `--time=${SECONDS}`];
    const file = `--file=${path.join(PEERS, script)}.pgbench`;
    const printed = await onOtherCore(path.join(PROGRAMS, "pgbench"), [...args, file, this.database.url]);
    return Number(/tps = ([\d.]+)/.exec(printed)[1]);
  }

  async bestClients(script) {
    const tried = [];
    for (const clients of CONCURRENCIES) tried.push(await this.rate(script, clients));
    return CONCURRENCIES[tried.indexOf(Math.max(...tried))];
  }

  async assertBalanced() {
    const burned = "select 10000 * 1e9 - sum(cash) = 500 * (select count(*) from sales) from accounts";
    assert.equal(await this.database.sql(burned), "t");
  }
}
