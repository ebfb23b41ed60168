import assert from "node:assert/strict";
import { test } from "node:test";
import WebSocket from "ws";
import { Player } from "../support/player.mjs";
import { commands, IS_LUAJIT } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const FOREVER = "function() while true do end end";
const BACKTRACK = '("a"):rep(200), ("a*"):rep(12) .. "b"';

/** Each gives cash first, which must be undone. */
const RUNAWAYS = {
  loop: "while true do end",
  in_pcall: `while true do pcall(${FOREVER}) end`,
  caught_once: `pcall(${FOREVER}) return 1`,
  in_xpcall_handler: `xpcall(error, ${FOREVER})`,
  after_xpcall: `while true do xpcall(${FOREVER}, ${FOREVER}) end`,
  in_tostring: `tostring(setmetatable({}, { __tostring = ${FOREVER} }))`,
  in_comparator: `table.sort({ 1, 2, 3 }, ${FOREVER})`,
  tail_calls: "local function again() return again() end again()",
  api_calls: "while true do pcall(gm.now) end",
  find: `string.find(${BACKTRACK})`,
  match: `string.match(${BACKTRACK})`,
  gmatch: `string.gmatch(${BACKTRACK})()`,
  gsub: `string.gsub(${BACKTRACK}, "")`,
  caught_find: `while true do pcall(string.find, ${BACKTRACK}) end`,
  plain_find: 'local _ = ("a"):rep(8000000):find(("a"):rep(4000000) .. "b", 1, true)',
  move: "table.move({}, 1, 2^31 - 3, 2) while true do end",
  sparse_result: "return SPARSE",
  sparse_argument: 'gm.emit("e", SPARSE)',
  ...(IS_LUAJIT
    ? { insert: "table.insert({ 1 }, -2^31 + 1, 1) while true do end" }
    : {
        empty_rep: 'local _ = (""):rep(1 << 60)',
        insert: "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)",
        remove: "table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)",
        concat: 'table.concat(setmetatable({}, { __index = table.concat }), "", 1, 1 << 60)',
        sort: "table.sort(setmetatable({}, { __len = function() return 1 << 30 end, __index = rawlen, __newindex = rawequal }))",
        close: `local it <close> = setmetatable({}, { __close = ${FOREVER} }) while true do end`,
        late_close: `local meta = { __close = print } local it <close> = setmetatable({}, meta) meta.__close = ${FOREVER}`,
      }),
};

const MEMORY_HOGS = {
  doubling: 'local s = "x" while true do s = s .. s end',
  one_big_string: 'local s = ("x"):rep(2^29)',
  caught_memory: 'while true do pcall(string.rep, "x", 2^29) end',
  many_tables: "local all = {} while true do all[#all + 1] = {} end",
  hoarding: 'HOARD = HOARD or {} while true do HOARD[#HOARD + 1] = ("x"):rep(500000) .. #HOARD end',
};

/** Few values, but each takes long to walk. */
const SPARSE = `local hollow = {} for i = 1, 100000 do hollow[i] = 1 end for i = 1, 100000 do hollow[i] = nil end
  local SPARSE = {} for i = 1, 15000 do SPARSE[i] = hollow end`;

/** The mods are rebuilt on the worker, and a stopped one is busy meanwhile. */
const whenFree = (player, op) =>
  until(() => player.request(op).then((reply) => reply.error?.code !== "busy" && reply), op);

for (const [kind, runaways, set, complaint] of [
  ["runaway", RUNAWAYS, { "scripts.call_budget": "100ms" }, /more than (the limit of )?100 ms/],
  ["memory hog", MEMORY_HOGS, { "scripts.memory_mib": 16 }, /more than the limit of 16 MiB/],
]) {
  test(`every ${kind} is stopped and undone, and its mod works afterwards`, async (t) => {
    const bodies = Object.entries(runaways).map(([name, body]) => [name, `player:give("cash", 1) ${body}`]);
    const { files, placeOf } = commands({ ...Object.fromEntries(bodies), fine: 'return store:add("n", 1)' }, SPARSE);
    // Without the shipped mods, a stopped one is rebuilt at once.
    const server = await Server.start(t, { files: { scripts: null, ...files }, set });
    const ada = await server.player("Ada");
    let count = 0;
    for (const name of Object.keys(runaways)) {
      await t.test(name, async () => {
        const { code, message } = await ada.refused(`t.${name}`);
        assert.equal(code, "script_budget", message);
        assert.ok(message.startsWith(`${placeOf(name)}: `), message);
        assert.match(message, complaint);
        assert.equal((await whenFree(ada, "t.fine")).result, ++count);
      });
    }
    assert.equal((await server.admin("player.show", { player: "Ada" })).cash, 0);
  });
}

