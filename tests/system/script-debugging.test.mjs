// What a modder has to find out why: tracebacks, print, eval and its prompt, the stores' browser and the profile.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { commands, textsOf } from "../support/scripts.mjs";
import { BUILD, IMPATIENT, mod, Server } from "../support/server.mjs";

const LIBRARY = `local lib = {}
function lib.inner(x)
  local sum = x + nil
  return sum
end
function lib.outer(x)
  local _, failure = pcall(error, "caught, and no part of what follows")
  local result = lib.inner(x)
  return result, failure
end
return lib`;

const placesIn = (traceback) => traceback.map((line) => line.replace(/^scripts\/|: .*/g, ""));

test("an error's traceback crosses files and mods, and reaches the log and admins but no player", async (t) => {
  const files = {
    ...mod("bank", 'local lib = require("lib")\nreturn { pay = function(x)\n  return (lib.outer(x))\nend }'),
    "scripts/bank/lib.lua": LIBRARY,
    ...mod(
      "t",
      `local bank = gm.import("bank")
       local function helper()
         bank.pay(1)
       end
       gm.command("t.fail", function()
         helper()
       end)
       local function deeper(n) return 1 + deeper(n + 1) end
       gm.command("t.recurse", function() return (deeper(1)) end)
       local function spin() while true do end end
       gm.command("t.spin", function() spin() end)`,
      'requires = { "bank" }',
    ),
  };
  const server = await Server.start(t, { files, dev: false, set: IMPATIENT });
  const ada = await server.player("Ada");
  assert.doesNotMatch(JSON.stringify(await ada.refused("t.fail")), /\.lua/);
  await ada.refused("t.recurse");
  await ada.refused("t.spin");
  const [failed, recursed, spun] = (await server.admin("server.status")).faults;
  const places = ["bank/lib.lua:3", "bank/lib.lua:8", "bank/init.lua:4", "t/init.lua:4", "t/init.lua:7"];
  assert.deepEqual(placesIn(failed.traceback), places);
  assert.match(failed.traceback[0], /in function 'inner'$/);
  await server.logged(/attempt to perform/);
  assert.ok(server.log.includes(failed.traceback.map((line) => `\n    ${line}`).join("")), server.log);
  assert.deepEqual(placesIn(spun.traceback), ["t/init.lua:11", "t/init.lua:12"]);
  assert.ok(recursed.traceback.length < 80);
  assert.ok(recursed.traceback.some((line) => /^\(\d+ more calls\)$/.test(line)));
  assert.equal(placesIn(recursed.traceback).at(-1), "t/init.lua:10");

  await server.admin("role.grant", { player: "Ada", role: "admin" });
  const { view } = await ada.call("screen.open", { name: "admin", args: { page: "mods" } });
  assert.ok(textsOf(view).join("\n").includes(failed.traceback.join("\n")));

  server.write({ "scripts/bank/init.lua": 'local lib = require("lib")\nlib.outer(1)' });
  const checked = await server.run("check");
  assert.match(checked.stdout, /^scripts\/bank\/lib.lua:3: .*\(reached from .*lib.lua:8, .*init.lua:2\)$/m);
});

