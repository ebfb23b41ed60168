import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { IMPATIENT, mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const BRIEF = { "scripts.call_budget": "100ms" };
const LOOP = "while true do end";
const STUCK = 'string.find(("a"):rep(200), ("a*"):rep(12) .. "b")';

test("a player who keeps the server busy is slowed down, and nobody else is", async (t) => {
  const { files } = commands({ loop: LOOP, fine: "" });
  const server = await Server.start(t, { files, set: { ...IMPATIENT, "scripts.time_per_second": "5ms" } });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const replies = await Promise.all(Array.from({ length: 50 }, () => ada.request("t.loop")));
  assert.deepEqual(
    replies.map(({ error }) => error.code),
    ["script_budget", ...Array(49).fill("busy")],
  );
  await bram.call("t.fine");
  await server.admin("clock.advance", { seconds: 600 });
  await ada.call("t.fine");
});

test("others are served between one player's slow requests", async (t) => {
  const { files } = commands({ loop: `CALLS = CALLS + 1 ${LOOP}`, calls: "return CALLS" }, "CALLS = 0");
  const server = await Server.start(t, { files, set: BRIEF });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const replies = Array.from({ length: 12 }, () => ada.refused("t.loop"));
  assert.ok((await until(() => bram.call("t.calls"), "the first call")) < 8);
  await Promise.all(replies);
});

test("a function that runs away for everyone is rested, but one player cannot close it to the rest", async (t) => {
  const { files } = commands(
    { spin: `CALLS = CALLS + 1 while player.name ~= "Owner" do end return CALLS` },
    "CALLS = 0",
  );
  const server = await Server.start(t, { files, set: BRIEF });
  const [owner, ...crowd] = await Promise.all(["Owner", "Ada", "Bram", "Cleo"].map((name) => server.player(name)));
  for (let i = 0; i < 4; i++) await crowd[0].refused("t.spin");
  assert.equal(await owner.call("t.spin"), 5);
  for (const player of crowd) await player.refused("t.spin");
  assert.match((await owner.refused("t.spin")).message, /not run for 10 s/);
  await server.admin("clock.advance", { seconds: 10 });
  assert.equal(await owner.call("t.spin"), 9);
});

test("a listener that uses up its own allowances leaves another mod's whole", async (t) => {
  const greedy = `local function all(action) while pcall(action) do end end
    gm.on("heard", function() end)
    gm.on("lottery.bought", function()
      all(function() gm.emit("heard") end)
      all(function() gm.announce("x") end)
      all(function() gm.player("Ada"):tell(("x"):rep(500)) end)
      all(function() gm.store("s"):set("k", ("x"):rep(200000)) end)
    end)`;
  const modest =
    'gm.on("lottery.bought", function() gm.player("Ada"):give("cash", 7) gm.announce("thanks") gm.emit("heard") end)';
  const server = await Server.start(t, {
    files: { ...mod("a", greedy), ...mod("b", modest) },
  });
  const ada = await server.player("Ada");
  await server.admin("grant", { player: "Ada", cash: 100 });
  await ada.call("lottery.buy", { tickets: 1 });
  assert.equal((await server.admin("player.show", { player: "Ada" })).cash, 7);
  assert.deepEqual((await server.admin("server.status")).faults, []);
});

const bystander = (top) =>
  mod(
    "b",
    `${top} local loads, calls = 0, 0 gm.on("server.loaded", function() loads = loads + 1 end)
    gm.command("b.look", function() calls = calls + 1 return { loads = loads, calls = calls } end)`,
  );

test("running out of memory or a forced stop leaves other mods' variables alone", async (t) => {
  const { files } = commands(
    {
      big: 'local all = {} for i = 1, 99 do all[i] = ("x"):rep(900000) .. i end',
      stuck: `LOADS = 9 ${STUCK}`,
      loads: "return LOADS",
    },
    'LOADS = 0 gm.on("server.loaded", function() LOADS = LOADS + 1 end)',
  );
  const set = { ...IMPATIENT, "scripts.memory_mib": 8 };
  const server = await Server.start(t, { files: { ...files, ...bystander("") }, set });
  const ada = await server.player("Ada");
  await ada.call("b.look");
  assert.match((await ada.refused("t.big")).message, /MiB of memory/);
  assert.deepEqual(await ada.call("b.look"), { loads: 1, calls: 2 });
  await ada.refused("t.stuck");
  assert.equal(await until(async () => (await ada.request("t.loads")).result, "a fresh state"), 1);
  assert.deepEqual(await ada.call("b.look"), { loads: 1, calls: 3 });
});

test("mods that share functions still reach each other after either is stopped by force", async (t) => {
  const names = Array.from({ length: 20 }, (_, i) => `n${i}`);
  const hub = `local added, calls = {}, 0
    gm.command("hub.stuck", function() ${STUCK} end)
    gm.command("hub.all", function()
      local all = {} for name, say in pairs(added) do all[name] = say() end
      calls = calls + 1 return { all = all, calls = calls }
    end)
    return { add = function(name, say) added[name] = say end, calls = function() return calls end }`;
  const spoke = `local hub, suffix = gm.import("hub"), ""
    for name in pairs({ ${names.map((name) => `${name} = 1`)} }) do
      hub.add(name, function() return name .. suffix end)
      gm.command(name, function() return name end)
    end
    gm.command("spoke.mark", function() suffix = "!" return hub.calls() end)
    gm.command("spoke.stuck", function() ${STUCK} end)`;
  const files = { ...mod("hub", hub), ...mod("spoke", spoke, 'requires = { "hub" }') };
  const server = await Server.start(t, { files, set: BRIEF });
  const ada = await server.player("Ada");
  const whenBack = (op) => until(async () => (await ada.request(op)).result, op);
  const said = (suffix) => Object.fromEntries(names.map((name) => [name, name + suffix]));
  await ada.call("hub.all");
  await ada.call("spoke.mark");
  await ada.refused("hub.stuck");
  assert.deepEqual(await whenBack("hub.all"), { all: said("!"), calls: 1 });
  await ada.refused("spoke.stuck");
  for (const name of names) assert.equal(await whenBack(name), name);
  assert.deepEqual(await ada.call("hub.all"), { all: said(""), calls: 2 });
  assert.equal(await ada.call("spoke.mark"), 2);
});

// A few milliseconds on any machine.
const SLOW = "for _ = 1, 2000000 do end";
const CRAMPED = { "scripts.call_budget": "150ms", "scripts.time_per_second": "40ms" };
const crowdOf = (server) =>
  Promise.all(["Ada", "Bram", "Cleo", "Dara", "Eli", "Fay"].map((name) => server.player(name)));
const statusOf = async (server, name) => (await server.admin("server.status")).mods.find((m) => m.name === name);

test("a slow listener falls behind by itself, is named, and hears every event in order", async (t) => {
  const slow = `local heard = gm.store("heard")
    gm.on("poked", function(event) ${SLOW} heard:set(heard:add("n", 1), event.n + event.who:count("cash")) end)
    gm.command("slow.heard", function() local all = {} for i = 1, heard:get("n") do all[i] = heard:get(i) end return all end)`;
  const { files } = commands({
    poke: 'local n = store:add("n", 1) gm.emit("poked", { n = n, who = player }) return n',
  });
  const server = await Server.start(t, { files: { ...files, ...mod("slow", slow) }, set: CRAMPED });
  const crowd = await crowdOf(server);
  let pokes = 0;
  while (!(await statusOf(server, "slow")).waiting_events) {
    assert.ok(pokes < 2000, "the listener was never held back");
    for (const player of crowd) pokes += (await player.request("t.poke")).ok;
  }
  const { throttled, slowest } = await statusOf(server, "slow");
  assert.deepEqual([throttled > 0, slowest], [true, "scripts/slow/init.lua:3"]);
  await server.logged(/scripts\/slow\/init.lua:3: .*the mod slow is over its share/);
  assert.equal((await statusOf(server, "t")).throttled, 0);

  server.options.set = {};
  await server.restart();
  await until(async () => !(await statusOf(server, "slow")).waiting_events, "the backlog to clear");
  const heard = await (await server.connect(crowd[0].token)).call("slow.heard");
  assert.deepEqual(
    heard,
    Array.from({ length: pokes }, (_, i) => i + 1),
  );
});

test("ten events for each player that the server takes can wait for a mod", async (t) => {
  const { files } = commands({ flood: 'for _ = 1, 250 do gm.emit("poked", { n = 1 }) end' });
  const slow = mod("slow", `gm.on("poked", function() ${SLOW} end)`);
  const server = await Server.start(t, {
    files: { ...files, ...slow },
    set: { ...CRAMPED, "server.max_players": 2050 },
  });
  const crowd = await crowdOf(server);
  await until(async () => {
    await Promise.all(crowd.map((player) => player.request("t.flood")));
    return server.log.includes("events are already waiting");
  }, "the backlog to fill");
  assert.match(server.log, /20500 events are already waiting/);
});

test("a crowd that sends a slow mod's command is told that it is busy, and can do all else", async (t) => {
  const { files } = commands({ slow: SLOW });
  const server = await Server.start(t, { files: { ...files, ...bystander("") }, set: CRAMPED });
  const crowd = await crowdOf(server);
  let [sent, reply] = [0, { ok: true }];
  while (reply.ok) reply = await crowd[sent++ % crowd.length].request("t.slow");
  assert.equal(reply.error.code, "busy");
  assert.ok((await statusOf(server, "t")).throttled);
  for (const player of crowd) await player.call("b.look");
  await server.admin("clock.advance", { seconds: 10 });
  await crowd[0].call("t.slow");
});

test("when mods are slow to load, the rest play on while a stopped one is rebuilt", async (t) => {
  const { files } = commands({ stuck: STUCK, fine: "" });
  const slow = bystander("for _ = 1, 100000000 do end");
  const server = await Server.start(t, { files: { ...files, ...slow }, set: IMPATIENT });
  const ada = await server.player("Ada");
  await ada.call("b.look");
  const [, stopped, other] = await Promise.all(["t.stuck", "t.fine", "b.look"].map((op) => ada.request(op)));
  assert.deepEqual([stopped.error.code, other.result.calls], ["busy", 2]);
  await until(async () => (await ada.request("t.fine")).ok, "the mod to be back");
});

test("a mod that is over its share waits without holding up another's timers", async (t) => {
  const { files } = commands(
    { plan: "for i = 1, 500 do slow:after(0, i) end" },
    'local slow = gm.timer("slow", function() store:add("n", 1) for _ = 1, 2000000 do end end)',
  );
  const other =
    'local soon = gm.timer("soon", function() gm.announce("on time") end) gm.command("soon", function() soon:after(0) end)';
  const server = await Server.start(t, {
    files: { ...files, ...mod("b", other) },
    set: { "scripts.time_per_second": "20ms" },
  });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await ada.call("t.plan");
  await bram.call("soon");
  await bram.event("announcement");
  assert.ok((await server.admin("server.status")).mods.find(({ name }) => name === "t").timers > 100);
});

test("defaults cannot blow a small request up", async (t) => {
  const source = `local many = {} for i = 1, 10000 do many[i] = i end
    gm.command("fill", { rows = gm.list(gm.record({ cells = gm.list(gm.integer(), 10000, { default = many }) }), 1000) }, print)`;
  const server = await Server.start(t, { files: mod("t", source) });
  const { message } = await (await server.player("Ada")).refused("fill", { rows: Array(600).fill({}) });
  assert.match(message, /more than 100000 parts/);
});
