import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { BUILD, mod, Server } from "../support/server.mjs";

const SUBCOMMANDS = [
  "serve",
  "init",
  "check",
  "admin",
  "audit",
  "mod new",
  "mod test",
  "reference",
  "colony simulate",
  "colony replay",
];

test("every subcommand explains itself", async (t) => {
  const server = new Server(t);
  const { stdout: overview } = await server.run("--help");
  for (const name of SUBCOMMANDS) {
    const { code, stdout } = await server.run(...name.split(" "), "--help");
    assert.ok(code === 0 && stdout.startsWith(`usage: gristmill ${name}`) && stdout.includes("--data DIR"), name);
    assert.ok(overview.includes(`  ${name} `));
  }
});

test("a wrong call exits with 2, and a refusal with 1", async (t) => {
  const server = new Server(t);
  for (const [args, code, message] of [
    [[], 2, /usage: gristmill SUBCOMMAND/],
    [["srve"], 2, /did you mean "serve"/],
    [["mod"], 2, /mod new/],
    [["serve", "--lisen", "x"], 2, /did you mean "listen"/],
    [["serve", "--listen"], 2, /needs a value/],
    [["serve", "--listen", "7777"], 2, /write HOST:PORT/],
    [["check", "--set", "watch"], 2, /KEY=VALUE/],
    [["check", "extra"], 2, /one word too many/],
    [["admin"], 2, /op is missing/],
    [["admin", "grant", "{player: Ada}"], 2, /not valid JSON/],
    [["admin", "reload"], 1, /no server is running on data/],
    [["audit", "--data", "nowhere"], 1, /there is no store in nowhere/],
    [["init", "."], 1, /is there already/],
  ]) {
    const result = await server.run(...args);
    assert.match(result.stderr, message);
    assert.equal(result.code, code, args.join(" "));
  }
});

test("check lists every problem, each with its file and line", async (t) => {
  const server = new Server(t, { files: { ...mod("one", "gm.comand()"), ...mod("two", "\nlocal = 1") } });
  server.write({
    "config/server.lua": 'return {\n  max_player = 5,\n  behind_proxy = "yes",\n}',
    "config/scripts.lua": "return {\n  watch = yes }",
    "config/colony.lua":
      'return { storage = { { capacity = 1 } }, goblins = { imp = { health = 1, hit = 1, step = 1 } },\n resources = { { id = "wood", name = "Wood" } },\n buildings = {\n hut = { name = "Hut", width = 1, height = 1,\n cost = { wod = 1 } } } }',
  });
  const { code, stdout } = await server.run("check", "--set", "server.max_players=0");
  assert.equal(code, 1);
  for (const line of [
    'config/server.lua:2: max_player is not a known name; did you mean "max_players"?',
    'config/server.lua:3: behind_proxy must be true or false, not "yes"',
    "--set server.max_players: max_players must be a whole number from 1 to 1000000, not 0",
    "config/scripts.lua:2: yes has no meaning here",
    'config/colony.lua:5: buildings.hut.cost.wod names "wod", which is not in resources; did you mean "wood"?',
    "config/colony.lua:3: buildings must have mill",
    "scripts/one/init.lua:2: ",
    "scripts/two/init.lua:3: ",
  ]) {
    assert.ok(stdout.includes(line), `${line} is not in:\n${stdout}`);
  }
});

test("config from a Windows editor reads like any other, or the message names the cause", async (t) => {
  const server = new Server(t);
  const source = '-- olá\r\nreturn {\r\n\tid = "eu",\r\n}\r\n';
  server.write({ "config/server.lua": `\ufeff${source}` });
  assert.equal((await server.run("check")).code, 0);
  for (const encoding of ["utf16le", "latin1"]) {
    server.write({ "config/server.lua": Buffer.from(source, encoding) });
    assert.match((await server.run("check")).stdout, /config\/server.lua:1: .*save the file as UTF-8/);
  }
});

test("admins grant, take and look, by name in any case", async (t) => {
  const server = await Server.start(t);
  await server.player("Ada");
  await server.admin("grant", { player: "ada", cash: 50, item: "wood", count: 3 });
  await server.admin("take", { player: "ADA", item: "wood" });
  for (const [op, args, message] of [
    ["take", { player: "Ada", cash: 10, item: "wood", count: 3 }, /there is only 2/],
    ["grant", { player: "Ada", item: "wod" }, /did you mean "wood"/],
    ["grant", { player: "Ada", cash: -1 }, /cash must be a whole number/],
    ["grant", { player: "Bram", cash: 1 }, /no player called Bram/],
    ["relod", {}, /did you mean "reload"/],
    ["lottery.buy", { tickets: 1 }, /is for players/],
  ]) {
    const { code, stdout } = await server.run("admin", op, JSON.stringify(args), "--json");
    assert.equal(code, 1);
    assert.match(JSON.parse(stdout).error.message, message);
  }
  assert.match(
    (await server.run("admin", "player.show", '{"player": "Ada"}')).stdout,
    /^cash: 50$.*^items:\n {2}wood: 2$/ms,
  );
  assert.match(
    (await server.run("admin", "help")).stdout,
    /^ {2}grant +player cash\? item\? count\? level\? golem\? +Mints/m,
  );
  assert.match((await server.run("audit")).stdout, /^wood +2 +3 +1 /m);
});

test("a second server on the same data is refused", async (t) => {
  const server = await Server.start(t);
  const { code, stderr } = await server.run("serve", "--listen", "127.0.0.1:0");
  assert.deepEqual([code, /in use by another server/.test(stderr)], [1, true]);
  await server.admin("server.status");
});

test("an installed copy serves the client, and takes a modder from nothing to a passing spec", async (t) => {
  const server = new Server(t, { files: { config: null, scripts: null } });
  execFileSync("cmake", ["--install", BUILD, "--prefix", server.path("an odd prefix")]);
  server.options.program = path.relative(BUILD, server.path("an odd prefix/bin/gristmill"));
  await server.start();
  assert.match(await (await fetch(server.url)).text(), /<title>Gristmill/);
  assert.match((await server.run("mod", "new", "gift")).stderr, /gristmill init \./);
  assert.equal((await server.run("init", ".")).code, 0);
  assert.match(server.read(".luarc.json"), /an odd prefix\/share\/gristmill\/sdk/);
  assert.equal((await server.run("mod", "new", "gift")).code, 0);
  assert.match((await server.run("mod", "test", "gift")).stdout, /3 successes \/ 0 failures \/ 0 errors/);
});
