// For tests of the continuous backup.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { mod, Server } from "./server.mjs";
import { until } from "./until.mjs";

/** A mod whose `count` adds one to two rows that must stay equal, and gives the total. */
export const COUNTER = mod(
  "counter",
  `local rows = gm.store("rows")
  gm.command("count", function()
    local count = (rows:get("a") or 0) + 1
    rows:set("a", count)
    rows:set("z", count)
    return { count = count }
  end)
  gm.command("counted", function() return { a = rows:get("a") or 0, z = rows:get("z") or 0 } end)`,
);

export async function countIn(server) {
  const { a, z } = await (await server.player("Reader")).call("counted");
  assert.equal(a, z);
  return a;
}

export const caughtUp = (server, metric = "backup_lag_seconds") =>
  until(async () => (await server.metric(metric)) === 0, "the backup to catch up");

/** A moment after all that has been acknowledged, and before anything else. The game's clock may round either way. */
export async function moment() {
  await sleep(5);
  const now = new Date().toISOString();
  await sleep(5);
  return now;
}

/** Paths from the server's folder, oldest first. */
export const historiesOf = (server) =>
  fs
    .readdirSync(server.path("data-backups"))
    .filter((name) => /Z-[0-9a-f]{8}$/.test(name))
    .sort()
    .map((name) => `data-backups/${name}`);

/** The full copies and segments of one, by default the newest. */
export const filesOf = (server, history = historiesOf(server).at(-1)) =>
  fs
    .readdirSync(server.path(history))
    .filter((name) => name !== "files.json")
    .sort()
    .map((name) => `${history}/${name}`);

export const copiesOf = (server) => filesOf(server).filter((file) => file.endsWith(".backup"));

/** A server that is not running, in a folder with nothing in it. It backs nothing up unless `options.set` says so. */
export function bareMachine(t, options = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-"));
  const machine = new Server(t, { set: { "backup.every": 0 }, ...options, folder });
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return machine;
}

/** Restores on a bare machine, by default from the server's folder, and starts it. `report` is what `restore` said. */
export async function restored(t, server, { from = server.path("data-backups"), at, ...options } = {}) {
  const machine = bareMachine(t, options);
  const { code, stdout, stderr } = await machine.run("restore", from, "--json", ...(at ? ["--at", at] : []));
  assert.equal(code, 0, stderr);
  machine.report = JSON.parse(stdout);
  await machine.start();
  return machine;
}
