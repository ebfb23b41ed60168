// Measures what a bystander feels while 40 players each set off a listener of 32 ms once a second.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { mod } from "../support/server.mjs";
import { median, populated, scoped } from "./harness.mjs";

const PLAYERS = 40;
const LISTENER_MS = 32;
const SECONDS = 10;

const SLOW = mod(
  "slow",
  `local rounds = 0
local function work(count) local sum = 0 for i = 1, count do sum = sum + i % 7 end end
gm.command("slow.work", { count = gm.integer() }, function(_, args) work(args.count) end)
gm.command("slow.set", { count = gm.integer() }, function(_, args) rounds = args.count end)
gm.on("chat.said", function() work(rounds) end)`,
);

async function timed(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

async function pings(bystander, players) {
  const taken = [];
  const until = performance.now() + SECONDS * 1000;
  const talk = players.map(async (player, i) => {
    await sleep((i * 1000) / players.length);
    while (performance.now() < until) await Promise.all([player.call("chat.say", { text: "Hello" }), sleep(1000)]);
  });
  for (; performance.now() < until; await sleep(7)) taken.push(await timed(() => bystander.call("ping")));
  await Promise.all(talk);
  return { "median ms": median(taken).toFixed(1), "worst ms": Math.max(...taken).toFixed(1) };
}

await scoped(async (t) => {
  const { server, accounts } = await populated(t, PLAYERS + 1, { files: SLOW });
  const [bystander, ...players] = await Promise.all(accounts.map(({ token }) => server.connect(token)));
  for (const player of players) await player.call("quarry.enter");
  const trials = [];
  for (let i = 0; i < 9; i++) trials.push(await timed(() => bystander.call("slow.work", { count: 1e6 })));
  const quick = await pings(bystander, players);
  await bystander.call("slow.set", { count: Math.round((1e6 * LISTENER_MS) / median(trials)) });
  const slow = await pings(bystander, players);
  const { processor_ms, errors } = (await server.admin("server.status")).mods.find(({ name }) => name === "slow");
  assert.ok(processor_ms > SECONDS * 100 && errors === 0, `the mod ran for ${processor_ms} ms, with ${errors} errors`);
  console.table({ "A ping, with a listener that does nothing": quick, "With the slow one": slow });
});
