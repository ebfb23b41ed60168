// One suite for both back ends. On PostgreSQL, the seller and the buyers are on different servers.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  audited,
  comesTo,
  grantGolem,
  join,
  list,
  onSale,
  opens,
  reconnect,
  trader,
  wealth,
} from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { mod, Server } from "../support/server.mjs";

const BACK_ENDS = {
  async embedded(t, options) {
    const server = await Server.start(t, options);
    return [server, server];
  },
  async PostgreSQL(t, options) {
    const database = await Postgres.start(t);
    return Promise.all(["north", "south"].map((id) => join(t, database, id, options)));
  },
};

const WATCHER = mod(
  "watcher",
  `local store = gm.store("heard")
  gm.before("market.list", function(_, args)
    if args.price == 6666 then gm.refuse("unlucky", "Not that number.") end
  end)
  gm.before("market.pay", function(player, args)
    if args.listing.price == 7777 then gm.refuse("too_dear", player.name .. " may not.") end
  end)
  for _, name in ipairs({ "listed", "bought", "sold", "returned" }) do
    gm.on("market." .. name, function(event)
      local listing = event.listing or event.sale.listing
      local heard = store:of(event.player):get("heard") or {}
      heard[#heard + 1] = { name, listing.price, event.by or (event.sale and event.sale.payout) }
      store:of(event.player):set("heard", heard)
    end)
  end
  gm.command("watcher.heard", function(player) return { heard = store:of(player):get("heard") } end)`,
  'requires = { "market" }',
);

