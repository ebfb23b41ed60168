// 2,000 players in 250 colonies of 30 colonists, on Gristmill, Colyseus and plain Bun in turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { ROOT } from "../support/server.mjs";
import { BUN, generate, pin, ratios, ROUNDS, scoped, spread } from "./harness.mjs";
import { HUD, PER_ROOM, towns } from "./towns.mjs";

const [COLONIES, SECONDS] = [250, 10];

async function onPeer(t, program, script, plan) {
  const options = { env: { ...process.env, NODE_ENV: "production" }, stdio: ["ignore", "pipe", "inherit"] };
  const peer = spawn("taskset", ["--cpu-list", "0", program, path.join(ROOT, "tests/bench/peers", script)], options);
  t.after(() => peer.kill("SIGKILL"));
  const [port] = await once(peer.stdout, "data");
  return generate("walkers", { ...plan, url: `http://127.0.0.1:${parseInt(port)}`, pid: peer.pid });
}

await scoped(async (outer) => {
  const { server, players } = await towns(outer, COLONIES);
  await server.stop();
  const plan = { players, perRoom: PER_ROOM, seconds: SECONDS };
  async function onGristmill(t, more) {
    await server.start();
    t.after(() => server.stop());
    pin(server.pid);
    return generate("walkers", { ...plan, ...more, url: server.url, pid: server.pid });
  }
  const sides = {
    Colyseus: (t) => onPeer(t, path.join(ROOT, "build/node/bin/node"), "colyseus.mjs", { ...plan, colyseus: true }),
    Bun: (t) => onPeer(t, BUN, "bun.mjs", plan),
    "Gristmill, same traffic": (t) => onGristmill(t),
    "Gristmill, own protocol": (t) => onGristmill(t, { courses: true }),
    "Gristmill, own protocol and HUD": (t) => onGristmill(t, { courses: true, screens: HUD }),
  };
  const found = Object.fromEntries(Object.keys(sides).map((side) => [side, []]));
  for (let round = 0; round < ROUNDS; round++)
    for (const [side, measure] of Object.entries(sides)) found[side].push(await scoped(measure));

  const of = (side, figure) => found[side].map((figures) => figures[figure]);
  const row = (side) => ({
    cores: spread(of(side, "cores")),
    "× Colyseus": ratios(of(side, "cores"), of("Colyseus", "cores")),
    "× Bun": ratios(of(side, "cores"), of("Bun", "cores")),
    "private MiB": spread(of(side, "memory")),
    "private × Colyseus": ratios(of(side, "memory"), of("Colyseus", "memory")),
    "resident × Colyseus": ratios(of(side, "resident"), of("Colyseus", "resident")),
    "p99 ms": spread(of(side, "p99")),
    "moves in/s": spread(of(side, "moves")),
    "updates out/s": spread(of(side, "updates")),
  });
  console.table(Object.fromEntries(Object.keys(sides).map((side) => [side, row(side)])));
});
