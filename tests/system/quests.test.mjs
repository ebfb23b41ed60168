// The quest library, under a mod that declares quests and is then edited.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FAULTY_CLOCK, FAULTY_DISK, passTime, setClockAhead } from "../support/faults.mjs";
import { audited } from "../support/market.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const DAY = 86400;

/** The mod `chores`, whose command `sweep` emits `swept`. Each quest's fields are Lua, on a line of its own from 5. */
function chores(quests) {
  const lines = Object.entries(quests).map(
    ([id, fields]) => `quests.define("${id}", { title = "Do ${id}", event = "swept", count = "tiles", ${fields} })`,
  );
  const source = `local quests = gm.import("quests")
    gm.command("now", function() return { now = gm.now() } end)
    gm.command("sweep", { tiles = gm.integer(), trip = gm.boolean({ default = false }) }, function(player, args) gm.emit("swept", { player = player, tiles = args.tiles, ["floor.kind"] = "oak" }) if args.trip then gm.refuse("tripped") end end)
    ${lines.join("\n")}`;
  return mod("chores", source, 'requires = { "quests" }');
}

async function begin(t, quests, options) {
  const server = await Server.start(t, { ...options, files: { ...chores(quests), "scripts/questbook": null } });
  const game = {
    server,
    ada: await server.player("Ada"),
    sweep: (tiles) => game.ada.call("sweep", { tiles }),
    claim: (quest) => game.ada.request("quests.claim", { quest }),
    cash: async (player = "Ada") => (await server.admin("player.show", { player })).cash,
    lines: async (player = game.ada) => (await player.call("quests.list")).quests,
    progress: async (player) => (await game.lines(player)).map((q) => `${q.quest} ${q.progress}/${q.goal}`),
    now: async () => (await game.ada.call("now")).now,
    reconnect: async () => (game.ada = await server.connect(game.ada.token)),
    async edit(changed) {
      server.write(chores(changed));
      await server.admin("reload");
    },
    /** Moves the clock to that many seconds after the next Monday, 00:00 UTC. */
    async goTo(seconds) {
      const now = await game.now();
      await server.admin("clock.advance", { seconds: Math.ceil(7 * DAY - ((now - 4 * DAY) % (7 * DAY))) + seconds });
    },
  };
  return game;
}

test("progress commits with its event, and a chain opens step by step", async (t) => {
  const { ada, sweep, claim, progress, cash } = await begin(t, {
    a: "goal = 5, reward = { cash = 10 }, filter = function(event) return event.tiles < 100 end",
    b: 'goal = 5, after = "a"',
    c: 'goal = 50, after = "b", early = true',
  });
  await sweep(3);
  await sweep(100);
  await ada.refused("sweep", { tiles: 2, trip: true });
  assert.deepEqual(await progress(), ["a 3/5"]);
  assert.equal((await claim("a")).error.code, "nothing_to_claim");
  await sweep(4);
  assert.equal((await claim("c")).error.code, "nothing_to_claim");
  await claim("a");
  assert.deepEqual([await progress(), await cash()], [["b 0/5"], 10]);
  await sweep(5);
  await claim("b");
  assert.deepEqual(await progress(), ["c 50/50"]);
});

test("more quests than a mod may have listeners each count only where the event matches", async (t) => {
  const quests = Array.from({ length: 120 }, (_, i) => [`q${i + 1}`, `goal = 999, where = { tiles = ${i + 1} }`]);
  const { sweep, progress } = await begin(t, Object.fromEntries(quests));
  for (const tiles of [2, 2, 110]) await sweep(tiles);
  assert.deepEqual(
    (await progress()).filter((line) => !line.includes(" 0/")),
    ["q2 4/999", "q110 110/999"],
  );
});

test("a claim sent twice, or across a kill, pays once", async (t) => {
  const quests = { a: "reward = { cash = 1 }", b: 'reward = { cash = 10, gear = "iron_sword" }' };
  const game = await begin(t, { ...quests, c: 'repeats = "daily", reward = { cash = 100 }' }, { env: FAULTY_DISK });
  const { server, sweep, claim, cash, reconnect } = game;
  await game.goTo(DAY / 2);
  await sweep(1);
  assert.deepEqual(
    (await Promise.all([claim("a"), claim("a")])).map(({ ok }) => ok),
    [true, false],
  );

  // One claim is cut off while it is being written, and the other after it was answered.
  server.write({ "disk-stuck": "" });
  const unanswered = claim("b");
  await until(
    async () => /gristmill_pending_bytes [1-9]/.test(await (await fetch(`${server.url}/metrics`)).text()),
    "the claim",
  );
  await server.kill();
  assert.equal((await unanswered).error.code, "disconnected");
  server.write({ "disk-stuck": null });
  await server.start();
  await reconnect();
  await claim("b");
  assert.ok((await claim("c")).ok);
  await server.kill();
  await server.start();
  await reconnect();
  await sweep(1);
  for (const quest of ["a", "b", "c"]) assert.equal((await claim(quest)).error.code, "nothing_to_claim");
  assert.equal(await cash(), 111);
  assert.equal((await server.admin("player.show", { player: "Ada" })).gear.length, 1);
  await audited(server);
});

