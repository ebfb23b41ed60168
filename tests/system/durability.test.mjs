import assert from "node:assert/strict";
import { test } from "node:test";
import { cutPower, FAULTY_DISK, watchSyncs } from "../support/faults.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const TRADE = mod(
  "trade",
  `local deals = gm.store("deals")
gm.command("trade.deal", { to = gm.id(), number = gm.integer() }, function(player, args)
  player:give("cash", 3)
  player:pay(gm.player(args.to), "cash", 2)
  player:spend("cash", 1)
  player:colony():give("wood", 1)
  deals:of(player):add(args.number, 1)
  return { count = deals:of(player):add("count", 1) }
end)
gm.command("trade.count", function(player)
  return { count = deals:of(player):get("count") or 0 }
end)`,
);

const cashOf = async (server, player) => (await server.admin("player.show", { player })).cash;
const ticksOf = async (server) => (await (await fetch(`${server.url}/healthz`)).json()).ticks;

/** Keeps several keyed deals in flight, and after a crash sends again each that had no answer, and some that had. */
class Trader {
  counts = new Map();
  sent = 0;

  constructor(token, to) {
    Object.assign(this, { token, to });
  }

  async deal(player, number) {
    const reply = await player.request("trade.deal", { to: this.to, number }, `deal ${number}`);
    if (!reply.ok) return assert.equal(reply.error.code, "disconnected");
    assert.equal(reply.result.count, this.counts.get(number) ?? reply.result.count, "a repeat had a new outcome");
    this.counts.set(number, reply.result.count);
    return true;
  }

  async recover(server, colony) {
    const player = await server.connect(this.token);
    const { count } = await player.call("trade.count");
    assert.ok(count >= Math.max(0, ...this.counts.values()), "an acknowledged deal was lost");
    await player.call("colony.enter", { colony });
    for (let number = 0; number < this.sent; number++) {
      if (!this.counts.has(number) || number % 50 === 0) assert.ok(await this.deal(player, number));
    }
    assert.deepEqual(await player.call("trade.count"), { count: this.sent });
    return player;
  }

  trade(player) {
    const lane = async () => {
      while (await this.deal(player, this.sent++));
    };
    return Promise.all(Array.from({ length: 4 }, lane));
  }
}

test("ten kills and ten power cuts under load lose nothing acknowledged and repeat nothing", async (t) => {
  const server = await Server.start(t, {
    files: TRADE,
    env: FAULTY_DISK,
    set: { "server.requests_per_second": 100000 },
  });
  await server.stop();
  watchSyncs(server);
  await server.start();
  const players = await Promise.all(["Ada", "Bram", "Cleo", "Dev"].map((name) => server.player(name)));
  const { colony, stock } = await players[0].call("colony.create", { name: "Oakvale" });
  const invite = await players[0].call("colony.invite");
  for (const player of players) await player.call("colony.join", invite);
  const traders = players.map(({ token }, i) => new Trader(token, players[(i + 1) % 4].id));
  const total = () => traders.reduce((sum, { sent }) => sum + sent, 0);
  const recover = () => Promise.all(traders.map((trader) => trader.recover(server, colony)));

  for (let kill = 1; kill <= 20; kill++) {
    const trading = (await recover()).map((player, i) => traders[i].trade(player));
    const goal = total() + 40 + ((kill * 37) % 200);
    await until(() => total() > goal, "some deals");
    await (kill % 2 ? server.kill() : cutPower(server));
    await Promise.all(trading);
    assert.equal((await server.run("audit")).code, 0);
    watchSyncs(server);
    await server.start();
  }

  const [ada] = await recover();
  assert.equal((await ada.call("colony.show")).stock.wood, stock.wood + total());
  for (const { to, sent } of traders) assert.equal(await cashOf(server, to), 2 * sent);
  const { ok, books } = JSON.parse((await server.run("audit", "--json")).stdout);
  assert.deepEqual([ok, books.cash.faucets], [true, { "mod.trade": String(3 * total()) }]);
  assert.equal(JSON.parse((await server.run("colony", "replay", colony, "--json")).stdout).ok, true);
});

async function startWithTraders(t) {
  const server = await Server.start(t, { files: TRADE, env: FAULTY_DISK });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  await bram.call("colony.join", await ada.call("colony.invite"));
  return { server, ada, bram, colony };
}

test("a power cut does lose what a disk only claimed to have synced, so these tests can see a loss", async (t) => {
  const { server, ada, colony } = await startWithTraders(t);
  await server.stop();
  watchSyncs(server);
  await server.start();
  const player = await server.connect(ada.token);
  await player.call("colony.enter", { colony });
  await player.call("trade.deal", { to: ada.id, number: 1 });
  server.write({ "disk-lies": "" });
  await player.call("trade.deal", { to: ada.id, number: 2 });
  await cutPower(server);
  await server.start();
  assert.equal(await cashOf(server, "Ada"), 2);
});

