// 10,000 players on one core: all connecting at once after a restart, and then walking in 1,250 working colonies.
// BENCH_AGAINST may name another built checkout, such as a release, whose server then takes the same crowd in each round.
// BENCH_SECONDS is how long they walk, and with 0 they only arrive.
import { setTimeout as sleep } from "node:timers/promises";
import { generate, pin, ratios, ROUNDS, scoped, spread } from "./harness.mjs";
import { PER_ROOM, towns } from "./towns.mjs";

const [COLONIES, SECONDS] = [1250, Number(process.env.BENCH_SECONDS ?? 40)];

/** Events wait for a mod that has had its share of time, and would otherwise be left for the next round. */
async function heardOut(server) {
  while ((await server.admin("server.status")).mods.some((mod) => mod.waiting_events)) await sleep(500);
}

async function crowd({ server, players }, seconds) {
  await server.start();
  pin(server.pid);
  const plan = { players, perRoom: PER_ROOM, seconds, lanes: players.length, courses: true };
  const figures = await generate("walkers", {
    ...plan,
    url: server.url,
    metrics: `${server.url}/metrics`,
    pid: server.pid,
  });
  await heardOut(server);
  await server.stop();
  return figures;
}

async function stoppedTowns(t, checkout) {
  const side = await towns(t, COLONIES, checkout);
  await side.server.stop();
  return side;
}

await scoped(async (t) => {
  const other = process.env.BENCH_AGAINST && (await stoppedTowns(t, process.env.BENCH_AGAINST));
  const own = await stoppedTowns(t);
  const [ours, theirs] = [[], []];
  while (ours.length < ROUNDS) {
    ours.push(await crowd(own, SECONDS));
    if (other) theirs.push(await crowd(other, 0));
  }
  const of = (figure, rounds = ours) => rounds.map((figures) => figures[figure]);
  const arrival = (rounds) => ({
    "seconds until all are in their colonies": spread(of("joinSeconds", rounds)),
    "the server's processor seconds until then": spread(of("joinServer", rounds)),
    "the load's": spread(of("joinLoad", rounds)),
  });
  const walk = () => ({
    cores: spread(of("cores")),
    "private MiB": spread(of("memory")),
    "99% of ticks are done within, ms": spread(of("tickDelay")),
    "a read-only command at p99, ms": spread(of("p99")),
  });
  console.table({ ...arrival(ours), ...(SECONDS ? walk() : {}) });
  if (!other) return;
  console.log(process.env.BENCH_AGAINST);
  console.table(arrival(theirs));
  console.log(`Arriving takes ${ratios(of("joinSeconds"), of("joinSeconds", theirs))} of the other's time`);
});
