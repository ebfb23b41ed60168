// Players who enter arenas and run round a block of pillars, reporting each turn as the real client does.
import assert from "node:assert/strict";
import { delayPercentile, memoryMib, processorSeconds, tickDelays } from "../usage.mjs";
import { connect, finish, inLanes, plan } from "./socket.mjs";

const [SIDE, SPEED, WARM_UP_MS] = [6, 5, 4000];
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
let [bytes, corrections] = [0, 0];

function hear(text) {
  bytes += text.length;
  corrections += text.startsWith('{"event":"avatar.placed"');
}

const players = await inLanes(plan.players, 20, async ({ token }, i) => {
  const player = await connect(plan.url, token, hear);
  const seat = { room: String(Math.floor(i / plan.perRoom)), seat: i % plan.perRoom };
  return { ...player, at: await player.call("arena.enter", { ...seat, count: plan.each, moving: !plan.still }) };
});

function run(player, turn) {
  const [dx, dy] = WAYS[turn % WAYS.length];
  player.socket.send(JSON.stringify({ op: "arena.move", args: { ...player.at, vx: dx * SPEED, vy: dy * SPEED } }));
  player.at = { x: player.at.x + dx * SIDE, y: player.at.y + dy * SIDE };
  setTimeout(run, (SIDE / SPEED) * 1000, player, turn + 1);
}

if (plan.leave) await inLanes(players, 20, (player) => player.call("room.leave"));
else if (!plan.still) for (const player of players) setTimeout(run, Math.random() * 1200, player, 0);

const metrics = `${plan.url}/metrics`;
const sample = async () => ({
  delays: await tickDelays(metrics, "step"),
  at: performance.now(),
  cpu: processorSeconds(plan.pid),
  bytes,
  corrections,
});
await Bun.sleep(WARM_UP_MS);
const before = await sample();
await Bun.sleep(plan.seconds * 1000);
const after = await sample();
assert.equal(after.corrections, before.corrections, "a player was sent back");
const perSecond = (name) => (after[name] - before[name]) / ((after.at - before.at) / 1000);
const within = (bound) => {
  const at = after.delays.findIndex(([ms]) => ms === bound);
  return after.delays[at][1] - before.delays[at][1];
};
finish({
  actors: Number(/^gristmill_actors (\d+)/m.exec(await (await fetch(metrics)).text())[1]),
  cores: perSecond("cpu"),
  memory: memoryMib(plan.pid, "RssAnon"),
  onTime: within(1e9) ? within(100) / within(1e9) : undefined,
  p99: within(1e9) ? delayPercentile(before.delays, after.delays, 0.99) : undefined,
  bytes: perSecond("bytes") / players.length,
});