test("print shows what is in a table, in order and within bounds", async (t) => {
  const { files } = commands({
    show: `local loop = { 1, "two", { x = 0.5 }, zeta = true, alpha = player, ["a b"] = "q\\n", [10] = print }
           loop.self = loop
           print("got", loop, player, {}, setmetatable({}, { __tostring = function() return "mine" end }))`,
    huge: `local big = {} for i = 1, 100000 do big["k" .. i] = ("é"):rep(9) end print(big)`,
  });
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  await ada.call("t.show");
  const [, shown] = await server.logged(/\[t\] got (.*)\n/);
  const alpha = `Player{ id = "${ada.id}", name = "Ada" }`;
  const table = `{ 1, "two", { x = 0.5 }, ["a b"] = "q\\n", alpha = ${alpha}, self = <cycle>, zeta = true, [10] = <function> }`;
  assert.equal(shown, `${table} Ada {} mine`);
  await ada.call("t.huge");
  const [, cut] = await server.logged(/\[t\] (\{ k.*)\n/);
  assert.ok(cut.endsWith("...") && cut.length < 2000);
});

test("eval runs in a mod's state, is undone unless committed, and is logged", async (t) => {
  const files = { ...mod("well", "Depth = 7"), "scripts/well/lib.lua": LIBRARY };
  const server = await Server.start(t, { files, set: IMPATIENT });
  const ada = await server.player("Ada");
  const run = (code, more) => server.admin("eval", { mod: "well", code, ...more });
  const typed = await server.run("admin", "eval", '{"mod": "well", "code": "return 1 + 1"}', "--json");
  assert.deepEqual(JSON.parse(typed.stdout), { value: 2 });
  assert.deepEqual(await run("Depth"), { value: 7 });
  assert.deepEqual(await run("print({ 1 }) return { a = { 1, 2 } }"), { value: { a: [1, 2] }, printed: ["{ 1 }"] });
  assert.deepEqual(await run('require("lib").inner, nil'), { value: "<function at scripts/well/lib.lua:2>, nil" });

  const give = 'local ada = gm.player("Ada") ada:give("cash", 5) ada:toast("Rich") return ada:count("cash")';
  const before = (await run('gm.player("Ada"):count("cash")')).value;
  assert.deepEqual([await run(give), await run(give)], [{ value: before + 5 }, { value: before + 5 }]);
  await assert.rejects(run(give.replace(/return.*/, "error('oops')"), { commit: true }), /typed.lua:1: oops/);
  assert.deepEqual(await ada.events("toast"), []);
  await run(give, { commit: true });
  await server.restart();
  assert.equal((await run('gm.player("Ada"):count("cash")')).value, before + 5);
  await server.logged(/eval in well, to commit: local ada = /);
  await server.logged(/eval in well, to undo: Depth/);

  await assert.rejects(run('(require("lib").outer(1))'), /lib.lua:3: .*lib.lua:8: in function 'outer'/);
  await assert.rejects(run("while true do end"), /script_budget/);
  await assert.rejects(run("io.open('x')"), /global 'io'/);
  await assert.rejects(server.admin("eval", { mod: "wel", code: "1" }), /did you mean \\"well/);
  assert.deepEqual((await server.admin("server.status")).faults, []);

  const admin = await server.player("Bram");
  await server.admin("role.grant", { player: "Bram", role: "admin" });
  assert.equal((await admin.refused("eval", { mod: "well", code: "1" })).code, "console_only");
});

test("a mod's stores and timers can be paged through, even after it has gone", async (t) => {
  const { files } = commands(
    {
      fill: `for i = 1, 45 do store:set({ "row", i }, { n = i }) end
             store:of(player):set("friend", player)
             gm.store("other"):set("k", 1)
             bell:after("2h", { late = true }, "b") bell:after("1h", { by = player }, "z")`,
    },
    'local bell = gm.timer("t.bell", function() end) gm.every("t.beat", "3h", function() end)',
  );
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  await ada.call("t.fill");
  const timers = async () =>
    (await server.admin("mod.timers", { mod: "t" })).timers.map(({ handler, key, data, parked }) => [
      `${handler} ${key}`,
      data,
      parked,
    ]);
  const by = { id: ada.id, name: "Ada" };
  assert.deepEqual(await timers(), [
    ["t.bell z", { by }, false],
    ["t.bell b", { late: true }, false],
    ["t.beat ", null, false],
  ]);

  server.write({ "scripts/t": null });
  await server.admin("reload");
  assert.deepEqual((await timers())[0], ["t.bell z", { by }, true]);
  assert.deepEqual(await server.admin("mod.stores", { mod: "t" }), { stores: ["other", "s"] });
  const rows = [];
  for (let page = {}; page.next !== null; rows.push(...page.rows))
    page = await server.admin("mod.rows", { mod: "t", store: "s", after: page.next });
  assert.deepEqual(
    rows.map(({ value }) => value),
    [...Array.from({ length: 45 }, (_, i) => ({ n: i + 1 })), by],
  );
  const hers = await server.admin("mod.rows", { mod: "t", store: "s", player: "Ada" });
  assert.deepEqual(hers.rows, [{ player: by, key: "friend", value: by, version: 1 }]);
  await assert.rejects(server.admin("mod.rows", { mod: "t", store: "s", after: "no" }), /the page before/);
});

test("the profile names the handler and the line that take the time", async (t) => {
  const source = `local function grind()
      for i = 1, 5e6 do local _ = i % 7 end
    end
    gm.command("t.heavy", function() grind() end)
    gm.command("t.light", function() end)`;
  const server = await Server.start(t, { files: mod("t", source) });
  const ada = await server.player("Ada");
  const profile = () => server.admin("mod.profile", { mod: "t" });
  await ada.call("t.light");
  let calls = 0;
  for (; calls < 100 && !((await profile()).lines[0]?.ms >= 40); calls++) await ada.call("t.heavy");
  const { handlers, lines } = await profile();
  assert.deepEqual(
    handlers.map(({ name, where, calls }) => [name, where, calls]),
    [
      ["command t.heavy", "scripts/t/init.lua:5", calls],
      ["command t.light", "scripts/t/init.lua:6", 1],
    ],
  );
  assert.ok(handlers[0].ms >= lines[0].ms);
  assert.deepEqual(
    [lines[0].where, lines[0].source],
    ["scripts/t/init.lua:3", "for i = 1, 5e6 do local _ = i % 7 end"],
  );
  await server.admin("mod.reset_profile", { mod: "t" });
  assert.deepEqual(await profile(), { handlers: [], lines: [] });
});

test("the profile tells apart handlers that one line made", async (t) => {
  const source = `for _, name in ipairs({ "t.one", "t.two" }) do gm.command(name, function() return { name = name } end) end`;
  const server = await Server.start(t, { files: mod("t", source) });
  const ada = await server.player("Ada");
  for (const op of ["t.one", "t.two", "t.two"]) await ada.call(op);
  const { handlers } = await server.admin("mod.profile", { mod: "t" });
  assert.deepEqual(handlers.map(({ name, calls }) => [name, calls]).sort(), [
    ["command t.one", 1],
    ["command t.two", 2],
  ]);
});

test("the prompt carries on after an error, joins unfinished lines, and commits only when told", async (t) => {
  const server = await Server.start(t, { files: { ...mod("well", "Depth = 7"), ...mod("pump", "Depth = 1") } });
  const count = 'gm.store("s"):add("n", 1)';
  const lines = [
    "Depth, { a = 'x' }",
    "nope()",
    "for i = 1, 2 do",
    "print(i)",
    "end",
    count,
    `:commit ${count}`,
    count,
  ];
  const input = [...lines, ":mod pomp", ":mod pump", "Depth"].join("\n");
  const options = { cwd: server.folder, input, encoding: "utf8" };
  const { stdout, stderr, status } = spawnSync(path.join(BUILD, "gristmill"), ["console", "well"], options);
  assert.equal(stdout, '7, { a = "x" }\n1\n2\n1\n1\n2\n1\n');
  assert.match(stderr, /^typed.lua:1: attempt to call .*\nno mod "pomp" is running; did you mean "pump"\?\n$/);
  assert.equal(status, 1);
});

test("a spec can start on other sources and reload with changed ones, and the files stay as they are", async (t) => {
  const source = 'gm.command("well.depth", function() return { n = gm.store("s"):add("n", 1), depth = 7 } end)';
  const spec = `local testing = require("gristmill.testing")
    it("reloads", function()
      local world = testing.world({ files = { ["extra.lua"] = "return 9" } })
      local ada = world:player("Ada")
      assert.same({ n = 1, depth = 7 }, ada:call("well.depth"))
      world:reload({ ["init.lua"] = function(text) return (text:gsub("7", 'require("extra")')) end })
      assert.same({ n = 2, depth = 9 }, ada:call("well.depth"))
      assert.matches("scripts/well/extra.lua:1", world:refused_reload({ ["extra.lua"] = "return return" }).message)
      assert.equal(9, ada:call("well.depth").depth)
      world:reload({ ["extra.lua"] = "return 10 -- mended" })
      world:restart()
      ada:connect()
      assert.equal(10, ada:call("well.depth").depth)
      world:reload({ ["scripts/well"] = false })
      assert.equal("unknown_op", ada:refused("well.depth").code)
      assert.equal(7, testing.world():player("Ada"):call("well.depth").depth)
    end)`;
  const files = { ...mod("well", source), "scripts/well/spec/well_spec.lua": spec };
  const server = new Server(t, { files });
  const { code, stdout } = await server.run("mod", "test", "well");
  assert.equal(code, 0, stdout);
  assert.match(stdout, /1 success/);
  assert.equal(server.read("scripts/well/init.lua"), files["scripts/well/init.lua"]);
});
