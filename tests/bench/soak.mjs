// Bots play every system for 30 minutes, or SOAK_MINUTES. A game minute passes each second, and the scripts reload each minute.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { BOT_SETTINGS, Bots } from "../support/bots.mjs";
import { audited } from "../support/market.mjs";
import { populated, scoped } from "./harness.mjs";
import { memoryMib } from "./usage.mjs";

const [BOTS, ROUND_MS, SAMPLES] = [48, 250, 10];
const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);

await scoped(async (t) => {
  const { server, accounts } = await populated(t, BOTS + 1, { set: BOT_SETTINGS });
  await server.admin("role.grant", { player: accounts[0].id, role: "admin" });
  const [boss, ...players] = await Promise.all(accounts.map(({ token }) => server.connect(token)));
  const bots = new Bots(server, boss);
  await bots.enlist(players);
  const began = performance.now();
  const rows = [];
  for (let round = 0; rows.length < SAMPLES; round++) {
    await Promise.all([bots.round(), sleep(ROUND_MS)]);
    if (round % 4 === 0) await boss.call("clock.advance", { seconds: 60 });
    if (round % 8 === 0) await bots.reconnect(bots.bots[(round / 8) % BOTS]);
    if (round % 240 === 0) await boss.call("reload");
    const minutes = (performance.now() - began) / 60_000;
    if (minutes < ((rows.length + 1) * MINUTES) / SAMPLES) continue;
    rows.push({
      minutes: +minutes.toFixed(1),
      "commands done": Object.values(bots.successes).reduce((sum, count) => sum + count),
      "private MiB": +memoryMib(server.pid, "RssAnon").toFixed(1),
      "store MiB": +(fs.statSync(server.path("data/data.mdb")).size / 2 ** 20).toFixed(1),
    });
  }
  console.table(rows);
  console.log(bots.successes);
  assert.deepEqual((await boss.call("server.status")).faults, []);
  await audited(server);
  console.log("The audit is clean, and no handler failed.");
});
