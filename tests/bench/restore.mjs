// How long a full copy and a restore take, for stores of 1 and 10 GB, or those in BENCH_GB. Each needs 2.5 times that on disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { copiesOf, filesOf } from "../support/backups.mjs";
import { BUILD, mod, Server } from "../support/server.mjs";
import { scoped } from "./harness.mjs";

/** After the full copy, a fiftieth as much again is written as changes. */
const CHANGED_SHARE = 0.02;
const [ROWS_PER_CALL, ROW_BYTES] = [100, 1000];
const CHANGES = mod(
  "changes",
  `local rows = gm.store("rows")
  gm.command("change", { n = gm.integer() }, function(_, args)
    for i = 1, ${ROWS_PER_CALL} do rows:set((args.n * 7919 + i * 104729) % 10000, ("%10d"):format(args.n * i):rep(${ROW_BYTES / 10})) end
    rows:set("last", args.n)
  end)
  gm.command("last", function() return { n = rows:get("last") } end)`,
);

/** Of a process itself, or with `field` 15 of the children that it has waited for. */
function processorSeconds(pid, field = 13) {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return (Number(stat[field]) + Number(stat[field + 1])) / 100;
}

const gigabytes = (server, files) => files.reduce((sum, file) => sum + fs.statSync(server.path(file)).size, 0) / 1e9;
const short = (number) => Number(number.toPrecision(3));

async function measure(t, size) {
  const server = await Server.start(t, { files: CHANGES, caps: [], set: { "backup.every": 0 } });
  const { token } = await server.player("Ada");
  await server.stop();
  execFileSync(path.join(BUILD, "fill-store"), [size, server.path("data")]);
  server.options.set = {};
  await server.start();
  let [began, used] = [performance.now(), processorSeconds(server.pid)];
  const caughtUp = async () => {
    while (await server.metric("backup_lag_seconds")) await sleep(100);
  };
  await caughtUp();
  const row = {
    "store GB": short(gigabytes(server, ["data/data.mdb"])),
    "copy GB": short(gigabytes(server, copiesOf(server))),
    "copy s": short((performance.now() - began) / 1000),
    "its processor s": short(processorSeconds(server.pid) - used),
  };
  const ada = await server.connect(token);
  const calls = Math.round((size * 1e9 * CHANGED_SHARE) / ROWS_PER_CALL / ROW_BYTES);
  for (let n = 1; n <= calls; n++) await ada.call("change", { n });
  await server.stop();
  assert.ok(filesOf(server).length > copiesOf(server).length && copiesOf(server).length === 1);
  server.write({ data: null });

  [began, used] = [performance.now(), processorSeconds(process.pid, 15)];
  const { batches } = JSON.parse((await server.run("restore", "data-backups", "--json")).stdout);
  const [wall, processor] = [(performance.now() - began) / 1000, processorSeconds(process.pid, 15) - used];
  row["restored GB"] = short(gigabytes(server, ["data/data.mdb"]));
  server.options.set = { "backup.every": 0 };
  await server.start();
  assert.equal((await (await server.connect(token)).call("last")).n, calls);
  return {
    ...row,
    batches,
    "restore s": short(wall),
    "processor s": short(processor),
    "for a GB": short(processor / size),
  };
}

const rows = [];
for (const size of (process.env.BENCH_GB ?? "1 10").split(" ")) rows.push(await scoped((t) => measure(t, size)));
console.table(rows);
