// The schedule, what is kept, and folders that fail. backup-restores.test.mjs has the ways back.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { caughtUp, COUNTER, copiesOf, countIn, filesOf, historiesOf, restored } from "../support/backups.mjs";
import { FAULTY_CLOCK, FAULTY_DISK, passTime, setClockAhead } from "../support/faults.mjs";
import { BUILD, mod, ROOT, Server } from "../support/server.mjs";
import { service } from "../support/service.mjs";
import { until } from "../support/until.mjs";

const HOUR = 3600;
const DAY = 24 * HOUR;
const ONLY_THE_LATEST = { "backup.keep_latest": 1, "backup.keep_days": 0, "backup.keep_weeks": 0 };
const backUp = async (server) => (await server.admin("backup.now")).file;
const made = (server) => server.log.match(/backed up to /g)?.length ?? 0;

/** The schedule wakes by itself once a minute, and after each write. */
async function afterTime(server, seconds) {
  passTime(server, seconds);
  await server.admin("announce", { text: "Tick" });
}

test("old backups go only by the rules, and no other file is touched", async (t) => {
  const server = await Server.start(t, {
    env: FAULTY_CLOCK,
    set: { "backup.every": 0, "backup.keep_latest": 1, "backup.keep_days": 1, "backup.keep_weeks": 3 },
  });
  const strangers = [
    "main-2-20230101T000000Z.backup",
    "main-20230101T000000Z.backup",
    "main-20230101T000000Z.backup.gz",
    "main-29990101T000000Z.backup",
    "notes.txt",
    "other-20230101T000000Z.backup",
  ];
  server.write(Object.fromEntries(strangers.map((name) => [`data-backups/${name}`, "x"])));
  // To noon on a Tuesday. 1970 began on a Thursday.
  passTime(server, Math.round(7 * DAY + 5.5 * DAY - ((Date.now() / 1000) % (7 * DAY))));
  const files = [];
  for (const wait of [0, 30 * DAY, 30 * DAY, HOUR, 7 * DAY, HOUR]) {
    passTime(server, wait);
    files.push(await backUp(server));
  }
  const kept = [files[5], files[3], files[1]];
  assert.deepEqual(filesOf(server), [...kept].reverse());
  for (const name of strangers) assert.equal(server.read(`data-backups/${name}`), "x");
  const { backups } = await server.admin("backup.list");
  assert.deepEqual(
    backups.map(({ file, own }) => [file, own]),
    [...kept.map((file) => [file, true]), ...[3, 1].map((i) => [`data-backups/${strangers[i]}`, false])],
  );
  assert.equal((await server.run("verify", backups[0].file)).code, 0);
});

test("servers that share a folder list and thin only their own, even if one's id starts the other's", async (t) => {
  const eu = await Server.start(t, { set: { ...ONLY_THE_LATEST, "server.id": "eu" } });
  const folder = eu.path("data-backups");
  const other = await Server.start(t, { set: { ...ONLY_THE_LATEST, "server.id": "eu-2", "backup.folder": folder } });
  const theirs = await backUp(other);
  const own = await backUp(eu);
  assert.deepEqual(
    (await eu.admin("backup.list")).backups.map(({ file }) => file),
    [own],
  );
  assert.ok(fs.existsSync(theirs));
  const { stderr } = await eu.run("restore", folder, "--data", "new");
  assert.match(stderr, /more than one server. Name one of these:\n.*\/eu-.* from .*\n.*\/eu-/);
  assert.equal((await eu.run("restore", path.dirname(theirs), "--data", "new")).code, 0);
  await other.stop();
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
    await afterTime(server, 7 * HOUR);
    await until(() => made(server) > 0, "the first backup");
    await until(async () => (await server.metric("backup_age_seconds")) < HOUR, "a fresh backup");
    const before = made(server);
    setClockAhead(server, then);
    await server.admin("clock.trust");
    await afterTime(server, 5 * HOUR);
    assert.equal(Math.round((await server.metric("backup_age_seconds")) / HOUR), 5);
    await afterTime(server, 2 * HOUR);
    await until(() => made(server) > before, "the next backup");
    const systemSeconds = Date.now() / 1000 + (14 + then) * HOUR;
    assert.ok(Math.abs((await server.metric("backup_timestamp_seconds")) - systemSeconds) < 100);
    assert.deepEqual(copiesOf(server), [...server.log.matchAll(/backed up to (\S+),/g)].at(-1).slice(1));
    assert.equal((await server.run("verify", "data-backups")).code, 0);
  });
}

