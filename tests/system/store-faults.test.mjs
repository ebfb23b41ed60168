// The main flows, with the store failing at their first read or write, then at their second, and so on to the last.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BOT_SETTINGS } from "../support/bots.mjs";
import { audited } from "../support/market.mjs";
import { Server } from "../support/server.mjs";

const GOLEM = "stone:common:0.5";
const BREED_COST = 11_050;
const tally = ({ cash, items, gear, golems, eggs, colonies }) => ({
  cash,
  scrolls: items["955"] ?? 0,
  hatches: items.instant_hatch ?? 0,
  levels: gear.reduce((sum, { level }) => sum + level, 0),
  golems: golems.length,
  listed: golems.filter(({ place }) => place === "listed").length,
  eggs: eggs.length,
  colonies: colonies.length,
});

/** Each gets ready, and gives Ada's request and how success changes what she and Bram have. */
const FLOWS = {
  async "joining a colony"({ ada, bram }) {
    const [theirs] = (await bram.call("colony.list")).colonies;
    await (theirs
      ? bram.call("colony.enter", { colony: theirs.colony })
      : bram.call("colony.create", { name: "Oakvale" }));
    if (theirs?.members === 2) await bram.call("colony.remove_member", { player: ada.id });
    return ["colony.join", await bram.call("colony.invite"), { colonies: 1 }];
  },
  "a Lua command": () => ["lottery.buy", { tickets: 2 }, { cash: -200 }],
  async enchanting({ give }) {
    await give("Ada", { item: "955" });
    const [item] = await give("Ada", { item: "iron_sword" });
    return ["enchant.attempt", { item, scroll: "955", level: 0 }, { scrolls: -1, levels: 1 }];
  },
  async listing({ give }) {
    const [golem] = await give("Ada", { golem: GOLEM });
    return ["market.list", { golem, price: 5000 }, { listed: 1 }];
  },
  async buying({ give, bram }) {
    const [golem] = await give("Bram", { golem: GOLEM });
    const { listing } = await bram.call("market.list", { golem, price: 5000 });
    return ["market.buy", { listing }, { cash: -5000, golems: 1 }, { cash: 4500, golems: -1, listed: -1 }];
  },
  async breeding({ give, ada }) {
    await ada.call("clock.advance", { seconds: 61 });
    const [a, b] = await give("Ada", { golem: GOLEM, count: 2 });
    return ["breed.start", { a, b }, { cash: -BREED_COST, eggs: 1 }];
  },
  async "paying for an order"({ ada }) {
    const { order } = await ada.call("shop.buy", { product: "instant_hatch" });
    return ["shop.test_pay", { order }, { hatches: 1 }];
  },
};

/** So that each try has as much to read as the last. */
async function clearGolems(player) {
  for (const { id } of (await player.call("market.mine")).listings) await player.call("market.cancel", { listing: id });
  const golems = (await player.call("golem.list")).golems.map(({ uid }) => uid);
  if (golems.length > 0) await player.call("golem.dissolve", { golems });
}

for (const [name, prepare] of Object.entries(FLOWS)) {
  test(`${name} is all or nothing, wherever the store fails`, async (t) => {
    const set = BOT_SETTINGS;
    const server = await Server.start(t, { program: "gristmill-saboteur", set });
    const world = { ada: await server.player("Ada"), bram: await server.player("Bram") };
    await server.admin("role.grant", { player: "Ada", role: "admin" });
    world.give = async (player, what) => (await world.ada.call("grant", { player, ...what })).uids;
    await world.give("Ada", { cash: 1e9 });
    const look = () =>
      Promise.all(["Ada", "Bram"].map((player) => world.ada.call("player.show", { player }).then(tally)));
    const outcomes = { done: 0, undone: 0, stopped: 0 };

    for (let after = 1, left = 0; !left; after++) {
      await Promise.all([world.ada, world.bram].map(clearGolems));
      const [op, args, ...changes] = await prepare(world);
      const before = await look();
      const changed = before.map((had, i) =>
        Object.fromEntries(Object.entries(had).map(([what, count]) => [what, count + (changes[i]?.[what] ?? 0)])),
      );
      world.ada.send("fault.plan", { after });
      const asked = world.ada.request(op, args, `try ${after}`);
      await world.ada.request("ping");
      left = (await world.ada.request("fault.plan", { after: 0 })).result?.left;
      // A timer that failed runs again after a second.
      await world.ada.request("clock.advance", { seconds: 2 });
      let reply = await asked;
      if (left === undefined) {
        assert.equal(await server.exited, 1, server.log);
        await server.start();
        for (const who of ["ada", "bram"]) world[who] = await server.connect(world[who].token);
        reply = await world.ada.request(op, args, `try ${after}`);
        outcomes.stopped++;
      }
      outcomes[reply.ok ? "done" : "undone"]++;
      assert.ok(
        reply.ok || (!left && /^(internal|script_error)$/.test(reply.error.code)),
        `${after}: ${JSON.stringify(reply)}`,
      );
      assert.deepEqual(await look(), reply.ok ? changed : before, `with operation ${after} failing`);
    }
    t.diagnostic(JSON.stringify(outcomes));
    assert.ok(outcomes.undone > 5);
    await audited(server);
  });
}

test("a room goes on when the store fails as one of its players disconnects", async (t) => {
  const server = await Server.start(t, { program: "gristmill-saboteur" });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await ada.call("colony.create", { name: "Oakvale" });
  await bram.call("colony.join", await ada.call("colony.invite"));
  const { x, y } = await ada.event("avatar.placed");
  await bram.call("fault.plan", { after: 1 });
  bram.socket.terminate();
  await server.logged(/a planned fault/);
  await ada.call("colony.move", { x: x + 1, y });
  await ada.event("avatars", ({ avatars }) => avatars.some((seen) => seen.id === ada.id && seen.x === x + 1));
});
