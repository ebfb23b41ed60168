// Measures reloads, runaway scripts and the two Lua engines. Times run from a request to its reply, on loopback.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { SCREENS } from "../support/bots.mjs";
import { commands } from "../support/scripts.mjs";
import { BUILD, ROOT, Server } from "../support/server.mjs";
import { foundTown } from "../support/town.mjs";

const ENGINES = { "Lua 5.4": "build", "LuaJIT, JIT off": "build-luajit" };
const WORK = "local sums = {} for i = 1, 3000000 do local at = i % 100 + 1 sums[at] = (sums[at] or 0) + i * 0.5 end";
const RUNAWAYS = {
  loop: "while true do end",
  pattern: 'string.find(("a"):rep(200), ("a*"):rep(12) .. "b")',
  memory: 'local all = {} while true do all[#all + 1] = ("x"):rep(500000) .. #all end',
};

async function sample(times, action, between = () => {}) {
  const taken = [];
  for (let i = 0; i < times; i++) {
    await between(i);
    const started = performance.now();
    await action();
    taken.push(performance.now() - started);
  }
  taken.sort((a, b) => a - b);
  return { median: taken[times >> 1], worst: taken.at(-1) };
}

async function withServer(build, options, measure) {
  let dispose;
  const program = path.relative(BUILD, path.join(ROOT, build, "gristmill"));
  const server = await Server.start({ after: (hook) => (dispose = hook) }, { program, ...options });
  try {
    const player = await server.player("Bench");
    await server.admin("role.grant", { player: "Bench", role: "admin" });
    return await measure(server, player);
  } finally {
    await dispose();
  }
}

async function measureEngine(build) {
  const found = await withServer(build, {}, async (server, player) => {
    const lottery = server.read("scripts/lottery/init.lua");
    const edit = (i) => server.write({ "scripts/lottery/init.lua": `${lottery}-- ${i}\n` });
    await foundTown(server, player, 30);
    await player.call("grant", { player: "Bench", golem: "stone:common:0.5", count: 40 });
    const drawAll = () => Promise.all(SCREENS.map((name) => player.call("screen.open", { name })));
    const screens = await sample(200, drawAll);
    for (const name of SCREENS) await player.call("screen.close", { name });
    return {
      "drawing ten shipped screens": screens,
      "one durable command": await sample(200, () => player.call("grant", { player: "Bench", cash: 1 })),
      "reload of the shipped scripts": await sample(200, () => player.call("reload"), edit),
    };
  });
  await withServer(build, { ...commands(RUNAWAYS), set: { "scripts.call_budget": "50ms" } }, async (server, player) => {
    const rest = async () => {
      await player.call("reload");
      await player.call("clock.advance", { seconds: 10 });
    };
    for (const name of Object.keys(RUNAWAYS))
      found[`runaway ${name}`] = await sample(30, () => player.refused(`t.${name}`), rest);
  });
  await withServer(build, commands({ work: WORK }), async (server, player) => {
    found["3 million table updates"] = await sample(15, () => player.call("t.work"));
  });
  return found;
}

const rows = [];
const add = (engine, what, { median, worst }, base) =>
  rows.push({
    engine,
    what,
    "median ms": +median.toFixed(1),
    "worst ms": +worst.toFixed(1),
    "× Lua 5.4": +(median / base.median).toFixed(2),
  });

let first;
for (const [engine, build] of Object.entries(ENGINES)) {
  const found = await measureEngine(build);
  first ??= found;
  for (const what of Object.keys(found)) add(engine, what, found[what], first[what]);
}
const compiled = await sample(15, () => execFileSync("luajit", ["-e", WORK]));
add("luajit alone, JIT on", "3 million table updates", compiled, first["3 million table updates"]);
console.table(rows);