test("with each commit 200 ms late, a power cut at the moment of the reply loses nothing", async (t) => {
  const { server, ada, colony } = await startWithTraders(t);
  await server.stop();
  watchSyncs(server);
  await server.start();
  server.write({ "disk-slow": "" });
  for (let number = 1; number <= 5; number++) {
    const player = await server.connect(ada.token);
    await player.call("colony.enter", { colony });
    const earlier = player.request("trade.deal", { to: ada.id, number });
    await player.call("trade.deal", { to: ada.id, number });
    await cutPower(server);
    assert.ok((await earlier).ok);
    await server.start();
    assert.equal(await cashOf(server, "Ada"), 4 * number);
  }
});

test("with each commit 200 ms late, commands share commits and every tick happens", async (t) => {
  const { server, ada } = await startWithTraders(t);
  const read = async () => ({
    commits: await server.metric("commits_total"),
    loop: await ticksOf(server),
    ...(await ada.call("colony.show")),
  });
  server.write({ "disk-slow": "" });
  const before = await read();
  for (let round = 0; round < 10; round++) {
    await Promise.all(Array.from({ length: 50 }, (_, number) => ada.call("trade.deal", { to: ada.id, number })));
  }
  const after = await read();
  assert.ok(after.commits - before.commits <= 50, `${after.commits - before.commits} commits for 500 deals`);
  // The colony's tick is the clock's, and the loop's count is of the ticks that really ran.
  assert.ok(
    Math.abs(after.loop - before.loop - (after.tick - before.tick)) <= 2,
    JSON.stringify([before.loop, after.loop, before.tick, after.tick]),
  );
});

test("while the disk is stuck, the loop ticks on and nothing that depends on it leaves", async (t) => {
  const { server, ada, bram } = await startWithTraders(t);
  await bram.events("colony.changed");
  server.write({ "disk-stuck": "" });
  const answered = [];
  const deal = ada.call("trade.deal", { to: bram.id, number: 1 }).finally(() => answered.push("deal"));
  await until(async () => !/pending_bytes 0\n/.test(await (await fetch(`${server.url}/metrics`)).text()), "the write");
  const read = bram.call("colony.show").finally(() => answered.push("read"));
  const ticks = await ticksOf(server);
  await until(async () => (await ticksOf(server)) >= ticks + 3, "three ticks");
  const leaked = [...answered, ...bram.inbox.filter(({ event }) => event === "colony.changed")];
  server.write({ "disk-stuck": null });
  assert.deepEqual(leaked, []);
  await deal;
  assert.equal((await read).stock.wood, (await bram.event("colony.changed")).stock.wood);
});

test("past 32 MiB of waiting writes a command is told busy, and its key is not used up", async (t) => {
  const source =
    'gm.command("fill", { n = gm.integer() }, function(_, args) gm.store("s"):set(args.n, ("x"):rep(250000)) end)';
  const server = await Server.start(t, {
    files: mod("fill", source),
    env: FAULTY_DISK,
  });
  const ada = await server.player("Ada");
  server.write({ "disk-stuck": "" });
  const replies = Promise.all(Array.from({ length: 150 }, (_, n) => ada.request("fill", { n }, `fill ${n}`)));
  await until(
    async () => /pending_bytes 33[6-9]\d{5}\n/.test(await (await fetch(`${server.url}/metrics`)).text()),
    "the limit",
  );
  const ticks = await ticksOf(server);
  await until(async () => (await ticksOf(server)) >= ticks + 2, "the rest to be read");
  server.write({ "disk-stuck": null });
  assert.equal((await replies)[149].error.code, "busy");
  await ada.call("fill", { n: 149 }, "fill 149");
});

test("a full disk stops the server with the cause, and nothing unkept was acknowledged", async (t) => {
  const { server, ada } = await startWithTraders(t);
  await ada.call("trade.deal", { to: ada.id, number: 1 });
  server.write({ "disk-full": "" });
  assert.equal((await ada.refused("trade.deal", { to: ada.id, number: 2 })).code, "disconnected");
  assert.deepEqual([await ada.closed, await server.exited], [1011, 1]);
  await server.logged(/cannot write to data: No space left on device/);
  server.write({ "disk-full": null });
  await server.start();
  assert.equal(await cashOf(server, "Ada"), 2);
  assert.equal((await server.run("audit")).code, 0);
});
