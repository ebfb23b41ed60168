import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { IMPATIENT, mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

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
  const server = await Server.start(t, { files, set: { "scripts.call_budget": "150ms" } });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const replies = Array.from({ length: 30 }, () => ada.refused("t.loop"));
  assert.ok((await until(() => bram.call("t.calls"), "the first call")) < 20);
  await Promise.all(replies);
});

test("a function that runs away for everyone is rested, but one player cannot close it to the rest", async (t) => {
  const { files } = commands(
    { spin: `CALLS = CALLS + 1 while player.name ~= "Owner" do end return CALLS` },
    "CALLS = 0",
  );
  const server = await Server.start(t, { files, set: IMPATIENT });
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

test("running out of memory leaves other mods' variables alone, and a forced stop tells them to start again", async (t) => {
  const { files } = commands({
    big: 'local all = {} for i = 1, 99 do all[i] = ("x"):rep(900000) .. i end',
    stuck: STUCK,
  });
  const set = { "scripts.call_budget": "1s", "scripts.memory_mib": 8 };
  const server = await Server.start(t, { files: { ...files, ...bystander("") }, set });
  const ada = await server.player("Ada");
  await ada.call("b.look");
  assert.match((await ada.refused("t.big")).message, /MiB of memory/);
  assert.deepEqual(await ada.call("b.look"), { loads: 1, calls: 2 });
  await ada.refused("t.stuck");
  assert.equal(
    (await until(() => ada.call("b.look").then((seen) => seen.calls === 1 && seen), "fresh states")).loads,
    1,
  );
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
