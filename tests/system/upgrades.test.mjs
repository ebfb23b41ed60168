import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { BUILD, mod, Server } from "../support/server.mjs";

const overriding = (t, text) => new Server(t, { files: { "config/overrides.lua": text } });

test("one value is overridden, and the rest of its file stands", async (t) => {
  const server = overriding(
    t,
    "return { colony = { walk_speed = 8, buildings = { house = {} } }, mods = { quests = { daily = 0, weekly = 0 } } }",
  );
  await server.start();
  const ada = await server.player("Ada");
  const { colony } = await ada.call("catalog.show");
  assert.deepEqual([colony.walk_speed, colony.reach], [8, 1.5]);
  await ada.call("colony.create", { name: "Oakvale" });
  assert.ok((await ada.call("quests.list")).quests.every(({ kind }) => kind !== "daily" && kind !== "weekly"));
  server.options.set = { "colony.walk_speed": 9 };
  await server.restart();
  assert.equal((await (await server.connect(ada.token)).call("catalog.show")).colony.walk_speed, 9);
});

test("a mistake in an override is reported at its own line", async (t) => {
  for (const [text, problem] of [
    [
      "return {\n  colony = {\n    walk_sped = 8 } }",
      /overrides.lua:3: walk_sped is not a known name; did you mean "walk_speed"/,
    ],
    [
      'return {\n  colony = { buildings = {\n farm = { work = "soon" } } } }',
      /overrides.lua:3: buildings.farm.work must be a duration/,
    ],
    ["return {\n  colny = {} }", /overrides.lua:2: there is no config called "colny"; did you mean "colony"/],
    ["return { server = 5 }", /overrides.lua:1: write server = \{ name = value \}/],
    ['return { ["server.id"] = "eu" }', /overrides.lua:1: write "server.id" as tables within tables/],
    ["return { server = ", /overrides.lua:1: /],
  ]) {
    const { code, stdout } = await overriding(t, text).run("check");
    assert.equal(code, 1, text);
    assert.match(stdout, problem);
  }
});

test("an upgrade follows what the admin has not edited, and leaves what they have", async (t) => {
  const server = new Server(t, { files: { config: null, scripts: null } });
  execFileSync("cmake", ["--install", BUILD, "--prefix", server.path("usr")]);
  server.options.program = server.path("usr/bin/gristmill");
  const append = (file, line) => server.write({ [file]: `${server.read(file)}${line}\n` });
  const shipped = (file) => `usr/share/gristmill/${file}`;
  server.write({
    [shipped("scripts/shop/old.lua")]: "return 1",
    [shipped("scripts/base/needed.lua")]: "return 1",
    [shipped("scripts/base/loved.lua")]: "return 1",
  });
  assert.equal((await server.run("upgrade")).code, 0);

  for (const file of ["scripts/base/mailbox.lua", "scripts/base/loved.lua", "config/market.lua"])
    append(file, " -- mine");
  server.write({ "scripts/lottery": null });
  for (const file of [
    "scripts/base/mailbox.lua",
    "scripts/base/backpack.lua",
    "scripts/lottery/init.lua",
    "config/golem.lua",
  ])
    append(shipped(file), "-- theirs");
  server.write({
    [shipped("scripts/shop/old.lua")]: null,
    [shipped("scripts/base/needed.lua")]: null,
    ...mod("pond", "-- mine"),
    ...Object.fromEntries(Object.entries(mod("pond", "-- theirs")).map(([file, text]) => [shipped(file), text])),
    [shipped("scripts/pond/fish.lua")]: "return 2",
    [shipped("scripts/base/loved.lua")]: null,
    [shipped("scripts/base/added.lua")]: "return 2",
    [shipped("scripts/lottery/added.lua")]: "return 2",
  });
  await server.start();
  await server.logged(/from another release; run gristmill upgrade/);

  assert.deepEqual(JSON.parse((await server.run("upgrade", "--json")).stdout), {
    updated: ["config/golem.lua", "scripts/base/added.lua", "scripts/base/backpack.lua", "scripts/shop/old.lua"],
    kept: ["scripts/base/mailbox.lua", "scripts/base/loved.lua", "scripts/base/needed.lua"],
  });
  for (const file of ["scripts/base/mailbox.lua", "scripts/base/loved.lua", "config/market.lua"])
    assert.match(server.read(file), /mine\n$/);
  for (const file of ["scripts/base/mailbox.lua.new", "scripts/base/backpack.lua"])
    assert.match(server.read(file), /theirs\n$/);
  for (const file of ["scripts/lottery", "scripts/pond/fish.lua", "scripts/shop/old.lua"])
    assert.ok(!fs.existsSync(server.path(file)), file);
  assert.deepEqual(JSON.parse((await server.run("upgrade", "--json")).stdout), { updated: [], kept: [] });
  await server.admin("reload");

  await server.restart();
  await server.run("backup", "backup");
  await server.run("restore", "backup", "--data", "new/data", "--files", "new");
  assert.deepEqual(JSON.parse(server.read("new/.shipped.json")), JSON.parse(server.read(".shipped.json")));
});

test("an upgrade holds back the mods that an edit would break, until the edit is merged", async (t) => {
  const server = new Server(t, { files: { config: null, scripts: null } });
  execFileSync("cmake", ["--install", BUILD, "--prefix", server.path("usr")]);
  server.options.program = server.path("usr/bin/gristmill");
  const ship = (...mods) =>
    server.write(
      Object.fromEntries(mods.flatMap(Object.entries).map(([file, text]) => [`usr/share/gristmill/${file}`, text])),
    );
  const upgrade = async () => JSON.parse((await server.run("upgrade", "--json")).stdout);
  ship(mod("pond", "return {}"), mod("rod", "", 'requires = { "pond" }'), mod("well", ""));
  await upgrade();
  server.write(mod("pond", "return {} -- mine"));
  ship(
    mod("pond", "return { depth = 3 }", 'optional = { "well" }'),
    mod("rod", 'assert(gm.import("pond").depth)', 'requires = { "pond" }'),
    mod("well", "-- deeper"),
  );

  assert.deepEqual(await upgrade(), {
    updated: ["scripts/well/init.lua"],
    kept: ["scripts/pond/init.lua"],
    held: ["scripts/pond/", "scripts/rod/"],
  });
  assert.equal((await server.run("check")).code, 0);
  server.write({ "scripts/pond/init.lua": `${server.read("scripts/pond/init.lua.new")}-- mine\n` });
  assert.deepEqual((await upgrade()).updated, ["scripts/pond/mod.lua", "scripts/rod/init.lua"]);
  assert.equal((await server.run("check")).code, 0);
});
