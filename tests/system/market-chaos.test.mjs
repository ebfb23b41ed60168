// Bots trade on three real servers, while those get kill -9 and PostgreSQL crashes under them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { generator } from "../support/chance.mjs";
import { audited, grantGolem, join, opens, reconnect, trader, wealth } from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { until } from "../support/until.mjs";

const SERVERS = ["north", "south", "east"];
const [BOTS_EACH, GOLEMS_EACH, CASH_EACH] = [3, 3, 10_000_000];
const FAULTS = ["north", "south", "database", "east", "north", "east", "database", "south", "north"];
const SALES_BETWEEN_FAULTS = 12;
const SETTINGS = {
  "market.relist_after": 0,
  "market.operations_per_minute": 100_000,
  "server.requests_per_second": 100_000,
};
const FAIR =
  /^(disconnected|market_closed|exchange_down|sold_out|own_listing|not_listed|not_owned|golem_busy|listing_limit|trade_under_way|timed_out|pending)$/;

class Bot {
  /** The listings that it was told it had bought. */
  bought = [];

  constructor(player, seed) {
    Object.assign(this, { player, chance: generator(seed) });
  }

  async attempt(op, args) {
    const { ok, result, error } = await this.player.request(op, args);
    if (ok) return result;
    assert.match(error.code, FAIR);
    await sleep(20);
    if (error.code === "disconnected") this.player = await reconnect(this.player).catch(() => this.player);
  }

  async trade() {
    const { below, pick } = this.chance;
    const golem = pick((await this.attempt("golem.list"))?.golems.filter(({ place }) => place === "wallet") ?? []);
    if (golem) await this.attempt("market.list", { golem: golem.uid, price: 5000 + below(5000) });
    const listing = pick((await this.attempt("market.browse", { limit: 4 }))?.listings ?? []);
    if (!listing) return;
    if (listing.seller === this.player.name) await this.attempt("market.cancel", { listing: listing.id });
    else if (await this.attempt("market.buy", { listing: listing.id })) this.bought.push(listing.id);
  }
}

test("after kills and crashes, every golem is in one place and the cash adds up exactly", async (t) => {
  const database = await Postgres.start(t);
  const servers = await Promise.all(SERVERS.map((id) => join(t, database, id, { set: SETTINGS })));
  const [bots, uids] = [[], []];
  for (const server of servers) {
    for (let i = 0; i < BOTS_EACH; i++) {
      bots.push(new Bot(await trader(server, `Bot${bots.length}`, CASH_EACH), bots.length + 1));
      while (uids.length < bots.length * GOLEMS_EACH) uids.push(await grantGolem(bots.at(-1).player));
    }
  }

  let trading = true;
  const sales = () => bots.flatMap((bot) => bot.bought).length;
  async function breakThings() {
    for (const [round, victim] of FAULTS.entries()) {
      const goal = sales() + SALES_BETWEEN_FAULTS;
      await until(() => sales() >= goal, "more sales");
      const server = servers[SERVERS.indexOf(victim)];
      await (server ? server.kill() : database.stop());
      if (!server) await until(() => bots[round].attempt("colony.create", { name: "Outage" }), "the game to go on");
      await (server ?? database).start();
      await Promise.all(servers.map(opens));
    }
  }
  async function keepTrading(bot) {
    while (trading) await bot.trade();
  }
  await Promise.all([breakThings(), ...bots.map(keepTrading)].map((work) => work.finally(() => (trading = false))));

  const isIdle = async (server) => !(await server.admin("market.pending")).pending.length;
  for (const server of servers) await until(() => isIdle(server), "pending operations to end");
  for (const server of servers) await server.admin("market.reconcile");

  // The exchange's own record, read with none of the server's code.
  const done = "key like 'exchange_deed/%' and value->>'kind' = 'buy' and value->>'outcome' = 'done'";
  const columns =
    "value#>>'{listing,id}', value#>>'{by,name}', value#>>'{listing,seller,name}', value#>'{listing,price}', value->'fee'";
  const rows = (await database.sql(`select ${columns} from gristmill.rows where ${done}`)).split("\n");
  const record = rows.map((row) => row.split("|"));
  assert.equal(new Set(record.map(([listing]) => listing)).size, record.length);

  const held = [];
  for (const { player, bought } of bots) {
    let expected = CASH_EACH;
    for (const [, buyer, seller, price, fee] of record)
      expected += (seller === player.name) * (price - fee) - (buyer === player.name) * price;
    const { cash, golems } = await wealth(player);
    assert.equal(cash, expected);
    assert.ok(bought.every((id) => record.some(([listing, buyer]) => listing === id && buyer === player.name)));
    held.push(...Object.keys(golems));
  }
  assert.deepEqual(held.sort(), uids.sort());
  for (const server of servers) assert.equal((await audited(server)).cash.faucets["market.restore"], undefined);
  t.diagnostic(`${record.length} sales, of which ${record.length - sales()} lost their reply to a kill`);
});
