// What the continuous backup costs durable transfers, 512 in flight: the same server with it and without, in turn.
import assert from "node:assert/strict";
import { caughtUp } from "../support/backups.mjs";
import { mod } from "../support/server.mjs";
import { pin, populated, ratios, ROUNDS, scoped, spread } from "./harness.mjs";
import { processorSeconds } from "./usage.mjs";

const [PLAYERS, TRANSFERS_EACH] = [512, 100];
const BANK = mod(
  "bank",
  `gm.command("bank.transfer", { to = gm.id() }, function(player, args) player:pay(gm.player(args.to), "cash", 1) end)`,
);

async function transfers(t, every) {
  const set = { "server.requests_per_second": 100_000, "scripts.time_per_second": "1s", "backup.every": every };
  const { server, accounts } = await populated(t, PLAYERS, { files: BANK, set });
  for (const { id } of accounts) await server.admin("grant", { player: id, cash: 1e6 });
  const players = [];
  for (const { token } of accounts) players.push(await server.connect(token));
  await caughtUp(server);
  pin(server.pid);
  const [began, used] = [performance.now(), processorSeconds(server.pid)];
  let lag = 0;
  const watch = setInterval(async () => (lag = Math.max(lag, await server.metric("backup_lag_seconds"))), 130);
  await Promise.all(
    players.map(async (player, i) => {
      for (let n = 0; n < TRANSFERS_EACH; n++)
        await player.call("bank.transfer", { to: accounts[(i + 1) % PLAYERS].id });
    }),
  );
  const rate = (PLAYERS * TRANSFERS_EACH) / ((performance.now() - began) / 1000);
  clearInterval(watch);
  await caughtUp(server);
  const microseconds = ((processorSeconds(server.pid) - used) / PLAYERS / TRANSFERS_EACH) * 1e6;
  if (every) assert.equal((await server.run("verify", "data-backups")).code, 0);
  return { rate, microseconds, lag };
}

const [on, off] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  on.push(await scoped((t) => transfers(t, "6h")));
  off.push(await scoped((t) => transfers(t, 0)));
}
const compare = (field) => {
  const [ours, plain] = [on, off].map((rounds) => rounds.map((round) => round[field]));
  return { with: spread(ours), without: spread(plain), ratio: ratios(ours, plain) };
};
console.table({
  "transfers a second": compare("rate"),
  "processor µs for each": compare("microseconds"),
  "greatest lag, s": { with: spread(on.map(({ lag }) => lag)) },
});
