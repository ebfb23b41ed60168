// Bots trade through examples/auction while the server is killed under them. CHAOS_SEED and CHAOS_KILLS vary it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generator } from "../support/chance.mjs";
import { Server } from "../support/server.mjs";

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const KILLS = Number(process.env.CHAOS_KILLS ?? 5);
const NAMES = ["Ada", "Bram", "Cleo", "Dev", "Eve"];
const CASH_EACH = 1_000_000;
const SWORDS_EACH = 4;
const EXPECTED = `disconnected busy not_owned not_in_hand too_many_lots lot_closed own_lot bid_too_low not_enough
  cannot_withdraw no_room no_such_letter`.split(/\s+/);

/** Bots pick among all swords and recent lots, so many of their requests are rightly refused. */
async function trade(bot, { below, pick }, floor) {
  const recentLot = () => Math.max(floor.lastLot - below(6), 1);
  const errands = [
    () => ["auction.sell", { piece: pick(floor.swords), price: 1 + below(50), hours: 1 }],
    () => ["auction.bid", { lot: recentLot(), cash: 1 + below(400) }],
    () => ["auction.bid", { lot: recentLot(), cash: 1 + below(400) }],
    () => ["auction.sell", { piece: pick(floor.swords), price: 1 + below(50), hours: 1 }],
    () => (below(2) ? ["auction.withdraw", { lot: recentLot() }] : ["mail.claim", { letter: "overflow" }]),
  ];
  for (;;) {
    const [op, args] = pick(errands)();
    const { ok, result, error } = await bot.request(op, args);
    assert.ok(ok || EXPECTED.includes(error.code), JSON.stringify(error));
    if (error?.code === "disconnected") return;
    floor.lastLot = Math.max(floor.lastLot, result?.lot ?? 0);
    if (ok) floor.done[op] = (floor.done[op] ?? 0) + 1;
    floor.onReply();
  }
}

/** Where everything is, once the lots that are due have closed. */
async function census(server) {
  await server.admin("clock.advance", { seconds: 0 });
  const { vaults } = await server.admin("vault.list", { limit: 100 });
  const players = await Promise.all(NAMES.map((player) => server.admin("player.show", { player })));
  const { periods } = await server.admin("economy.flows", { count: 89 });
  const fees = periods.map(({ sinks }) => sinks["mod.auction.fee"] ?? 0);
  const holders = [...vaults, ...players.flatMap(({ mail }) => mail)];
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  for (const { items, uids, stakes } of vaults) {
    assert.deepEqual(
      stakes.flatMap((stake) => stake.uids),
      uids,
    );
    assert.equal(sum(stakes.map((stake) => stake.items.cash ?? 0)), items.cash ?? 0);
  }
  return {
    swords: [
      ...holders.flatMap(({ uids }) => uids),
      ...players.flatMap(({ gear }) => gear.map(({ uid }) => uid)),
    ].sort(),
    cash: sum([...players.map(({ cash }) => cash), ...holders.map(({ items }) => items.cash ?? 0), ...fees]),
    fees: sum(fees),
    open: vaults.length,
  };
}

test(`the auction keeps every sword's uid and every coin through ${KILLS} kills (seed ${SEED})`, async (t) => {
  const server = await Server.start(t, {
    examples: ["auction"],
    set: { "server.requests_per_second": 100000, "enchant.gear_limit": SWORDS_EACH },
  });
  const floor = { swords: [], lastLot: 0, done: {} };
  const tokens = await Promise.all(NAMES.map((name) => server.signUp(name)));
  for (const player of NAMES)
    floor.swords.push(
      ...(await server.admin("grant", { player, cash: CASH_EACH, item: "iron_sword", count: SWORDS_EACH })).uids,
    );
  const whole = [floor.swords.toSorted(), CASH_EACH * NAMES.length];
  const chance = generator(SEED);
  let killedWithLots = 0;

  for (let kill = 0; kill < KILLS; kill++) {
    const bots = await Promise.all(tokens.map((token) => server.connect(token)));
    // Counted in replies: the lots fall due, and soon afterwards, perhaps while they are closing, the server dies.
    let toClose = 150 + chance.below(150);
    let toKill = toClose + chance.below(chance.pick([4, 100]));
    floor.onReply = () => {
      if (toClose-- === 0) server.admin("clock.advance", { seconds: 2400 }).catch(() => {});
      if (toKill-- === 0) server.signal("SIGKILL");
    };
    await Promise.all([...bots, ...bots].map((bot) => trade(bot, generator(chance.below(2 ** 31)), floor)));
    await server.exited;
    const audit = await server.run("audit");
    assert.equal(audit.code, 0, audit.stdout + audit.stderr);
    await server.start();
    const { swords, cash, open } = await census(server);
    assert.deepEqual([swords, cash], whole);
    killedWithLots += open > 0;
  }

  await server.admin("clock.advance", { seconds: 7200 });
  const { swords, cash, fees, open } = await census(server);
  assert.deepEqual([swords, cash, open], [...whole, 0]);
  assert.ok(fees > 0 && killedWithLots > 0 && floor.done["auction.bid"] > KILLS, JSON.stringify(floor.done));
  const { periods } = await server.admin("economy.flows", { asset: "iron_sword", count: 89 });
  assert.deepEqual(
    periods.flatMap(({ faucets, sinks }) => Object.entries({ ...faucets, ...sinks })),
    [["admin", swords.length]],
  );
  assert.doesNotMatch(server.log, /failed and was undone/);
  t.diagnostic(JSON.stringify({ ...floor.done, fees, killedWithLots }));
});
