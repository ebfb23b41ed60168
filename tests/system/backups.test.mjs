import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FAULTY_CLOCK, FAULTY_DISK, passTime, setClockAhead } from "../support/faults.mjs";
import { BUILD, mod, ROOT, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const shelf = (server) => fs.readdirSync(server.path("data-backups")).sort();

const HOUR = 3600;
const DAY = 24 * HOUR;
const ONLY_THE_LATEST = { "backup.keep_latest": 1, "backup.keep_days": 0, "backup.keep_weeks": 0 };
const backUp = async (server) => path.basename((await server.admin("backup.now")).file);
const made = (server) => server.log.match(/backed up to /g)?.length ?? 0;

test("old backups go only by the rules, and no other file is touched", async (t) => {
  const server = await Server.start(t, {
    env: FAULTY_CLOCK,
    set: { "backup.every": 0, "backup.keep_latest": 1, "backup.keep_days": 1, "backup.keep_weeks": 3 },
  });
  const strangers = [
    "main-20230101T000000Z.backup",
    "main-20230101T000000Z.backup.gz",
    "main-29990101T000000Z.backup",
    "notes.txt",
    "other-20230101T000000Z.backup",
  ];
  server.write(Object.fromEntries(strangers.map((name) => [`data-backups/${name}`, "x"])));
  // To noon on a Tuesday. 1970 began on a Thursday.
  passTime(server, Math.round(7 * DAY + 5.5 * DAY - ((Date.now() / 1000) % (7 * DAY))));
  const names = [];
  for (const wait of [0, 30 * DAY, 30 * DAY, HOUR, 7 * DAY, HOUR]) {
    passTime(server, wait);
    names.push(await backUp(server));
    if (!wait) server.write({ [`data-backups/${names[0]}.partial-abc`]: "x" });
  }
  const kept = [names[5], names[3], names[1]];
  assert.deepEqual(shelf(server), [...strangers, ...kept].sort());
  const { backups } = await server.admin("backup.list");
  assert.deepEqual(
    backups.map(({ file, own }) => [path.basename(file), own]),
    [...kept.map((name) => [name, true]), [strangers[2], false], [strangers[0], false]],
  );
  assert.equal((await server.run("verify", backups[0].file)).code, 0);
  await server.admin("reload");
});

for (const [what, wrong, then] of [
  ["was a year fast for a while", 365 * 24, 0],
  ["is set back two days", 0, -48],
]) {
  test(`backups go on, and their age is true, after a clock that ${what}`, async (t) => {
    const server = await Server.start(t, { env: FAULTY_CLOCK, set: ONLY_THE_LATEST });
    assert.ok((await server.metric("backup_age_seconds")) < HOUR);
    setClockAhead(server, wrong);
    await server.admin("clock.trust");
    passTime(server, 7 * HOUR);
    await until(() => made(server) > 0, "the first backup");
    await until(async () => (await server.metric("backup_age_seconds")) < HOUR, "a fresh backup");
    const before = made(server);
    setClockAhead(server, then);
    await server.admin("clock.trust");
    passTime(server, 5 * HOUR);
    assert.equal(Math.round((await server.metric("backup_age_seconds")) / HOUR), 5);
    passTime(server, 2 * HOUR);
    await until(() => made(server) > before, "the next backup");
    const systemSeconds = Date.now() / 1000 + (14 + then) * HOUR;
    assert.ok(Math.abs((await server.metric("backup_timestamp_seconds")) - systemSeconds) < 100);
    const [latest] = [...server.log.matchAll(/backed up to data-backups.(\S+),/g)].at(-1).slice(1);
    assert.deepEqual(shelf(server), [latest]);
  });
}

test("with its store gone and backups beside it, a server refuses to start and says what to do", async (t) => {
  const server = await Server.start(t, { set: ONLY_THE_LATEST });
  await server.signUp("Ada");
  const name = await backUp(server);
  await server.stop();
  server.write({ data: null });
  for (let start = 0; start < 2; start++)
    await assert.rejects(server.start(), /there is no store in data, but there are backups in data-backups/);
  assert.deepEqual(shelf(server), [name]);
  const [, file] = /run: gristmill restore (\S+)\. To begin afresh, move/.exec(server.log);
  assert.equal((await server.run("restore", file)).code, 0);
  await server.start();
  assert.equal((await server.admin("player.show", { player: "Ada" })).name, "Ada");

  await server.stop();
  server.write({ data: null });
  fs.renameSync(server.path("data-backups"), server.path("old-backups"));
  await server.start();
});

test("a restored store never prunes the backups that were made after its own", async (t) => {
  const server = await Server.start(t, { set: { ...ONLY_THE_LATEST, "backup.keep_latest": 2 } });
  const [first, later] = [await backUp(server), await backUp(server)];
  await server.stop();
  server.write({ data: null });
  await server.run("restore", `data-backups/${first}`);
  await server.start();
  const own = [await backUp(server), await backUp(server), await backUp(server)];
  assert.deepEqual(shelf(server), [later, ...own.slice(1)].sort());
});

test("a reader that is killed does not make the store grow", async (t) => {
  const source =
    'gm.command("fill", { n = gm.integer() }, function(_, args) gm.store("s"):set("k", (args.n .. "x"):rep(80000)) end)';
  const server = await Server.start(t, { files: mod("fill", source), env: FAULTY_DISK });
  const ada = await server.player("Ada");
  server.write({ "backup-disk-stuck": "" });
  const options = { cwd: server.folder, env: { ...process.env, ...FAULTY_DISK } };
  const reader = spawn(path.join(BUILD, "gristmill"), ["backup", "copy"], options);
  await until(() => fs.readdirSync(server.folder).some((name) => name.startsWith("copy.partial")), "the copy to begin");
  reader.kill("SIGKILL");
  await once(reader, "close");
  server.write({ "backup-disk-stuck": null });
  const before = await server.metric("store_bytes");
  for (let n = 10; n < 70; n++) await ada.call("fill", { n });
  // 14 MB have been written.
  assert.ok((await server.metric("store_bytes")) - before < 4 << 20);
});

test(
  "with as few addresses as a 39-bit kernel gives, it runs and backs up",
  { skip: BUILD.endsWith("sanitize") },
  async (t) => {
    const server = await Server.start(t, { caps: [`--as=${2 ** 38}`] });
    await server.signUp("Ada");
    await backUp(server);
  },
);

test("the doctor tries the folder of backups, and leaves nothing in it", async (t) => {
  const server = new Server(t, { files: { "a-file": "" } });
  const examine = async (...flags) =>
    JSON.parse((await server.run("doctor", "backup", "--json", ...flags)).stdout).at(-1);
  assert.equal((await examine()).finding, "fine");
  assert.ok(!fs.existsSync(server.path("data-backups")));
  const { finding, found } = await examine("--set", "backup.folder=a-file/backups");
  assert.deepEqual([finding, /cannot make this folder/.test(found)], ["problem", true]);
  assert.equal((await examine("--set", "backup.every=0")).finding, "warning");
});

test("a backup of an unsound store is set aside, and pushes no good one out", async (t) => {
  const server = await Server.start(t, {
    program: "gristmill-probe",
    files: { scripts: null, "scripts/.keep": "" },
    set: ONLY_THE_LATEST,
  });
  const { file } = await server.admin("backup.now");
  await (await server.player("Ada")).call("probe.forge_cash");
  assert.match((await server.run("admin", "backup.now")).stderr, /999 is held, but 0 was minted/);
  assert.deepEqual(shelf(server), [file.split("/")[1], "main-unverified.backup"]);
  assert.match(await (await fetch(`${server.url}/metrics`)).text(), /^gristmill_backup_failures_total 1$/m);
});

test("a backup that finds no room says so, leaves nothing behind, and the game goes on", async (t) => {
  const server = await Server.start(t, { env: FAULTY_DISK });
  const ada = await server.player("Ada");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  server.write({ "backup-disk-full": "" });
  assert.match((await ada.refused("backup.now")).message, /No space left on device/);
  assert.deepEqual(shelf(server), []);
  server.write({ "backup-disk-full": null });
  await ada.call("backup.now");
  assert.equal(shelf(server).length, 1);
});

test("a damaged backup is refused before anything is made of it", async (t) => {
  const server = await Server.start(t);
  await server.player("Ada");
  await server.run("backup", "good");
  const good = fs.readFileSync(server.path("good"));
  const flipped = Buffer.from(good);
  flipped[good.length >> 1] ^= 1;
  server.write({ flipped, cut: good.subarray(0, -4096), empty: "" });
  for (const [file, cause] of Object.entries({
    flipped: /damaged/,
    cut: /cut short/,
    empty: /cannot be read/,
    none: /No such file/,
  })) {
    assert.match((await server.run("verify", file)).stderr, cause);
    assert.match((await server.run("restore", file, "--data", "fresh")).stderr, cause);
    assert.ok(!fs.existsSync(server.path("fresh")));
  }
});

test("a restore overwrites nothing, and can bring back the config and scripts too", async (t) => {
  const server = await Server.start(t, { files: { "config/overrides.lua": 'return { server = { id = "eu" } }' } });
  await server.run("backup", "good");
  assert.match((await server.run("backup", "good")).stderr, /there already/);
  assert.match((await server.run("restore", "good")).stderr, /holds a store already/);
  assert.match(
    (await server.run("restore", "good", "--data", "new/data", "--files", ".")).stderr,
    /config is there already/,
  );
  assert.equal((await server.run("restore", "good", "--data", "new/data", "--files", "new")).code, 0);
  assert.doesNotMatch((await server.run("restore", "good", "--data", "same")).stdout, /not those/);
  assert.match(
    (await server.run("restore", "good", "--data", "stock", "--config", path.join(ROOT, "config"))).stdout,
    /not those/,
  );
  for (const file of ["config/overrides.lua", "scripts/lottery/init.lua"])
    assert.equal(server.read(`new/${file}`), server.read(file));
});