test("the scheduled proof finds a damaged segment, says so, and mends the backup with a full copy", async (t) => {
  const server = await Server.start(t, { env: FAULTY_CLOCK, files: COUNTER });
  await caughtUp(server);
  const ada = await server.player("Ada");
  await ada.call("count");
  await caughtUp(server);
  const segment = fs.openSync(server.path(filesOf(server).at(-1)), "r+");
  fs.writeSync(segment, "rot", 200);
  fs.closeSync(segment);
  await afterTime(server, 7 * HOUR);
  await server.logged(
    /the backup failed: it could not be restored to the last write: \S+segment is damaged after byte/,
  );
  assert.match((await server.admin("backup.list")).trouble, /is damaged/);
  assert.equal(await server.metric("backup_failures_total"), 1);
  assert.equal(await countIn(await restored(t, server)), 1);
});

test("with its store gone and backups beside it, a server refuses to start and says what to do", async (t) => {
  const server = await Server.start(t);
  await server.signUp("Ada");
  await server.stop();
  const files = filesOf(server);
  server.write({ data: null });
  for (let start = 0; start < 2; start++)
    await assert.rejects(server.start(), /there is no store in data, but there are backups in data-backups/);
  assert.deepEqual(filesOf(server), files);
  const [, folder] = /run: gristmill restore (\S+)\. To begin afresh, move/.exec(server.log);
  assert.equal((await server.run("restore", folder)).code, 0);
  await server.start();
  assert.equal((await server.admin("player.show", { player: "Ada" })).name, "Ada");

  await server.stop();
  server.write({ data: null });
  fs.renameSync(server.path("data-backups"), server.path("old-backups"));
  await server.start();
});

for (const [what, goBack] of [
  ["restored", async (server, file) => server.run("restore", file, "--replace")],
  ["copied back", (server) => fs.copyFileSync(server.path("old.mdb"), server.path("data/data.mdb"))],
]) {
  test(`a store that is ${what} begins a history of its own, and leaves its past as it was`, async (t) => {
    const server = await Server.start(t, { set: { ...ONLY_THE_LATEST, "backup.keep_latest": 2 }, files: COUNTER });
    const ada = await server.player("Ada");
    const first = await backUp(server);
    await server.stop();
    fs.copyFileSync(server.path("data/data.mdb"), server.path("old.mdb"));
    await server.start();
    await (await server.connect(ada.token)).call("count");
    await server.stop();
    const [past] = historiesOf(server);
    const contents = () => filesOf(server, past).map((file) => [file, fs.readFileSync(server.path(file))]);
    const before = contents();
    await goBack(server, first);
    await server.start();
    for (let i = 0; i < 3; i++) await backUp(server);
    assert.equal(historiesOf(server).length, 2);
    assert.deepEqual(contents(), before);
    assert.equal(await countIn(await restored(t, server)), 0);
    assert.equal(await countIn(await restored(t, server, { from: server.path(past) })), 1);
  });
}

