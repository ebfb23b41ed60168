// 10,000 players on one core: all connecting at once after a restart, and then walking in 1,250 working colonies.
import { generate, pin, ROUNDS, scoped, spread } from "./harness.mjs";
import { PER_ROOM, towns } from "./towns.mjs";

const [COLONIES, SECONDS] = [1250, 40];

await scoped(async (t) => {
  const { server, players } = await towns(t, COLONIES);
  const rounds = [];
  while (rounds.length < ROUNDS) {
    await server.restart();
    pin(server.pid);
    const plan = { players, perRoom: PER_ROOM, seconds: SECONDS, lanes: players.length, courses: true };
    rounds.push(
      await generate("walkers", { ...plan, url: server.url, metrics: `${server.url}/metrics`, pid: server.pid }),
    );
  }
  const of = (figure) => spread(rounds.map((figures) => figures[figure]));
  console.table({
    "seconds until all are in their colonies": of("joinSeconds"),
    cores: of("cores"),
    "private MiB": of("memory"),
    "99% of ticks are done within, ms": of("tickDelay"),
    "a read-only command at p99, ms": of("p99"),
  });
});
