// Players who walk without a rest, while one of them asks something every 10 ms. Each reports ten times a second, or
// with `plan.courses` as the browser client does: on turning, and once a second.
import assert from "node:assert/strict";
import { Client } from "@colyseus/sdk";
import { delayPercentile, memoryMib, percentile, processorSeconds, tickDelays } from "../usage.mjs";
import { connect, finish, inLanes, plan } from "./socket.mjs";

const [WARM_UP_MS, MOVE_MS, SPEED, MOVES_PER_SIDE] = [5000, 100, 4, 8];
const heard = { updates: 0, corrections: 0 };

/** A crowd's arrival can use up a mod's share of time, and the browser then asks again too. */
async function insist(ask, tries = 8) {
  try {
    return await ask();
  } catch (error) {
    if (error.cause !== "busy" || !tries) throw error;
    await Bun.sleep(100);
    return insist(ask, tries - 1);
  }
}

async function joinPlain({ token, colony }) {
  const player = {};
  const { socket, call } = await connect(plan.url, token, (text) => {
    if (text.startsWith('{"event":"avatars"')) {
      heard.updates++;
      if (player.watching) player.texts.push(text);
    } else if (text.startsWith('{"event":"hello"')) {
      player.id = JSON.parse(text).data.player.id;
    } else if (!player.buildings && text.startsWith('{"event":"colony.map"')) {
      player.buildings = JSON.parse(text).data.buildings;
    } else if (text.startsWith('{"event":"avatar.placed"')) {
      heard.corrections += player.home ? 1 : 0;
      player.home = JSON.parse(text).data;
    }
  });
  await call("colony.enter", { colony });
  for (const name of plan.screens ?? []) await insist(() => call("screen.open", { name }));
  await call("ping");
  return Object.assign(player, {
    texts: [],
    move: (args) => socket.send(JSON.stringify({ op: "colony.move", args: { ...args, epoch: player.home.epoch } })),
    ask: () => call("ping"),
    sees: (id) => player.texts.flatMap((text) => JSON.parse(text).data.avatars).findLast((seen) => seen.id === id),
  });
}

async function joinColyseus({ colony }, index) {
  const room = await new Client(plan.url).joinOrCreate("colony", { colony });
  const answers = [];
  room.onMessage("answer", () => answers.shift()());
  // Decoding every patch would load this side more than the server. One player in each room does.
  const decode = index % plan.perRoom === 0 ? room.serializer.patch.bind(room.serializer) : () => {};
  room.serializer.patch = (...patch) => {
    heard.updates++;
    decode(...patch);
  };
  return {
    id: room.sessionId,
    home: { x: 32, y: 34 },
    move: (args) => room.send("move", args),
    ask: () => new Promise((resolve) => answers.push(resolve) && room.send("ask")),
    sees: (id) => room.state.avatars.get(id),
  };
}

const [calledAt, serverUsed, loadUsed] = [performance.now(), processorSeconds(plan.pid), processorSeconds(process.pid)];
const players = await inLanes(plan.players, plan.lanes ?? 8, plan.colyseus ? joinColyseus : joinPlain);
const began = performance.now();
const joining = {
  joinSeconds: (began - calledAt) / 1000,
  joinServer: processorSeconds(plan.pid) - serverUsed,
  joinLoad: processorSeconds(process.pid) - loadUsed,
};
if (!plan.seconds) finish(joining);
let [steps, sent, waits] = [0, 0, []];

/** The longest straight walk from the middle of a player's tile, up to one side's. The peers have no buildings. */
function beatOf({ home, buildings = [] }) {
  const from = { x: Math.floor(home.x) + 0.5, y: Math.floor(home.y) + 0.5 };
  const touches = (at, x, y) =>
    x > at.x - 0.1 && x < at.x + at.width + 0.1 && y > at.y - 0.1 && y < at.y + at.height + 0.1;
  const seconds = (MOVES_PER_SIDE * MOVE_MS) / 1000;
  let best = { from, angle: 0, speed: 0 };
  for (let angle = 0; angle < 2 * Math.PI && best.speed < SPEED; angle += Math.PI / 8) {
    const isClear = (far) =>
      !buildings.some((at) => touches(at, from.x + far * Math.cos(angle), from.y + far * Math.sin(angle)));
    for (let speed = 0.125; speed <= SPEED && isClear(speed * seconds); speed += 0.125)
      if (speed > best.speed) best = { from, angle, speed };
  }
  return best;
}

const beats = new Map(players.map((player) => [player, beatOf(player)]));

/** Each paces to and fro, and turns at moments of their own. */
function step(player, turn) {
  if (turn < 0) return;
  const { from, speed, angle: outward } = beats.get(player);
  const angle = outward + Math.floor(turn / MOVES_PER_SIDE) * Math.PI;
  const round = (value) => Math.round(value * 1000) / 1000;
  const [vx, vy] = [round(speed * Math.cos(angle)), round(speed * Math.sin(angle))];
  const { x, y } = player.next ?? from;
  Object.assign(player, { x, y, next: { x: round(x + vx / 10), y: round(y + vy / 10) } });
  if (plan.courses && turn % MOVES_PER_SIDE !== 0) return;
  player.move(plan.courses ? { x, y, vx, vy } : { x, y });
  sent++;
}

const phases = players.map(() => Math.floor(Math.random() * MOVES_PER_SIDE));

function sendDue() {
  const due = ((performance.now() - began) / MOVE_MS) * players.length;
  for (let most = players.length / 10; steps < due && most > 0; steps++, most--)
    step(players[steps % players.length], Math.floor(steps / players.length) - phases[steps % players.length]);
}

async function ask() {
  const asked = performance.now();
  await players[Math.floor(Math.random() * players.length)].ask();
  waits.push(performance.now() - asked);
}

const sample = () => ({
  at: performance.now(),
  cpu: processorSeconds(plan.pid),
  proxyCpu: plan.proxyPid && processorSeconds(plan.proxyPid),
  sent,
  ...heard,
});
const timers = [setInterval(sendDue, 1), setInterval(ask, 10)];
await Bun.sleep(WARM_UP_MS);
const delaysBefore = plan.metrics && (await tickDelays(plan.metrics));
const before = sample();
waits = [];
await Bun.sleep(plan.seconds * 1000);
const after = sample();
const perSecond = (name) => (after[name] - before[name]) / ((after.at - before.at) / 1000);
const figures = {
  cores: perSecond("cpu"),
  memory: memoryMib(plan.pid, "RssAnon"),
  resident: memoryMib(plan.pid),
  p99: percentile(waits, 0.99),
  moves: perSecond("sent"),
  updates: perSecond("updates"),
  ...joining,
  ...(plan.proxyPid && { proxyCores: perSecond("proxyCpu"), proxyMemory: memoryMib(plan.proxyPid, "RssAnon") }),
  tickDelay: plan.metrics && delayPercentile(delaysBefore, await tickDelays(plan.metrics), 0.99),
};

for (const player of players) player.watching = true;
timers.forEach(clearInterval);
for (const player of players) player.move({ x: player.x, y: player.y });
await Promise.all(players.map((player) => player.ask()));
await Bun.sleep(1000);
assert.equal(heard.corrections, 0, "a player was sent back");
for (const [i, { id, x, y }] of players.entries()) {
  const seen = players[i - (i % plan.perRoom)].sees(id);
  assert.ok(Math.hypot(seen.x - x, seen.y - y) < 0.02, "a player's last move was not seen");
}
finish(figures);
