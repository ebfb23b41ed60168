// Restoring from the continuous backup: to the last write, to a moment, after kills, and past damage.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import zlib from "node:zlib";
import { bareMachine, caughtUp, COUNTER, copiesOf, countIn, filesOf, moment, restored } from "../support/backups.mjs";
import { generator } from "../support/chance.mjs";
import { FAULTY_DISK } from "../support/faults.mjs";
import { BUILD, mod, PASSWORD, ROOT, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

/** Each file below config/ and scripts/, with its bytes. */
function siteOf(server, below = ["config", "scripts"]) {
  return below.sort().flatMap((name) => {
    if (!fs.statSync(server.path(name)).isDirectory()) return [[name, fs.readFileSync(server.path(name), "base64")]];
    return siteOf(
      server,
      fs.readdirSync(server.path(name)).map((entry) => `${name}/${entry}`),
    );
  });
}

test("one command on a bare machine brings back the last write, the config, the mods and their assets", async (t) => {
  const files = {
    ...COUNTER,
    "config/models/hat.bin": randomBytes(1000),
    "scripts/counter/.notes": "",
    "scripts/counter/old.txt": "x",
  };
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  await caughtUp(server);
  // Larger than a frame.
  server.write({ "scripts/counter/art/song.flac": randomBytes(9 << 20), "scripts/counter/old.txt": null });
  await server.admin("reload");
  await ada.call("count");
  await caughtUp(server);
  await server.kill();
  server.write({ data: null });
  const machine = await restored(t, server);
  assert.equal(await countIn(machine), 1);
  assert.deepEqual(siteOf(machine), siteOf(server));
  assert.deepEqual([machine.report.warnings, copiesOf(server).length], [[], 1]);
});

test("--at goes back to before a mistaken grant and a bad mod, and --replace sets the present aside", async (t) => {
  const server = await Server.start(t, { files: COUNTER });
  const ada = await server.player("Ada");
  await caughtUp(server);
  const moments = [];
  for (let count = 1; count <= 3; count++) {
    await ada.call("count");
    moments.push(await moment());
    if (count === 1) await server.admin("backup.now");
  }
  server.write(mod("bad", ""));
  await server.admin("reload");
  await server.admin("grant", { player: "Ada", cash: 999_999 });
  await caughtUp(server);
  assert.equal(await countIn(await restored(t, server, { at: moments[0] })), 1);
  const inBrazil = new Date(Date.parse(moments[1]) - 3 * 3600_000)
    .toISOString()
    .replace("T", " ")
    .replace("Z", "-03:00");
  assert.equal(await countIn(await restored(t, server, { at: inBrazil })), 2);

  const goBack = (...words) => server.run("restore", "data-backups", ...words);
  assert.match((await goBack("--replace")).stderr, /is in use by another server/);
  await server.stop();
  assert.match((await goBack("--at", moments[2])).stderr, /holds a store already; pass --replace/);
  assert.match(
    (await goBack("--replace", "--at", "1h ago")).stderr,
    /the earliest moment that data-backups keeps is 20/,
  );
  for (const typed of ["yesterday", "2027-02-30 10:00", "18:30", "2027-01-04 18:30 pm"])
    assert.match((await goBack("--replace", "--at", typed)).stderr, /--at takes a time in UTC/);
  const { set_aside } = JSON.parse((await goBack("--replace", "--at", moments[2], "--json")).stdout);
  assert.ok(fs.existsSync(server.path(`${set_aside[0]}/scripts/bad/init.lua`)));
  assert.ok(fs.existsSync(server.path(`${set_aside[1]}/data.mdb`)));
  assert.ok(!fs.existsSync(server.path("scripts/bad")));
  await server.start();
  assert.equal(await countIn(server), 3);
  assert.doesNotMatch(JSON.stringify(await server.admin("player.show", { player: "Ada" })), /999999/);
});

test("an edit that the server had refused comes back switched off, beside the file that was in force", async (t) => {
  const server = await Server.start(t, { files: COUNTER });
  server.write({ "scripts/counter/init.lua": "not Lua" });
  await server.admin("backup.now");
  const machine = await restored(t, server);
  assert.equal(machine.read("scripts/counter/init.lua"), COUNTER["scripts/counter/init.lua"]);
  assert.equal(machine.read("scripts/counter/init.lua.off"), "not Lua");
});

test("going back deletes again an account that its player deleted later, but not one that an admin did", async (t) => {
  const server = await Server.start(t);
  const [ada] = [await server.signUp("Ada"), await server.signUp("Bia")];
  await caughtUp(server);
  const at = await moment();
  const deletion = await server.post("/api/delete-account", { password: PASSWORD }, { authorization: `Bearer ${ada}` });
  assert.equal(deletion.status, 200);
  await server.admin("backup.now");
  const { id } = await server.admin("player.delete", { player: "Bia" });
  await caughtUp(server);
  const machine = await restored(t, server, { at });
  assert.match(machine.report.notes.join(), new RegExp(`account ${id} is back, though an admin deleted it later`));
  await machine.logged(/was deleted after the moment that was restored, and has been again/);
  await assert.rejects(machine.admin("player.show", { player: "Ada" }), /unknown_player/);
  assert.equal((await machine.admin("player.show", { player: "Bia" })).id, id);
});

test("a torn, damaged or missing file restores up to the last good write, and says where that is", async (t) => {
  const server = await Server.start(t, { files: COUNTER });
  const { token } = await server.player("Ada");
  await caughtUp(server);
  // Each run has a segment of its own.
  for (let run = 1; run <= 3; run++) {
    await server.restart();
    await (await server.connect(token)).call("count");
    if (run === 1) await server.admin("backup.now");
  }
  await server.stop();
  const [second, third] = filesOf(server)
    .filter((file) => file.endsWith(".segment"))
    .slice(-2);
  const flip = (bytes) => bytes.map((byte, at) => (at === 150 ? byte ^ 1 : byte));
  for (const [file, spoil, count, said] of [
    [second, () => null, 1, /^batches \d+ to \d+ are missing before \S+segment$/],
    [second, flip, 1, /segment is damaged after byte \d+$/],
    [second, (bytes) => bytes.subarray(0, 150), 1, /segment is cut short after byte \d+$/],
    [third, (bytes) => bytes.subarray(0, 150), 2, /segment is cut short after byte \d+$/],
    [copiesOf(server).at(-1), flip, 3, /backup is damaged after byte \d+$/],
  ]) {
    const good = fs.readFileSync(server.path(file));
    server.write({ [file]: spoil(good) });
    const machine = await restored(t, server);
    assert.equal(await countIn(machine), count);
    assert.match([...machine.report.warnings, ...machine.report.notes].join(), said);
    assert.ok(Date.parse(machine.report.at) <= Date.now());
    assert.equal((await server.run("verify", "data-backups")).code, file === third ? 0 : 1);
    server.write({ [file]: good });
  }
});

test("a batch that is not durable never reaches the backup", async (t) => {
  const server = await Server.start(t, { files: COUNTER, env: FAULTY_DISK });
  const ada = await server.player("Ada");
  await ada.call("count");
  await caughtUp(server);
  server.write({ "disk-full": "" });
  ada.call("count").catch(() => {});
  assert.equal(await server.exited, 1);
  assert.equal(await countIn(await restored(t, server)), 1);
});

test("a gap that a crash leaves is noticed, even if the next run dies before it has closed it", async (t) => {
  const server = await Server.start(t, { files: COUNTER, env: FAULTY_DISK });
  const ada = await server.player("Ada");
  await ada.call("count");
  await caughtUp(server);
  const segment = server.path(filesOf(server).at(-1));
  const { size } = fs.statSync(segment);
  await ada.call("count");
  await server.kill();
  fs.truncateSync(segment, size);
  await server.start();
  await caughtUp(server);
  await (await server.connect(ada.token)).call("count");
  await server.stop();
  // What is left is as if that run had written its segments, but not finished its full copy.
  server.write({ [copiesOf(server).at(-1)]: null });
  assert.match((await server.run("verify", "data-backups")).stdout, /batches \d+ to \d+ are missing/);
  await server.start();
  await caughtUp(server);
  assert.equal(await countIn(await restored(t, server)), 3);
});

test("killed at random points, the backup always holds a whole earlier state, and then catches up", async (t) => {
  const { below } = generator(Number(process.env.SEED ?? 25));
  const server = await Server.start(t, { files: COUNTER });
  const { token } = await server.player("Ada");
  await caughtUp(server);
  let [acknowledged, safe] = [0, 0];
  for (let kill = 0; kill < Number(process.env.KILLS ?? 5); kill++) {
    const ada = await server.connect(token);
    const counting = (async () => {
      for (;;) acknowledged = (await ada.call("count")).count;
    })().catch(() => {});
    if (kill % 2) server.admin("backup.now").catch(() => {});
    await sleep(below(400));
    await server.kill();
    await counting;
    const machine = await restored(t, server);
    const count = await countIn(machine);
    await machine.stop();
    assert.ok(count >= safe && count <= acknowledged + 1, `${count} of ${acknowledged}, after ${safe}`);
    safe = count;
    await server.start();
  }
  const { count } = await (await server.connect(token)).call("count");
  await caughtUp(server);
  assert.equal(await countIn(await restored(t, server)), count);
  assert.equal((await server.run("verify", "data-backups")).code, 0);
});

test("a restore that is killed leaves no store, and can be run again", async (t) => {
  const server = await Server.start(t, { files: COUNTER });
  await (await server.player("Ada")).call("count");
  await server.stop();
  const machine = bareMachine(t);
  const words = ["restore", server.path("data-backups"), "--data", "data", "--files", "."];
  const env = { ...process.env, ...FAULTY_DISK };
  machine.write({ "backup-disk-stuck": "", "data/.keep": "" });
  const restoring = spawn(path.join(BUILD, "gristmill"), words, { cwd: machine.folder, env });
  await until(() => fs.existsSync(machine.path(".restoring/scripts/counter")), "the restore to be under way");
  restoring.kill("SIGKILL");
  await once(restoring, "close");
  assert.ok(!fs.existsSync(machine.path("data/data.mdb")));
  assert.equal((await machine.run(...words)).code, 0);
  await machine.start();
  assert.equal(await countIn(machine), 1);
  assert.ok(!fs.existsSync(machine.path(".restoring")));
});

test("a folder with only the first release's backups restores the latest, or the last before --at", async (t) => {
  const old = zlib.brotliDecompressSync(fs.readFileSync(path.join(ROOT, "tests/released/store-1.backup.br")));
  const machine = bareMachine(t);
  machine.write({ "shelf/main-20260101T000000Z.backup": old, "shelf/main-20260201T000000Z.backup": old });
  const from = async (...words) => JSON.parse((await machine.run("restore", "shelf", "--json", ...words)).stdout).from;
  assert.equal(await from(), "shelf/main-20260201T000000Z.backup");
  assert.equal(await from("--replace", "--at", "2026-01-31 23:59"), "shelf/main-20260101T000000Z.backup");
  assert.equal((await machine.run("verify", "shelf")).code, 0);
});
