// Durable transfers and market purchases, 512 in flight, beside PostgreSQL at whichever concurrency suits it best.
import assert from "node:assert/strict";
import { audited } from "../support/market.mjs";
import { assertAllSold, bank, CASH, neighbour, SECONDS, shopping, stock, Yardstick } from "./bank.mjs";
import { generate, pin, ratios, ROUNDS, scoped, spread } from "./harness.mjs";

async function transfers(t) {
  const { server, accounts } = await bank(t);
  pin(server.pid);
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
  const home = await bank(t);
  pin(home.server.pid);
  const { rate } = await generate("requests", shopping(await stock(home)));
  await assertAllSold([home.server]);
  return rate;
}

const rows = {};
await scoped(async (t) => {
  const yardstick = await Yardstick.start(t);
  for (const [script, measure] of Object.entries({ transfer: transfers, trade: purchases })) {
    const clients = await yardstick.bestClients(script);
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await scoped(measure));
      theirs.push(await yardstick.rate(script, clients));
    }
    rows[script] = {
      "Gristmill a second": spread(ours),
      PostgreSQL: spread(theirs),
      "its clients": clients,
      ratio: ratios(ours, theirs),
    };
  }
  await yardstick.assertBalanced();
});
console.table(rows);