const RECURSIONS = {
  plain: "local function down() return 1 + down() end down()",
  pcall: "local function down() local _, why = pcall(down) error(why, 0) end down()",
  gsub: 'local function down() string.gsub("x", "x", down) end down()',
  format: 'local it = {} setmetatable(it, { __tostring = function() return ("%s"):format(it) .. "" end }) tostring(it)',
  sort: "local function down() table.sort({ 1, 2 }, down) end down()",
  index: "local it = setmetatable({}, { __index = function(self, key) return self[key] + 1 end }) return it.x",
  print: "local it = {} setmetatable(it, { __tostring = function() print(it) end }) print(it)",
  equality: "local other = gm.player(player.id) local function down() return player == other and down() + 1 end down()",
  migration: 'return old:get("k") + 1',
  pattern: 'string.find(("a"):rep(300000), ("a?"):rep(300000))',
};

test("no recursion overflows the server's own stack", async (t) => {
  const server = await Server.start(t, { files: commands({ seed: 'gm.store("old"):set("k", 1)' }).files });
  const ada = await server.player("Ada");
  await ada.call("t.seed");
  const top = 'local old old = gm.store("old", { version = 2, migrate = function() return old:get("k") + 1 end })';
  server.write(commands(RECURSIONS, top).files);
  await server.admin("reload");
  for (const name of Object.keys(RECURSIONS))
    assert.match((await whenFree(ada, `t.${name}`)).error.code, /^script_/, name);
});