test("an edit keeps the terms of a quest that is begun, but for an easier goal", async (t) => {
  const unbegun = "filter = function() return false end";
  const { sweep, claim, edit, progress, cash } = await begin(t, {
    a: "goal = 10, reward = { cash = 100 }",
    b: "goal = 10, reward = { cash = 1000 }",
    c: `goal = 10, ${unbegun}`,
  });
  await sweep(5);
  await edit({ a: "goal = 99, reward = { cash = 1 }", b: "goal = 4", c: `goal = 20, ${unbegun}` });
  assert.deepEqual(await progress(), ["a 5/10", "b 4/4", "c 0/20"]);
  await sweep(5);
  await claim("a");
  await claim("b");
  assert.equal(await cash(), 1100);
});

test("a removed quest pays what was earned, and goes on if it returns", async (t) => {
  const quests = {
    done: "goal = 2, reward = { cash = 1000 }",
    half: 'goal = 10, reward = { cash = 100, gear = "iron_sword" }',
  };
  const { server, ada, sweep, claim, edit, progress, cash } = await begin(t, quests);
  await sweep(3);
  await edit({});
  assert.match(JSON.stringify(await ada.call("screen.open", { name: "quests" })), /Do half.*Claim your share/);
  await claim("done");
  await claim("half");
  assert.equal((await claim("half")).error.code, "nothing_to_claim");
  assert.deepEqual([await progress(), await cash()], [[], 1030]);
  await edit(quests);
  assert.deepEqual(await progress(), ["half 3/10"]);
  await sweep(7);
  await claim("half");
  assert.equal(await cash(), 1100);
  assert.equal((await server.admin("player.show", { player: "Ada" })).gear.length, 1);
});

test("no run of edits undoes a finished quest, freezes one, or pays one again", async (t) => {
  const game = await begin(t, {
    eased: "goal = 100, reward = { cash = 1000 }",
    moved: 'repeats = "weekly", goal = 100, reward = { cash = 100 }',
    slip: 'reward = { golem = "stone:comon:0.5" }',
    solo: "reward = { cash = 1 }",
  });
  const { server, ada, sweep, claim, edit, lines, cash } = game;
  await server.logged(/the reward of "slip" waits, since there is no golem "stone:comon:0.5"/);
  await game.goTo(3600);
  await ada.call("colony.create", { name: "Oakvale" });
  await sweep(50);
  await claim("slip");
  await claim("solo");
  await edit({ eased: "goal = 40" });
  await edit({
    moved: 'repeats = "daily", goal = 100',
    slip: 'reward = { golem = "stone:common:0.5" }',
    solo: "shared = true, reward = { cash = 1 }",
  });
  await sweep(1);
  for (const { quest, period, claimable } of await lines())
    if (claimable) await ada.call("quests.claim", { quest, period });
  assert.equal(await cash(), 1051);
  assert.equal((await server.admin("player.show", { player: "Ada" })).golems.length, 1);
});

test("a reward whose item is gone waits for it, and holds up neither the rest nor the chain", async (t) => {
  const { server, sweep, claim, progress, cash } = await begin(t, {
    a: "reward = { cash = 5, items = { broom = 2 } }",
    b: 'after = "a"',
  });
  await server.logged(/the reward of "a" waits, since there is no item "broom"/);
  await sweep(1);
  await claim("a");
  assert.equal((await claim("a")).error.code, "reward_unavailable");
  assert.deepEqual(await progress(), ["a 1/1", "b 0/1"]);
  server.write(mod("brooms", 'gm.item("broom", { name = "Broom" })'));
  await server.admin("reload");
  await claim("a");
  assert.deepEqual([await progress(), await cash()], [["b 0/1"], 5]);
  assert.deepEqual((await server.admin("player.show", { player: "Ada" })).items, { broom: 2 });
});

test("a quest can wait for a field whose name has a dot", async (t) => {
  const { sweep, progress } = await begin(t, {
    a: 'goal = 5, where = { ["floor.kind"] = "oak" }',
    b: 'goal = 5, where = { ["floor.kind"] = "tin" }',
  });
  await sweep(3);
  assert.deepEqual(await progress(), ["a 3/5", "b 0/5"]);
});

test("a mistake in a quest is reported at its own line, and a failing one stops no other", async (t) => {
  const { server, sweep, progress } = await begin(t, { a: "filter = function(event) return event.no.such end", b: "" });
  await sweep(1);
  assert.deepEqual(await progress(), ["a 0/1", "b 1/1"]);
  await server.logged(/scripts\/chores\/init.lua:5: attempt to index/);
  for (const [fields, problem] of [
    ["gaol = 5", /init.lua:5: .*quests.define\("a"\): .*did you mean "goal"/],
    ['after = "z"', /init.lua:5: .*quests.define\("a"\): after must be a quest that is declared earlier/],
    ["where = { tiles = {} }", /init.lua:5: .*quests.define\("a"\): where.tiles must be text/],
    ["reward = { cash = 0.5 }", /init.lua:5: .*reward.cash must be a whole number/],
  ]) {
    server.write(chores({ a: fields }));
    assert.match((await server.run("check")).stdout, problem);
  }
});

