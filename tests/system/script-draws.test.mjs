import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const cashOf = async (server, player) => (await server.admin("player.show", { player })).cash;

// The player has nothing, so each loss is refused. Forty wins in a row would be one chance in 2^40.
const GAMBLE = `local function gamble(p)
    if gm.random(2) == 1 then p:give("cash", 1) else p:spend("cash", 1000000) end
  end`;
const WAYS = {
  command: 'gm.command("play", gamble)',
  hook: 'gm.command("play", function() end) gm.before("play", gamble)',
  listener: `gm.command("play", function(p) gm.emit("played", { who = p }) end)
    gm.on("played", function(event) gamble(event.who) end)
    gm.on("played", function(event) pcall(gm.random, 2) end)`,
  timer: `local later = gm.timer("later", function(id) gamble(gm.player(id)) end)
    gm.command("play", function(p) later:after(0, p.id) end)`,
  pick: `gm.command("play", function(p)
      if gm.pick({ win = 1, loss = 1 }) == "win" then p:give("cash", 1) else error("a bug") end
    end)`,
  "caught call into another mod": `local casino = gm.import("casino")
    gm.command("play", function(p) for _ = 1, 5 do pcall(casino.gamble, p) end end)`,
};

test("undoing a loss buys no new draw", async (t) => {
  const files = mod("casino", `${GAMBLE} return { gamble = gamble }`);
  const names = Object.keys(WAYS);
  for (const [i, name] of names.entries()) {
    const source = `${GAMBLE} ${WAYS[name]}`.replace(/"(play|played|later)"/g, `"$1${i}"`);
    Object.assign(files, mod(`t${i}`, source, 'requires = { "casino" }'));
  }
  const server = await Server.start(t, { files, set: { "server.requests_per_second": 10000 } });
  const ada = await server.player("Ada");
  for (const [i, name] of names.entries()) {
    await t.test(`in a ${name}`, async () => {
      const before = await cashOf(server, "Ada");
      await Promise.all(Array.from({ length: 300 }, () => ada.request(`play${i}`)));
      const timers = async () => (await server.admin("server.status")).mods.find((m) => m.name === `t${i}`).timers;
      await until(async () => !(await timers()), "the timers to run");
      assert.ok((await cashOf(server, "Ada")) - before < 40);
    });
  }
});

test("a listener's draws are held for the player that its event is about", async (t) => {
  const source = `gm.command("visit", {}, { role = "admin" }, function() gm.emit("visited", { player = gm.player("Ada") }) end)
    gm.on("visited", function() print("drew", gm.random(2^50)) gm.refuse("no") end)`;
  const server = await Server.start(t, { files: mod("t", source) });
  await server.signUp("Ada");
  for (let i = 0; i < 2; i++) await server.admin("visit");
  const [, first, second] = await server.logged(/drew (\d+)[^]*drew (\d+)/);
  assert.equal(first, second);
});

test("undone numbers wait for that player at that line of that command, and its modder is told", async (t) => {
  const source = `local function roll(_, args)
      local rolled = {}
      for i = 1, args.dice do rolled[i] = gm.random(2^50) end
      if args.refuse then gm.refuse("no", table.concat(rolled, " ")) end
      return table.concat(rolled, " ")
    end
    for _, name in ipairs({ "dear", "cheap" }) do
      gm.command(name, { dice = gm.integer(), refuse = gm.boolean({ default = false }) }, roll)
    end`;
  const server = await Server.start(t, { files: mod("t", source) });
  let ada = await server.player("Ada");
  const { message: three } = await ada.refused("dear", { dice: 3, refuse: true });
  const [first, second, third] = three.split(" ");
  assert.match((await ada.event("script.error")).message, /^scripts\/t\/init.lua:4: this draw was undone/);
  await server.logged(/warn .*scripts\/t\/init.lua:4: this draw was undone/);
  assert.notEqual(await ada.call("cheap", { dice: 1 }), first);
  assert.notEqual(await (await server.player("Bram")).call("dear", { dice: 1 }), first);

  await server.kill();
  await server.start();
  ada = await server.connect(ada.token);
  assert.equal((await ada.refused("dear", { dice: 3, refuse: true })).message, three);
  assert.equal(await ada.call("dear", { dice: 1 }), first);
  assert.equal(await ada.call("dear", { dice: 2 }), `${second} ${third}`);
  assert.ok(!three.includes(await ada.call("dear", { dice: 1 })));
});
