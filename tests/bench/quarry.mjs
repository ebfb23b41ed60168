// Measures the processor time that miners cost. BENCH_AGAINST may name another built checkout, such as a release, whose
// server then has the same miners at the same time. Each reports a walk as that build's browser does, which in the first
// release was ten times a second; BENCH_SAME_REPORTS makes all do that.
import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../support/server.mjs";
import { ratios, ROUNDS, scoped, spread } from "./harness.mjs";
import { processorSeconds } from "./usage.mjs";

const PLAYERS = Number(process.env.BENCH_PLAYERS ?? 96);
const ROUND_SECONDS = 9;
const SWING_MS = 500;
const WALK = { ms: 1500, tilesASecond: 4, tickMs: 100 };

// They mine from the lane, and each has a rock of their own that is back in time.
const zone = (name) => `{ name = "${name}", color = "#ffcf4d", health = 16, cash = 40, respawn = "1s" }`;
const OVERRIDES = `quarry = { reach = 100, zones = { ${[1, 2, 3, 4].map(zone)} } }`;
const OPTIONS = {
  files: { "config/overrides.lua": `return { ${OVERRIDES} }` },
  set: { "server.connections_per_address": PLAYERS },
  caps: [],
};

/** With the HUD open, as a client has it, and four golems on show. */
async function seat(server, index) {
  const player = await server.player(`Miner ${index}`);
  const { screens, verbs } = await player.call("catalog.show");
  const { bases } = await player.call("quarry.enter");
  for (const { name, hud } of screens) if (hud) await player.call("screen.open", { name });
  const { uids } = await server.admin("grant", { player: player.id, golem: "stone:rare:0.4", count: 4 });
  for (const [i, golem] of uids.entries()) await player.call("quarry.mount", { golem, pedestal: i + 1 });
  const sendsCourses = !!verbs && !process.env.BENCH_SAME_REPORTS;
  return { player, base: bases.find(({ owner }) => owner.id === player.id), sendsCourses };
}

/** Takes them past the story's first step, which counts each rock on screen. */
async function warmUp(server, miners) {
  for (let swing = 0; swing < 72; swing++) {
    await Promise.all(miners.map(({ player, base }) => player.request("quarry.mine", { rock: String(base.base) })));
    await server.admin("clock.advance", { seconds: 1 });
  }
}

/** A course is sent as it starts and stops, and once a second between. */
async function walk({ player, base, sendsCourses }, heading) {
  const vx = heading * WALK.tilesASecond;
  for (let ms = 0; ms <= WALK.ms; ms += WALK.tickMs) {
    const at = { x: base.x + 4.5 + (vx * (ms - WALK.ms / 2)) / 1000, y: base.y - 1 };
    if (!sendsCourses) player.send("quarry.move", at);
    else if (ms % 1000 === 0 || ms === WALK.ms) player.send("quarry.move", { ...at, vx: ms < WALK.ms ? vx : 0, vy: 0 });
    if (ms < WALK.ms) await sleep(WALK.tickMs);
  }
}

async function play(miner, tally, delay) {
  const { player, base } = miner;
  await sleep(delay);
  for (let heading = 1; tally.going; heading = -heading) {
    await walk(miner, heading);
    for (let reply; tally.going && !reply?.cash; player.inbox.length = 0) {
      [reply] = await Promise.all([player.call("quarry.mine", { rock: String(base.base) }), sleep(SWING_MS)]);
      tally.swings++;
    }
  }
}

await scoped(async (t) => {
  const sides = [];
  for (const root of [ROOT, process.env.BENCH_AGAINST].filter(Boolean)) {
    const { Server } = await import(path.resolve(root, "tests/support/server.mjs"));
    const server = await Server.start(t, OPTIONS);
    const miners = [];
    while (miners.length < PLAYERS) miners.push(await seat(server, miners.length));
    await warmUp(server, miners);
    sides.push({ root, server, miners, tally: { going: true, swings: 0 }, costs: [] });
  }
  const playing = sides.flatMap(({ miners, tally }) =>
    miners.map((each, i) => play(each, tally, (i * 3500) / PLAYERS)),
  );
  await sleep(3500);
  for (let round = 0; round < ROUNDS; round++) {
    const before = sides.map(({ server, tally }) => [processorSeconds(server.pid), tally.swings]);
    await sleep(ROUND_SECONDS * 1000);
    for (const [i, { server, tally, costs }] of sides.entries())
      costs.push(((processorSeconds(server.pid) - before[i][0]) * 1e6) / (tally.swings - before[i][1]));
  }
  for (const { tally } of sides) tally.going = false;
  await Promise.all(playing);
  for (const { root, server, costs } of sides) {
    assert.deepEqual((await server.admin("server.status")).faults, []);
    console.log(`${root}: ${spread(costs)} µs for each swing, with the walking, screens and saving that go with it`);
  }
  if (sides[1]) console.log(`This build takes ${ratios(sides[0].costs, sides[1].costs)} of the other's time`);
});
