// The encrypted copy in a bucket, against SeaweedFS.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  bareMachine,
  caughtUp,
  COUNTER,
  copiesOf,
  countIn,
  filesOf,
  historiesOf,
  restored,
} from "../support/backups.mjs";
import { generator } from "../support/chance.mjs";
import { FAULTY_CLOCK, passTime, setClockAhead } from "../support/faults.mjs";
import { CREDENTIALS, Seaweed } from "../support/seaweed.mjs";
import { BUILD, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const newKey = () => JSON.parse(execFileSync(path.join(BUILD, "gristmill"), ["bucket", "key", "--json"])).key;
const env = { ...CREDENTIALS, GRISTMILL_BACKUP_KEY: newKey() };
const uploaded = (server) => caughtUp(server, "backup_bucket_lag_seconds");
const serve = (t, bucket, { set, ...options } = {}) =>
  Server.start(t, { env, files: COUNTER, ...options, set: { "backup.bucket": bucket, ...set } });
const countInBucket = async (t, from) => countIn(await restored(t, null, { from, env }));

let seaweed;
before(async () => (seaweed = await Seaweed.start()));
after(() => seaweed.stop());

test("with the machine gone, the bucket and the key bring all back, and the bucket alone gives nothing away", async (t) => {
  const url = seaweed.url("whole");
  const asset = randomBytes(9 << 20);
  const server = await serve(t, url, { files: { ...COUNTER, "config/models/large.bin": asset } });
  const ada = await server.player("Ada");
  await uploaded(server);
  await ada.call("count");
  await uploaded(server);
  assert.equal(await server.metric("backup_off_disk"), 1);
  await server.kill();
  server.write({ data: null, "data-backups": null });
  const machine = await restored(t, null, { from: url, env });
  assert.equal(await countIn(machine), 1);
  assert.ok(fs.readFileSync(machine.path("config/models/large.bin")).equals(asset));

  for (const name of await seaweed.objects("whole")) {
    const bytes = Buffer.from(await (await seaweed.filer(name)).arrayBuffer());
    assert.ok(bytes.length > 40 && bytes.length <= (4 << 20) + 40, name);
    for (const plain of ["gristmill log", asset.subarray(5 << 20, (5 << 20) + 16)])
      assert.ok(!bytes.includes(plain), name);
  }
  for (const [wrong, said] of [
    [{ GRISTMILL_BACKUP_KEY: newKey() }, /was encrypted with another key/],
    [
      { GRISTMILL_BACKUP_KEY: env.GRISTMILL_BACKUP_KEY.replace(/^./, (c) => (c === "0" ? "1" : "0")) },
      /a part of it is wrong/,
    ],
    [{ GRISTMILL_BACKUP_KEY: "" }, /needs GRISTMILL_BACKUP_KEY/],
    [{ AWS_SECRET_ACCESS_KEY: "wrong" }, /answered 403: SignatureDoesNotMatch/],
  ]) {
    const other = bareMachine(t, { env: { ...env, ...wrong } });
    assert.match((await other.run("restore", url)).stderr, said);
    assert.deepEqual(fs.readdirSync(other.folder), []);
  }
});

test("a clean stop leaves the last write in the bucket, and a piece that is changed there is refused", async (t) => {
  const server = await serve(t, seaweed.url("stop"));
  const ada = await server.player("Ada");
  await ada.call("count");
  await uploaded(server);
  const earlier = await seaweed.objects("stop");
  await ada.call("count");
  await server.stop();
  assert.equal(await countInBucket(t, seaweed.url("stop")), 2);
  const piece = (await seaweed.objects("stop")).find((name) => !earlier.includes(name));
  const body = Buffer.from(await (await seaweed.filer(piece)).arrayBuffer());
  body[30] ^= 1;
  await seaweed.filer(piece, { method: "PUT", body });
  const machine = await restored(t, null, { from: seaweed.url("stop"), env });
  assert.match(machine.report.warnings.join(), /segment is damaged after byte/);
  assert.equal(await countIn(machine), 1);
});

test("a bucket that fails or hangs stalls nothing, is reported, and is caught up", async (t) => {
  const gate = await seaweed.gate(t, "outage");
  const server = await serve(t, gate.url);
  const ada = await server.player("Ada");
  await uploaded(server);
  gate.interfere = () => [403, "<Error><Code>QuotaExceeded</Code><Message>The bucket is full</Message></Error>"];
  await ada.call("count");
  await server.logged(/the copy to the bucket failed.*answered 403: QuotaExceeded The bucket is full/);
  assert.match((await server.admin("backup.list")).trouble, /The bucket is full/);
  assert.ok((await server.metric("backup_bucket_lag_seconds")) > 0);
  // As a proxy or a captive portal answers. Taken for an empty list, it would hide what is there.
  gate.interfere = () => [200, "<html>Welcome</html>"];
  await until(async () => /not a list/.test((await server.admin("backup.list")).trouble), "the next try");
  gate.interfere = () => "hang";
  await ada.call("count");
  await server.admin("backup.now");
  await server.stop();
  await server.logged(/the backup lacks the last writes until the server runs again/);
  gate.interfere = () => undefined;
  await server.start();
  await uploaded(server);
  assert.equal(await countInBucket(t, gate.url), 2);
});

test("with the server killed and the wire cut at random points, the bucket holds a whole earlier state", async (t) => {
  const { below, pick } = generator(Number(process.env.SEED ?? 25));
  const gate = await seaweed.gate(t, "kills");
  const server = await serve(t, gate.url);
  const { token } = await server.player("Ada");
  await uploaded(server);
  gate.interfere = () =>
    below(4) ? undefined : pick(["drop", "drop answer", [503, "<Error><Code>SlowDown</Code></Error>"]]);
  let [acknowledged, safe] = [0, 0];
  for (let kill = 0; kill < Number(process.env.KILLS ?? 3); kill++) {
    const ada = await server.connect(token);
    const counting = (async () => {
      for (;;) acknowledged = (await ada.call("count")).count;
    })().catch(() => {});
    await sleep(below(1500));
    await server.kill();
    await counting;
    const count = await countInBucket(t, seaweed.url("kills"));
    assert.ok(count >= safe && count <= acknowledged + 1, `${count} of ${acknowledged}, after ${safe}`);
    safe = count;
    await server.start();
  }
  const { count } = await (await server.connect(token)).call("count");
  await uploaded(server);
  assert.equal(await countInBucket(t, gate.url), count);
  await server.kill();
});

test("the bucket is thinned by the policy, its small pieces are joined, and it is proven on the schedule", async (t) => {
  const gate = await seaweed.gate(t, "thin");
  const set = { "backup.keep_latest": 2, "backup.keep_days": 0, "backup.keep_weeks": 0 };
  const server = await serve(t, gate.url, { set, env: { ...env, ...FAULTY_CLOCK } });
  const ada = await server.player("Ada");
  for (let round = 0; round < 3; round++) {
    await ada.call("count");
    await uploaded(server);
    await server.admin("backup.now");
  }
  const names = async () => (await seaweed.objects("thin")).map((name) => path.basename(name).split("_")[0]);
  const closed = (files) => files.filter((name) => name <= path.basename(copiesOf(server).at(-1))).join();
  await until(
    async () => closed(await names()) === closed(filesOf(server).map((file) => path.basename(file))),
    "tidying",
  );
  assert.equal(copiesOf(server).length, 2);

  // Uptime alone: a signature needs the right time of day.
  setClockAhead(server, -7);
  passTime(server, 7 * 3600);
  await ada.call("count");
  await until(async () => (await server.admin("backup.list")).bucket.proven_ms_ago > 0, "the bucket's proof");
  assert.ok(gate.requests.some(({ method, url }) => method === "GET" && url.includes(".backup_")));
  await server.kill();
});

test("a machine that is rolled back, folder and all, leaves its later history in the bucket alone", async (t) => {
  const server = await serve(t, seaweed.url("clone"));
  const { token } = await server.player("Ada");
  await server.stop();
  for (const name of ["data", "data-backups"])
    fs.cpSync(server.path(name), server.path(`image/${name}`), { recursive: true });
  await server.start();
  await (await server.connect(token)).call("count");
  await server.stop();
  const [past, objects] = [path.basename(historiesOf(server)[0]), await seaweed.objects("clone")];
  server.write({ data: null, "data-backups": null });
  fs.cpSync(server.path("image"), server.folder, { recursive: true });
  await server.start();
  await server.logged(/the backups go on in a new history/);
  await uploaded(server);
  assert.deepEqual(await seaweed.objects(`clone/${past}`), objects);
  assert.equal(await countInBucket(t, seaweed.url(`clone/${past}`)), 1);
  assert.equal(await countInBucket(t, seaweed.url("clone")), 0);
});

test("a list of more than one page is read to its end", async (t) => {
  const gate = await seaweed.gate(t, "pages");
  const server = await serve(t, gate.url);
  await (await server.player("Ada")).call("count");
  await server.stop();
  const history = path.basename(historiesOf(server)[0]);
  // These sort before every real piece.
  for (let hundred = 0; hundred < 10; hundred++)
    await Promise.all(
      Array.from({ length: 101 }, (_, i) =>
        seaweed.filer(`pages/${history}/-${hundred}-${i}`, { method: "PUT", body: "" }),
      ),
    );
  assert.equal(await countInBucket(t, gate.url), 1);
  assert.ok(gate.requests.some(({ url }) => url.includes("continuation-token=")));
});

test("the doctor tries the bucket, names a wrong clock, and insists that the key is saved", async (t) => {
  const url = seaweed.url("doctor");
  const server = await serve(t, url, { env: { ...env, ...FAULTY_CLOCK } });
  const examine = async (bucket = url) =>
    (await server.run("doctor", "backup", "--set", `backup.bucket=${bucket}`)).stdout;
  assert.match(
    await examine(),
    /fine +bucket: .* can be written[^]*problem +bucket: nobody has shown that its key is saved/,
  );
  assert.equal((await server.admin("backup.list")).bucket.key_unconfirmed, true);
  await assert.rejects(server.admin("backup.confirm_key", { key: newKey() }), /wrong_backup_key/);
  await server.admin("backup.confirm_key", { key: ` GRISTMILL_BACKUP_KEY=${env.GRISTMILL_BACKUP_KEY}\r\n` });
  assert.doesNotMatch(await examine(), /problem|another disk/);
  assert.match(
    await examine(url.replace("/game/", "/") + "?x"),
    /config\/backup.lua|backup.bucket.*: a bucket and its folders/,
  );
  await server.stop();
  const key = env.GRISTMILL_BACKUP_KEY.slice(0, 64);
  assert.ok(!server.log.includes(key) && !fs.readFileSync(server.path("data/data.mdb")).includes(key));
  setClockAhead(server, 2);
  assert.match(await examine(), /problem +bucket: .*this machine's clock is 2h.* ahead of the bucket's/);
});
