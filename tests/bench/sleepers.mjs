// 100,000 accounts with sleeping colonies, against 10,000.
import { setTimeout as sleep } from "node:timers/promises";
import { median, pin, populated, ratios, ROUNDS, scoped, spread } from "./harness.mjs";
import { memoryMib, processorSeconds } from "./usage.mjs";

const [SIZES, IDLE_SECONDS, SAMPLES] = [[10_000, 100_000], 10, 300];

async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** As it starts, the backup's thread reads the log back to the last full copy, and filling has made that long. */
async function settle(pid) {
  for (let seconds = 0, used = 0; seconds < 60 && processorSeconds(pid) - used > 0.05; seconds++) {
    used = processorSeconds(pid);
    await sleep(1000);
  }
}

async function measure({ server, accounts }) {
  const started = await timed(() => server.start());
  pin(server.pid);
  await settle(server.pid);
  const before = processorSeconds(server.pid);
  await sleep(IDLE_SECONDS * 1000);
  const idle = (processorSeconds(server.pid) - before) / IDLE_SECONDS;
  const memory = memoryMib(server.pid, "RssAnon");
  const [reads, writes, entries] = [[], [], []];
  for (let i = 0; i < SAMPLES; i++) {
    const player = await server.connect(accounts[Math.floor(Math.random() * accounts.length)].token);
    let colonies;
    await player.call("ping");
    reads.push(await timed(async () => ({ colonies } = await player.call("colony.list"))));
    writes.push(await timed(() => player.call("player.set_locale", { locale: "en" })));
    entries.push(await timed(() => player.call("colony.enter", { colony: colonies[0].colony })));
    player.socket.terminate();
  }
  await server.stop();
  return {
    "start-up, ms": started,
    "processor seconds until it has settled": before,
    "idle, thousandths of a core": idle * 1000,
    "private MiB": memory,
    "a read, ms": median(reads),
    "a durable write, ms": median(writes),
    "waking a colony, ms": median(entries),
  };
}

await scoped(async (t) => {
  const worlds = [];
  for (const size of SIZES) {
    worlds.push(await populated(t, size, { colonies: true }));
    await worlds.at(-1).server.stop();
  }
  const [few, many] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    few.push(await measure(worlds[0]));
    many.push(await measure(worlds[1]));
  }
  const row = (name) => {
    const [small, large] = [few, many].map((rounds) => rounds.map((figures) => figures[name]));
    return [name, { "10,000": spread(small), "100,000": spread(large), ratio: ratios(large, small) }];
  };
  console.table(Object.fromEntries(Object.keys(few[0]).map(row)));
});
