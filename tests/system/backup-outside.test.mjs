// What others remember comes back by itself after a restore to an earlier moment, on a bare machine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { caughtUp, moment, restored } from "../support/backups.mjs";
import { audited, comesTo, list, opens, twoTraders } from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { FakeStripe } from "../support/stripe.mjs";
import { until } from "../support/until.mjs";

test("a sale on a shared exchange is replayed, and its golem is not in two places", async (t) => {
  const { north, south, ada, bia } = await twoTraders(t, await Postgres.start(t));
  const { listing, golem } = await list(ada, 5000);
  await caughtUp(north);
  const at = await moment();
  await bia.call("market.buy", { listing });
  await comesTo(ada, 5500);
  await north.stop();
  const server = await restored(t, north, { at, set: north.options.set });
  await opens(server);
  await comesTo({ server, id: ada.id }, 5500);
  await comesTo(bia, 95_000, { [golem]: "wallet" });
  await server.logged(/was restored from a backup/);
  for (const each of [server, south]) await audited(each);
});

test("an order that was paid after that moment is granted again, once", async (t) => {
  const stripe = await FakeStripe.start(t);
  const ada = await stripe.server.player("Ada");
  await caughtUp(stripe.server);
  const at = await moment();
  await stripe.send("checkout.session.completed", stripe.update(await stripe.checkout(ada, "instant_hatch_5")));
  await stripe.server.stop();
  const { set, env } = stripe.server.options;
  const server = await restored(t, stripe.server, { at, set, env });
  const items = async () => (await server.admin("player.show", { player: "Ada" })).items;
  await until(async () => (await items()).instant_hatch, "the order");
  await server.admin("shop.reconcile");
  assert.deepEqual(await items(), { instant_hatch: 5 });
  await audited(server);
});