test("a clean restart goes on with no new full copy", async (t) => {
  const server = await Server.start(t, { files: COUNTER });
  const { token } = await server.player("Ada");
  for (let i = 0; i < 2; i++) {
    await (await server.connect(token)).call("count");
    await server.restart();
  }
  await caughtUp(server);
  assert.equal(copiesOf(server).length, 1);
  assert.equal(await countIn(await restored(t, server)), 2);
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

test("the doctor tries the folder of backups, leaves nothing in it, and warns that it is on the store's disk", async (t) => {
  const server = new Server(t, { files: { "a-file": "" } });
  const examine = async (...flags) =>
    JSON.parse((await server.run("doctor", "backup", "--json", ...flags)).stdout)
      .filter(({ subject }) => subject === "backups")
      .map(({ finding, found }) => `${finding}: ${found}`)
      .join("\n");
  assert.match(await examine(), /^fine: .*\nwarning: there is no copy on another disk$/);
  assert.ok(!fs.existsSync(server.path("data-backups")));
  assert.match(await examine("--set", "backup.folder=a-file/backups"), /^problem: .*cannot make this folder/);
  assert.match(await examine("--set", "backup.every=0"), /^warning: none are made$/);
});

test("a backup of an unsound store is set aside, and pushes no good one out", async (t) => {
  const server = await Server.start(t, {
    program: "gristmill-probe",
    mapSeed: null,
    files: { scripts: null, "scripts/.keep": "" },
    set: ONLY_THE_LATEST,
  });
  const file = await backUp(server);
  await (await server.player("Ada")).call("probe.forge_cash");
  assert.match((await server.run("admin", "backup.now")).stderr, /999 is held, but 0 was minted/);
  assert.deepEqual(copiesOf(server), [file]);
  assert.ok(fs.existsSync(server.path("data-backups/main-unverified.backup")));
  assert.equal(await server.metric("backup_failures_total"), 1);
});

test("a full folder is reported, the game goes on, and no moment is lost once there is room", async (t) => {
  const server = await Server.start(t, { env: FAULTY_DISK, files: COUNTER });
  const ada = await server.player("Ada");
  await caughtUp(server);
  server.write({ "backup-disk-full": "" });
  await ada.call("count");
  await assert.rejects(server.admin("backup.now"), /No space left on device/);
  assert.match((await server.admin("backup.list")).trouble, /No space left on device/);
  assert.match((await server.run("doctor", "backup")).stdout, /the running server says: .*No space left/);
  await ada.call("count");
  assert.ok((await server.metric("backup_lag_seconds")) > 0);
  server.write({ "backup-disk-full": null });
  await caughtUp(server);
  assert.equal((await server.admin("backup.list")).trouble, null);
  assert.equal(copiesOf(server).length, 1);
  assert.equal(await countIn(await restored(t, server)), 2);
});

test("backups stop short of filling their disk, and go on when the limit allows", async (t) => {
  const server = await Server.start(t, { files: { ...COUNTER, "config/backup.lua": "return { spare_mib = 1e9 }" } });
  await (await server.player("Ada")).call("count");
  await server.logged(/has less free than backup.spare_mib/);
  assert.deepEqual(filesOf(server), []);
  server.write({ "config/backup.lua": "return {}" });
  await server.admin("reload");
  await backUp(server);
  assert.equal(await countIn(await restored(t, server)), 1);
});

test("a stuck folder holds up no write and takes bounded memory, and a full copy closes the gap", async (t) => {
  const source =
    'gm.command("fill", { n = gm.integer() }, function(_, args) for k = 1, 4 do gm.store("s"):set(k, (args.n .. "x"):rep(60000)) end end)';
  const server = await Server.start(t, { env: FAULTY_DISK, files: { ...COUNTER, ...mod("fill", source) } });
  const ada = await server.player("Ada");
  await caughtUp(server);
  server.write({ "backup-disk-stuck": "" });
  // Each is 960 KB, and 64 MiB may wait.
  for (let n = 100; n < 175; n++) await ada.call("fill", { n });
  await server.logged(/the backup has fallen too far behind/);
  await ada.call("count");
  server.write({ "backup-disk-stuck": null });
  await caughtUp(server);
  assert.equal(historiesOf(server).length, 1);
  assert.equal(copiesOf(server).length, 2);
  assert.equal(await countIn(await restored(t, server)), 1);
});

test("a folder that is deleted under a running server is made again, whole", async (t) => {
  const server = await Server.start(t, { files: COUNTER });
  const ada = await server.player("Ada");
  await caughtUp(server);
  server.write({ "data-backups": null });
  await ada.call("count");
  await caughtUp(server);
  assert.equal(await countIn(await restored(t, server)), 1);
});

test("a damaged backup is refused before anything is made of it", async (t) => {
  const server = await Server.start(t);
  await server.player("Ada");
  await server.run("backup", "good");
  const good = fs.readFileSync(server.path("good"));
  const flipped = Buffer.from(good);
  flipped[good.length >> 1] ^= 1;
  server.write({ flipped, cut: good.subarray(0, -28), empty: "" });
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

test("the console says that there is no copy on another disk, and with a bucket asks for its key", async (t) => {
  const bucket = await service(t, ({ method }) => [200, method === "GET" ? "<ListBucketResult/>" : ""]);
  const { key } = JSON.parse((await new Server(t).run("bucket", "key", "--json")).stdout);
  const env = { AWS_ACCESS_KEY_ID: "id", AWS_SECRET_ACCESS_KEY: "secret", GRISTMILL_BACKUP_KEY: key };
  const server = await Server.start(t, { env });
  const ada = await server.player("Ada");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  const shown = async (page) => JSON.stringify(await ada.call("screen.open", { name: "admin", args: { page } }));
  await backUp(server);
  assert.match(
    await shown("backups"),
    /Folder: up to date.*no copy on another disk.*Any moment.*restored on trial, and/,
  );
  server.write({ "config/backup.lua": `return { bucket = "http://${bucket.host}/game" }` });
  await server.admin("reload");
  assert.match(await shown("invites"), /Confirm that you have saved it/);
  assert.match(await shown("backups"), /Bucket: .*backup.confirm_key/);
  await ada.call("backup.confirm_key", { key });
  assert.doesNotMatch(await shown("backups"), /another disk|confirm_key/);
  assert.doesNotMatch(await shown("log"), new RegExp(key));
});
