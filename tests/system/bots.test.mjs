import assert from "node:assert/strict";
import { test } from "node:test";
import { BOT_SETTINGS, Bots } from "../support/bots.mjs";
import { audited } from "../support/market.mjs";
import { Server } from "../support/server.mjs";

test("bots play every system at once, and the books balance", async (t) => {
  const server = await Server.start(t, { set: BOT_SETTINGS });
  const bots = await Bots.signUp(server, 4);
  await bots.play(120);
  for (const op of ["colony.harvest", "quarry.mine", "breed.start", "market.buy", "enchant.attempt", "shop.test_pay"])
    assert.ok(bots.successes[op], op);
  assert.deepEqual((await server.admin("server.status")).faults, []);
  await audited(server);
});