test("a shared quest counts for the colony, and pays each member once however many colonies finish it", async (t) => {
  const game = await begin(t, { a: 'shared = true, repeats = "weekly", goal = 10, reward = { cash = 7 }' });
  const { server, ada, sweep, claim, progress, cash } = game;
  await game.goTo(DAY);
  const bia = await server.player("Bia");
  await ada.call("colony.create", { name: "Oakvale" });
  await bia.call("colony.join", { code: (await ada.call("colony.invite")).code });
  await sweep(4);
  assert.deepEqual(await progress(bia), ["a 4/10"]);
  await bia.call("sweep", { tiles: 6 });
  await claim("a");
  await ada.call("colony.create", { name: "Elmfield" });
  await sweep(10);
  assert.equal((await claim("a")).error.code, "nothing_to_claim");
  await game.goTo(0);
  await until(async () => (await cash("Bia")) === 7, "the reward that Bia left unclaimed");
  assert.deepEqual([await progress(), await cash()], [["a 0/10"], 7]);
});

const REPEATING = {
  day: 'repeats = "daily", goal = 2, reward = { cash = 1 }',
  long: 'repeats = "daily", goal = 9, reward = { cash = 1000 }',
  week: 'repeats = "weekly", goal = 9',
};

test("quests reset at 00:00 UTC and on Monday, and pay what was left unclaimed", async (t) => {
  const { server, goTo, sweep, progress, cash, now } = await begin(t, REPEATING);
  await goTo(6 * DAY - 600);
  await sweep(2);
  await server.admin("clock.advance", { seconds: 600 });
  assert.deepEqual([await progress(), await cash()], [["day 0/2", "long 0/9", "week 2/9"], 1]);
  assert.equal(new Date((await now()) * 1000).getUTCDay(), 0);
  await server.admin("clock.advance", { seconds: DAY });
  assert.deepEqual(await progress(), ["day 0/2", "long 0/9", "week 0/9"]);
});

test("a server that is down across midnight, or for three days, has one fresh set that resets at 00:00 UTC", async (t) => {
  const game = await begin(t, REPEATING, { env: FAULTY_CLOCK });
  const { server, goTo, sweep, lines, progress, cash, reconnect, now } = game;
  const assertFresh = async (week, paid) => {
    assert.deepEqual([await progress(), await cash()], [["day 0/2", "long 0/9", `week ${week}/9`], paid]);
    assert.equal((await lines())[0].period, Math.ceil((await now()) / DAY) * DAY);
  };
  await goTo(DAY - 3600);
  await sweep(2);
  await server.kill();
  passTime(server, 8 * 3600);
  await server.start();
  await reconnect();
  await assertFresh(2, 1);

  await sweep(2);
  await server.kill();
  passTime(server, 72 * 3600);
  await server.start();
  await reconnect();
  await assertFresh(4, 2);
});

test("a system clock that ran 8 hours fast and is corrected pays no hour and no quest twice", async (t) => {
  const game = await begin(t, REPEATING, { env: FAULTY_CLOCK });
  const { server, goTo, sweep, claim, cash, reconnect } = game;
  await goTo(DAY - 3600);
  const [golem] = (await server.admin("grant", { player: "Ada", golem: "stone:common:0.4" })).uids;
  const { bases } = await game.ada.call("quarry.enter");
  const [pedestal] = bases.find(({ owner }) => owner).pedestals;
  await until(async () => {
    await game.ada.call("quarry.move", { x: pedestal.x, y: pedestal.y });
    return (await game.ada.request("quarry.mount", { golem, pedestal: 1 })).ok;
  }, "the pedestal");

  async function setClock(hours) {
    setClockAhead(server, hours);
    await server.admin("clock.trust");
    await reconnect();
  }

  await setClock(8);
  const ahead = await game.now();
  await sweep(2);
  assert.ok((await claim("day")).ok);
  const earned = await cash();
  assert.ok(earned >= (7.9 * 3600 * 0.92) / 4, "the hours that were skipped are paid as time away");

  await setClock(0);
  assert.ok((await cash()) >= earned);
  await server.restart();
  await reconnect();
  // Real time passes the midnight that the game has had already.
  await server.admin("clock.advance", { seconds: 2 * 3600 });
  await sweep(2);
  assert.equal((await claim("day")).error.code, "nothing_to_claim");
  const seconds = (await game.now()) - ahead;
  assert.ok(seconds >= 2 * 3600 && seconds < 3 * 3600);
  assert.ok((await cash()) < earned + (seconds * 0.92) / 4 + 10);
  await audited(server);
});