for (const [backEnd, start] of Object.entries(BACK_ENDS)) {
  describe(backEnd, () => {
    test("a bad price is refused whole, and a second cancel changes nothing", async (t) => {
      const [north] = await start(t);
      const ada = await trader(north, "Ada");
      const golem = await grantGolem(ada);
      for (const price of [-1, 0, 0.5, "10", null, 2 ** 63])
        assert.equal((await ada.refused("market.list", { golem, price })).code, "invalid_args");
      assert.equal((await ada.refused("market.list", { golem, price: 5000, fee: 499 })).code, "price_changed");
      await comesTo(ada, 0, { [golem]: "wallet" });

      const { listing } = await ada.call("market.list", { golem, price: 5000, fee: 500 });
      await comesTo(ada, 0, { [golem]: "listed" });
      await ada.call("market.cancel", { listing });
      assert.equal((await ada.refused("market.cancel", { listing })).code, "not_listed");
      await comesTo(ada, 0, { [golem]: "wallet" });
      assert.deepEqual(await onSale(ada), []);
      assert.equal((await audited(north)).golem.held, "1");
    });

    test("of two buyers at once one pays, and the absent seller is paid once", async (t) => {
      const [north, south] = await start(t);
      const ada = await trader(north, "Ada");
      const buyers = [await trader(north, "Bram", 100_000), await trader(south, "Cleo", 100_000)];
      const { listing, golem } = await list(ada, 100_000);
      ada.socket.close();
      await ada.closed;

      const replies = await Promise.all(buyers.map((buyer) => buyer.request("market.buy", { listing }, "once")));
      assert.deepEqual(replies.map(({ error }) => error?.code).sort(), ["sold_out", undefined]);
      const [winner, loser] = replies[0].ok ? buyers : buyers.reverse();
      assert.deepEqual(await winner.call("market.buy", { listing }, "once"), { listing, golem, price: 100_000 });
      assert.deepEqual(await wealth(winner), { cash: 0, golems: { [golem]: "wallet" } });
      assert.deepEqual(await wealth(loser), { cash: 100_000, golems: {} });
      for (let login = 0; login < 2; login++) await comesTo(await reconnect(ada), 90_000);
      assert.equal((await audited(north)).cash.sinks["market.fee"], "10000");
      await audited(south);
    });

    test("a golem comes home once, though its server dies twice around the expiry", async (t) => {
      // No test can move the database's clock.
      const isShared = backEnd === "PostgreSQL";
      const [north] = await start(t, { set: isShared ? { "market.expires_after": "1s" } : {} });
      const ada = await trader(north, "Ada");
      const { golem } = await list(ada, 5000);
      await north.admin("clock.advance", { seconds: "6d23h" });
      await north.kill();
      await north.start();
      if (!isShared) await comesTo(ada, 0, { [golem]: "listed" });
      await north.admin("clock.advance", { seconds: "1h" });
      await north.kill();
      await north.start();
      await comesTo(ada, 0, { [golem]: "wallet" });
      const { trail } = await north.admin("market.trace", { id: golem });
      assert.deepEqual(
        trail.map(({ kind }) => kind),
        ["list", "expire"],
      );
      assert.equal((await audited(north)).golem.held, "1");
    });

    test("a golem arrives as it left, and pages are filtered and in order of price, then uid", async (t) => {
      const [north, south] = await start(t);
      const [ada, bia] = [await trader(north, "Zoë 李"), await trader(south, "Bia", 1e6)];
      const made = [];
      for (const [price, golem] of [[9000], [70_000, "sand:uncommon:0.987654321012"], [9000], [2 ** 53 - 1], [9000]])
        made.push(await list(ada, price, golem));
      made.sort((a, b) => a.price - b.price || (a.golem < b.golem ? -1 : 1));
      const seen = [];
      for (let page = {}; page;) {
        const { listings, next } = await bia.call("market.browse", { limit: 2, after: page.next });
        seen.push(...listings);
        page = next && { next };
      }
      assert.deepEqual(
        seen.map(({ id, price, seller }) => [id, price, seller]),
        made.map(({ listing, price }) => [listing, price, ada.name]),
      );
      const count = async (filter) => (await bia.call("market.browse", filter)).listings.length;
      const filters = [{ species: "stone" }, { rarity: 2 }, { species: "sand", finish: "flawless" }, { rarity: 3 }];
      assert.deepEqual(await Promise.all(filters.map(count)), [4, 1, 1, 0]);
      assert.doesNotMatch(JSON.stringify(seen), /seed/);

      const show = async ({ server, id }) => (await server.admin("player.show", { player: id })).golems;
      const before = (await show(ada)).find(({ uid }) => uid === made[3].golem);
      await bia.call("market.buy", { listing: made[3].listing });
      assert.deepEqual(await show(bia), [{ ...before, place: "wallet" }]);
    });

    test("mods refuse trades before any cash moves, and hear of each step once", async (t) => {
      const [north, south] = await start(t, { files: WATCHER });
      const [ada, bia] = [await trader(north, "Ada"), await trader(south, "Bia", 10_000)];
      const golem = await grantGolem(ada);
      assert.equal((await ada.refused("market.list", { golem, price: 6666 })).code, "unlucky");
      const dear = await ada.call("market.list", { golem, price: 7777 });
      assert.equal((await bia.refused("market.buy", { listing: dear.listing })).message, "Bia may not.");
      assert.equal((await bia.refused("market.pay", { listing: {} })).code, "unknown_op");
      await south.admin("market.remove", { listing: dear.listing });
      await comesTo(ada, 0, { [golem]: "wallet" });
      const { listing } = await ada.call("market.list", { golem, price: 5000 });
      await bia.call("market.buy", { listing });
      await comesTo(ada, 4500);
      await comesTo(bia, 5000, { [golem]: "wallet" });
      assert.deepEqual((await bia.call("watcher.heard")).heard, [["bought", 5000, 4500]]);
      assert.deepEqual((await ada.call("watcher.heard")).heard, [
        ["listed", 7777],
        ["returned", 7777, "remove"],
        ["listed", 5000],
        ["sold", 5000, 4500],
      ]);
    });

    test("a buyer who is short pays nothing, and a hook's gift does not take the slot of what is bought", async (t) => {
      const files = mod("giver", `gm.before("market.pay", function(player) player:give_golem("sand:common:0.5") end)`);
      const [north, south] = await start(t, { files, set: { "golem.cap": 1 } });
      const [ada, bia] = [await trader(north, "Ada"), await trader(south, "Bia", 4999)];
      const { listing, golem } = await list(ada, 5000);
      assert.equal((await bia.refused("market.buy", { listing })).code, "not_enough");
      assert.deepEqual([await wealth(bia), await onSale(bia)], [{ cash: 4999, golems: {} }, [listing]]);
      await south.admin("grant", { player: "Bia", cash: 1 });
      await bia.call("market.buy", { listing });
      await comesTo(bia, 0, { [golem]: "wallet" });
      await audited(south);
    });

    test("an admin traces a golem there and back, by its uid or by any token", async (t) => {
      const [north, south] = await start(t, { set: { "market.relist_after": 0 } });
      const [ada, bia] = [await trader(north, "Ada", 20_000), await trader(south, "Bia", 10_000)];
      const { listing, golem } = await list(ada, 10_000);
      await bia.call("market.buy", { listing });
      await ada.call("market.buy", { listing: (await bia.call("market.list", { golem, price: 20_000 })).listing });
      await comesTo(ada, 9000, { [golem]: "wallet" });
      await comesTo(bia, 16_000);

      const { trail, here } = await north.admin("market.trace", { id: golem });
      assert.deepEqual(
        trail.map(({ hop, kind, by, fee, wash }) => [hop, kind, by.split("@")[0], fee ?? 0, wash ?? false]),
        [
          [1, "list", "Ada", 0, false],
          [2, "buy", "Bia", 1000, false],
          [3, "list", "Bia", 0, false],
          [4, "buy", "Ada", 4000, true],
        ],
      );
      assert.equal(here.owner, "Ada");
      const byToken = await south.admin("market.trace", { id: trail[1].token });
      assert.deepEqual([byToken.golem, byToken.applied_here, byToken.trail], [golem, true, trail]);
      assert.match((await north.run("admin", "market.trace", '{"id": "nothing"}')).stderr, /No golem or token/);
      assert.equal((await ada.refused("market.trace", { id: golem })).code, "forbidden");
    });

    test("a backup that has missed nothing opens again with its listings", async (t) => {
      const [north, south] = await start(t);
      const ada = await trader(north, "Ada");
      const { listing, golem } = await list(ada, 5000);
      assert.equal((await north.run("backup", "backup.mdb")).code, 0);
      assert.match((await north.run("backup", "backup.mdb")).stderr, /is there already/);
      await north.stop();
      assert.match((await north.run("restore", "backup.mdb")).stderr, /holds a store already/);
      north.write({ data: null });
      assert.equal((await north.run("restore", "backup.mdb")).code, 0);
      await north.start();
      const { replayed, uploaded } = await north.admin("market.reconcile");
      assert.deepEqual([replayed, uploaded], [0, 0]);
      await opens(north);
      const bia = await trader(south, "Bia", 5000);
      await bia.call("market.buy", { listing });
      await comesTo(bia, 0, { [golem]: "wallet" });
      await comesTo(ada, 4500);
      await audited(north);
    });
  });
}
