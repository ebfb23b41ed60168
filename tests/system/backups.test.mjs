import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FAULTY_DISK } from "../support/faults.mjs";
import { ROOT, Server } from "../support/server.mjs";

const shelf = (server) => fs.readdirSync(server.path("data-backups")).sort();

test("backups follow the schedule, and old ones go only by the rules", async (t) => {
  const old = ["20250105T060000Z", "20250105T180000Z", "20250104T120000Z", "20240301T000000Z", "20230301T000000Z"];
  const strangers = [
    "main-20230101T000000Z.backup.gz",
    "main-29990101T000000Z.backup",
    "notes.txt",
    "other-20230101T000000Z.backup",
  ];
  const names = [
    ...old.map((stamp) => `main-${stamp}.backup`),
    ...strangers,
    "main-20230102T000000Z.backup.partial-abc",
  ];
  const server = await Server.start(t, {
    files: Object.fromEntries(names.map((name) => [`data-backups/${name}`, "x"])),
    set: { "backup.every": "1s", "backup.keep_latest": 1, "backup.keep_days": 1, "backup.keep_weeks": 3 },
  });
  await server.logged(/backed up to .*, and verified it/);
  const { backups } = await server.admin("backup.list");
  await server.stop();
  const kept = shelf(server).filter((name) => !/^main-(202[6-9]|20[3-9]|unverified)/.test(name));
  assert.deepEqual(kept, [...strangers, "main-20240301T000000Z.backup", "main-20250105T180000Z.backup"].sort());
  assert.equal(backups.length, 3);
  assert.equal(
    (
      await server.run(
        "verify",
        shelf(server)
          .map((name) => `data-backups/${name}`)
          .findLast((file) => /main-20/.test(file)),
      )
    ).code,
    0,
  );
});

test("a backup of an unsound store is set aside, and pushes no good one out", async (t) => {
  const server = await Server.start(t, {
    program: "gristmill-probe",
    files: { scripts: null, "scripts/.keep": "" },
    set: { "backup.keep_latest": 1, "backup.keep_days": 0, "backup.keep_weeks": 0 },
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
