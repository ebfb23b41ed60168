// What the benchmarks share. A server has core 0 and whatever loads it has core 1.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ROOT, Server } from "../support/server.mjs";

export const BUN = path.join(ROOT, "tests/bench/node_modules/.bin/bun");
export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

/** Runs `body` with something to give a Server or a Postgres in place of a test, and cleans up after it. */
export async function scoped(body) {
  const hooks = [];
  try {
    return await body({ after: (hook) => hooks.unshift(hook) });
  } finally {
    for (const hook of hooks) await hook();
  }
}

/** All of its threads, and those that it starts later. */
export const pin = (pid, core = 0) =>
  execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", String(core), String(pid)]);

/** A running server with the shipped budgets and that many accounts, each `{ id, token }`. */
export async function populated(t, count, { colonies, files, ...options } = {}) {
  const server = await Server.start(t, {
    ...options,
    program: "gristmill-filler",
    caps: [],
    mapSeed: null,
    files: { "config/scripts.lua": "return {}", ...files },
  });
  const accounts = [];
  while (accounts.length < count) {
    const batch = { first: accounts.length, count: Math.min(500, count - accounts.length), colonies };
    accounts.push(...(await server.admin("filler.sign_up", batch)));
    // The colonies that have been left are only unloaded with time.
    if (colonies && accounts.length % 10_000 === 0) await server.restart();
  }
  server.options.program = "gristmill";
  await server.restart();
  return { server, accounts };
}

/** Runs a program on core 1, and gives what it printed. */
export async function onOtherCore(program, args, options) {
  const child = spawn("taskset", ["--cpu-list", "1", program, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
    ...options,
  });
  let printed = "";
  child.stdout.on("data", (bytes) => (printed += bytes));
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`${program} exited with ${code}: ${printed}`);
  return printed;
}

/** Runs load/NAME.mjs under Bun, whose sockets are cheap enough not to be what is measured. */
export async function generate(name, plan) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-plan-"));
  try {
    fs.writeFileSync(path.join(folder, "plan.json"), JSON.stringify(plan));
    const script = path.join(ROOT, `tests/bench/load/${name}.mjs`);
    return JSON.parse(await onOtherCore(BUN, [script, path.join(folder, "plan.json")]));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** As in "0.31 (0.29 to 0.35)". */
export function spread(values) {
  const short = (value) => Number(value.toPrecision(3));
  return `${short(median(values))} (${short(Math.min(...values))} to ${short(Math.max(...values))})`;
}

/** Of each round's figure to the peer's in the same round. */
export const ratios = (ours, theirs) => spread(ours.map((value, round) => value / theirs[round]));
