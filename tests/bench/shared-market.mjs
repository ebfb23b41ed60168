// Purchases on a shared exchange, 512 in flight among 1, 2 and 4 servers, beside the `trade` yardstick of `durable`.
// With several servers, every purchase is from a player on another.
//
// On both sides PostgreSQL has core 0 and its clients have core 1. For the yardstick that is pgbench. For the exchange it
// is all the servers together, and the players' load as well.
import { onExchange, opens } from "../support/market.mjs";
import { until } from "../support/until.mjs";
import { assertAllSold, bank, FEES, PLAYERS, shopping, startPostgres, stock, sum, Yardstick } from "./bank.mjs";
import { generate, pin, ratios, ROUNDS, scoped, spread } from "./harness.mjs";

const SERVERS = [1, 2, 4];

async function feesBurned(server) {
  const { periods } = await server.admin("economy.flows", { by: "hour", count: 2 });
  return sum(periods.map(({ sinks }) => sinks["market.fee"] ?? 0));
}

async function purchases(t, count) {
  const database = await startPostgres(t);
  const homes = await Promise.all(
    Array.from({ length: count }, (_, i) => bank(t, PLAYERS / count, onExchange(database, `server${i}`).set)),
  );
  const servers = homes.map(({ server }) => server);
  await Promise.all(servers.map(opens));
  const stocked = await Promise.all(homes.map(stock));
  for (const { pid } of servers) pin(pid, 1);
  const sellers = stocked[0].flatMap((_, i) => stocked.map((theirs) => theirs[i]));
  const { done, beganAt } = await generate("requests", shopping(sellers));
  // A buyer is answered before the seller's server has heard, so the clock runs until every seller has been paid.
  await until(async () => sum(await Promise.all(servers.map(feesBurned))) === FEES, "the payouts");
  const rate = (sum(done) * 1000) / (Date.now() - beganAt);
  await assertAllSold(servers);
  return rate;
}

const rows = {};
await scoped(async (t) => {
  const yardstick = await Yardstick.start(t);
  const clients = await yardstick.bestClients("trade");
  const [ours, theirs] = [SERVERS.map(() => []), []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, count] of SERVERS.entries()) ours[i].push(await scoped((t) => purchases(t, count)));
    theirs.push(await yardstick.rate("trade", clients));
  }
  for (const [i, count] of SERVERS.entries())
    rows[count === 1 ? "1 server" : `${count} servers`] = {
      "Gristmill a second": spread(ours[i]),
      PostgreSQL: spread(theirs),
      "its clients": clients,
      ratio: ratios(ours[i], theirs),
    };
  await yardstick.assertBalanced();
});
console.table(rows);
