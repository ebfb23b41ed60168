// A deleted player's name leaves the exchange and every server on it, and no restore brings it back.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  audited,
  comesTo,
  HOME_RESTORES,
  join,
  list,
  onExchange,
  opens,
  reconnect,
  trader,
} from "../support/market.mjs";
import { occurrences } from "../support/footprints.mjs";
import { Postgres } from "../support/postgres.mjs";
import { mod, Server } from "../support/server.mjs";
import { storedBytes } from "../support/stored.mjs";
import { until } from "../support/until.mjs";

const NAME = "Zebulon";
const backUp = HOME_RESTORES["is restored from a backup"];
const files = mod(
  "race",
  `local board = gm.leaderboard("race")
  gm.command("race.win", function(player) board:set(player, 7) end)
  gm.command("race.cheer", { name = gm.paragraph(50) }, function(_, args) gm.emit_everywhere("race.cheered", args) end)`,
);

const tablesWith = (database, text) =>
  database.sql(
    `select string_agg(distinct split_part(key, '/', 1), ' ') from gristmill.rows where value::text like '%${text}%'`,
  );

const inStore = async (server) => occurrences(await storedBytes(server), NAME);

async function comesToBeGone(database, ...servers) {
  await until(async () => !(await tablesWith(database, NAME)), "the name to leave the exchange");
  for (const server of servers) {
    await until(async () => !(await inStore(server)).length, "the name to leave a store", 10_000).catch(async () =>
      assert.deepEqual(await inStore(server), []),
    );
  }
}

test("the name leaves sales, boards and news everywhere, and stays gone when the exchange is restored", async (t) => {
  const database = await Postgres.start(t);
  const [north, south] = await Promise.all(["north", "south"].map((id) => join(t, database, id, { files })));
  const [zeb, ada] = [await trader(north, NAME, 6000), await trader(north, "Ada")];
  const bia = await trader(south, "Bia", 5000);
  const [sold, bought] = [await list(zeb, 5000), await list(bia, 6000)];
  await bia.call("market.buy", { listing: sold.listing });
  await zeb.call("market.buy", { listing: bought.listing });
  await zeb.call("race.win");
  for (const name of [NAME, "Bystander"]) await ada.call("race.cheer", { name });
  const everywhere = "bulletin exchange_deed standing_entry standing_order";
  await until(async () => (await tablesWith(database, NAME)) === everywhere, "the name to reach the exchange");
  await until(() => tablesWith(database, "Bystander"), "the other news");
  assert.ok((await inStore(south)).length > 0);

  const { market, leaderboards } = await zeb.call("account.export");
  assert.deepEqual(
    market.map(({ kind, price }) => `${kind} ${price}`),
    ["buy 6000", "sell 5000", "list 5000"],
  );
  assert.equal(leaderboards.race, 7);

  await database.dump();
  await south.stop();
  north.write({ "scripts/race": null });
  await north.restart();
  await north.admin("player.delete", { player: NAME });
  await comesToBeGone(database, north);

  // South has yet to hear of it, and uploads the name.
  await database.load();
  await south.start();
  await Promise.all([north, south].map((server) => server.admin("market.reconcile")));
  await comesToBeGone(database, north, south);
  assert.equal(await tablesWith(database, "Bystander"), "bulletin");
  const { trail } = await south.admin("market.trace", { id: sold.golem });
  assert.deepEqual(
    trail.map(({ by }) => by),
    ["(deleted)@north", "Bia@south"],
  );
  await Promise.all([north, south].map(audited));
});

for (const joined of ["before", "after"]) {
  test(`a server's backup does not bring back a deleted player who joined ${joined} it`, async (t) => {
    const database = await Postgres.start(t);
    const [north, south] = await Promise.all(["north", "south"].map((id) => join(t, database, id)));
    let restore = joined === "after" && (await backUp(north));
    const zeb = await trader(north, NAME);
    const { listing } = await list(zeb, 5000);
    restore ||= await backUp(north);
    await (await trader(south, "Bia", 5000)).call("market.buy", { listing });
    await comesTo(zeb, 4500);
    await north.admin("player.delete", { player: NAME });
    await comesToBeGone(database);

    await restore();
    await north.start();
    await comesToBeGone(database, north);
    await assert.rejects(reconnect(zeb));
    await audited(north);
  });
}

test("the name also leaves what a server kept from before it shared an exchange", async (t) => {
  const [database, north] = await Promise.all([Postgres.start(t), Server.start(t, { files })]);
  const zeb = await trader(north, NAME);
  await zeb.call("race.win");
  // More than one slice of the erasing.
  const { golem, listing } = await list(zeb, 5000);
  await zeb.call("market.cancel", { listing });
  for (let i = 0; i < 20; i++)
    await zeb.call("market.cancel", { listing: (await zeb.call("market.list", { golem, price: 5000 })).listing });
  north.options = onExchange(database, "north", north.options);
  await north.restart();
  await opens(north);
  await north.admin("player.delete", { player: NAME });
  await comesToBeGone(database, north);
});