test("scripts have an allow-list, with the libraries as Lua programmers know them", async (t) => {
  const { files } = commands({
    globals: "local names = {} for name in pairs(_G) do names[#names + 1] = name end table.sort(names) return names",
    dump: 'return { type(string.dump), type(("").dump), getmetatable(player) }',
    finalizer: `setmetatable({}, { __gc = ${FOREVER} })`,
    late_finalizer: `local meta = {} for _ = 1, 20000 do meta.__gc = nil setmetatable({}, meta) meta.__gc = ${FOREVER} end`,
    climb: 'require("../lottery/init")',
    native: 'require("ffi")',
    everyday: `local words = {} for word in ("b c a"):gmatch("%a") do words[#words + 1] = word:upper() end table.sort(words)
      return { table.concat(words, "-"), ("%05.1f"):format(math.pi), (("x=1"):gsub("(%w)=(%w)", "%2=%1")),
        select(2, xpcall(error, function(why) return why .. "!" end, "no", 0)), table.unpack({ 1, 2 }) }`,
  });
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  const everywhere = `_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawset
    require select setmetatable string table tonumber tostring type xpcall`.split(/\s+/);
  assert.deepEqual(await ada.call("t.globals"), [...everywhere, ...(IS_LUAJIT ? [] : ["rawlen", "utf8"])].sort());
  assert.deepEqual(await ada.call("t.dump"), ["nil", "nil", "Player"]);
  assert.match((await ada.refused("t.finalizer")).message, /__gc is not available/);
  await ada.call("t.late_finalizer");
  for (const name of ["climb", "native"])
    assert.match((await ada.refused(`t.${name}`)).message, /there is no scripts\/t\//);
  assert.deepEqual(await ada.call("t.everyday"), ["A-B-C", "003.1", "1=x", "no!", 1, 2]);
});

test("one mod's mess stays in its own state", async (t) => {
  const { files } = commands({ wreck: 'string.upper, gm.store, SHARED = nil, nil, 1 getmetatable("").__index = {}' });
  const other = mod(
    "other",
    'gm.command("other", function() return { ("a"):upper(), type(gm.store), type(SHARED) } end)',
  );
  const server = await Server.start(t, { files: { ...files, ...other } });
  const ada = await server.player("Ada");
  await ada.call("t.wreck");
  assert.deepEqual(await ada.call("other"), ["A", "function", "nil"]);
});

test("loading has its own budgets, and takes no bytecode", async (t) => {
  const server = await Server.start(t, {
    files: { scripts: null, ...mod("t", "") },
    set: { "scripts.load_budget": "200ms" },
  });
  for (const [file, source, message] of [
    ["scripts/t/init.lua", "\nwhile true do end", /scripts\/t\/init.lua:2: ran for more than the limit of 200 ms/],
    ["scripts/t/init.lua", `string.find(${BACKTRACK})`, /scripts\/t\/init.lua:1: .*inside a library call/],
    ["scripts/t/init.lua", 'local s = ("x"):rep(2^29)', /more than the limit of 64 MiB/],
    ["scripts/t/init.lua", IS_LUAJIT ? "\x1bLJ\x02\x02" : "\x1bLuaT", /scripts\/t\/init.lua:1: .*(binary|wrong mode)/],
    ["scripts/t/init.lua", `return ${"(".repeat(5000)}`, /scripts\/t\/init.lua:1: /],
    ["scripts/t/init.lua", `--${"x".repeat(1 << 20)}`, /larger than the limit of 1024 KiB/],
    [
      "config/mods/t.lua",
      'return { x = ("x"):rep(2^26) }',
      /config\/mods\/t.lua:1: used more than the limit of 32 MiB/,
    ],
    ["scripts/t/init.lua", 'for _ = 1, 101 do require("gristmill").on("e", print) end', /at most 100 listeners/],
    ["scripts/t/mod.lua", "while true do end", /scripts\/t\/mod.lua:1: ran for more than/],
    ["config/server.lua", "while true do end", /config\/server.lua:1: ran for more than/],
  ]) {
    server.write({ ...mod("t", "gm.config({})"), "config/mods/t.lua": null, [file]: source });
    assert.match((await server.run("admin", "reload")).stderr, message);
  }
});

test("a mod that keeps failing is reported once, with a count", async (t) => {
  const { files, placeOf } = commands({ fail: 'error("try " .. gm.uid())' });
  const server = await Server.start(t, { files, dev: false });
  const ada = await server.player("Ada");
  const replies = await Promise.all(Array.from({ length: 200 }, () => ada.refused("t.fail")));
  assert.deepEqual(replies[0], {
    code: "script_error",
    message: "Something went wrong on the server. Nothing was changed.",
  });
  assert.deepEqual(
    (await server.admin("server.status")).faults.map(({ what, count }) => [what, count]),
    [["t.fail", 200]],
  );
  await server.stop();
  assert.equal(server.log.split(`mod t: t.fail failed and was undone: ${placeOf("fail")}: try`).length, 2);
  await server.logged(/mod t: t.fail has now failed 200 times/);
});

test("under --dev, only this machine's own connections and admins read scripts' errors", async (t) => {
  const server = await Server.start(t, commands({ fail: 'error("the secret")' }));
  const local = await server.player("Ada");
  const fromAfar = async (name) => {
    const token = await server.signUp(name);
    if (name === "Root") await server.admin("role.grant", { player: name, role: "admin" });
    const headers = { authorization: `Bearer ${token}`, "x-forwarded-for": "203.0.113.7" };
    const player = new Player(new WebSocket(`${server.url.replace("http", "ws")}/ws`, { headers }), token);
    t.after(() => player.socket.terminate());
    await player.event("hello");
    return player;
  };
  const [stranger, admin] = [await fromAfar("Bram"), await fromAfar("Root")];
  assert.doesNotMatch((await stranger.refused("t.fail")).message, /secret/);
  assert.deepEqual(await stranger.events("script.error"), []);
  for (const developer of [local, admin]) {
    assert.match((await developer.event("script.error")).message, /the secret/);
    assert.match((await developer.refused("t.fail")).message, /the secret/);
  }
});

test("a mod cannot forge or flood the log", async (t) => {
  const { files } = commands({ log: 'gm.log.warn("a\\nb", { n = 1 }) for i = 1, 5000 do print("line", i) end' });
  const server = await Server.start(t, { files });
  await (await server.player("Ada")).call("t.log");
  await server.stop();
  assert.ok(server.log.includes('warn  [t] a\\x0ab {"n":1}\n'));
  await server.logged(/this mod logs too much/);
  assert.ok(server.log.split("\n").length < 300);
});
