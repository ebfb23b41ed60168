// Measures the colony's catch-up against a plain per-tick loop under Bun, and what a long one does to other players.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { BUILD, ROOT, Server } from "../support/server.mjs";
import { foundTown } from "../support/town.mjs";

const RUNS = 5;
const run = (program, ...args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" });
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
const simulate = (preset, ...more) =>
  JSON.parse(
    run(path.join(BUILD, "gristmill"), "colony", "simulate", "--preset", preset, "--days", "30", "--json", ...more),
  );

const BUN = "colony-loop.js under Bun";
const MEASURES = {
  [BUN]: () =>
    Number(/secs=(\S+)/.exec(run("tests/bench/node_modules/.bin/bun", "tests/bench/colony-loop.js", "7776000"))[1]),
  "town, stepwise": () => simulate("town", "--stepwise").seconds,
  "town, skipping": () => simulate("town").seconds,
  "city, skipping": () => simulate("city").seconds,
};
const rounds = Array.from({ length: RUNS }, () =>
  Object.fromEntries(Object.entries(MEASURES).map(([what, measure]) => [what, measure()])),
);
console.table(
  Object.keys(MEASURES).map((what) => ({
    what,
    seconds: median(rounds.map((round) => round[what])),
    "× as fast as Bun": +median(rounds.map((round) => round[BUN] / round[what])).toFixed(1),
  })),
);
for (const preset of ["town", "city"]) {
  const { events, colonists, departed } = simulate(preset);
  if (colonists < 50 || departed) throw new Error(`the ${preset} has not kept its people`);
  console.log(`${preset}: ${events} events`);
}

let dispose;
const server = await Server.start(
  { after: (hook) => (dispose = hook) },
  { set: { "server.requests_per_second": 100000 } },
);
const [founder, neighbour] = [await server.player("Ada"), await server.player("Bram")];
const colony = await foundTown(server, founder, 50);
await founder.call("room.leave");
await neighbour.call("colony.create", { name: "Next door" });

// Ticks and requests share the loop, so no tick waits longer than a request does. /healthz waits for nothing else.
const waits = [];
let catchingUp = true;
await fetch(`${server.url}/healthz`);
const began = performance.now();
const year = server.admin("clock.advance", { seconds: "365d" }).finally(() => (catchingUp = false));
while (catchingUp) {
  const asked = performance.now();
  await (await fetch(`${server.url}/healthz`)).text();
  waits.push(performance.now() - asked);
}
await year;
const seconds = (performance.now() - began) / 1000;
const { colonists } = await founder.call("colony.enter", { colony });
console.table([
  {
    "a year, seconds": +seconds.toFixed(1),
    colonists: colonists.length,
    "median wait ms": +median(waits).toFixed(1),
    "worst wait ms": +waits.at(-1).toFixed(1),
  },
]);
await dispose();
