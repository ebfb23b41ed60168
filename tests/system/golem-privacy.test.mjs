// What golems keep from players until they have seen it, and what they keep about players.
import assert from "node:assert/strict";
import { test } from "node:test";
import { audited } from "../support/market.mjs";
import { PASSWORD, Server } from "../support/server.mjs";

const SECRETS = /steam|ooze|eclipse|genesis|fossil|quicksilver|livingglass/i;

const grant = async (server, player, golem) => (await server.admin("grant", { player, golem, cash: 1e9 })).uids[0];

/** The species whose shapes a player can have, and that no rock drops. */
async function secretShapes(player, everyones) {
  const { looks } = await player.call("catalog.show");
  return Object.keys(looks).filter((name) => !everyones.includes(name));
}

test("a new player is sent no secret species, by the catalog or by any screen", async (t) => {
  const files = {
    "config/looks.lua": 'return { ["golem.ooze"] = { { shape = "box", size = { 1, 1, 1 }, color = "#ff0000" } } }',
  };
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  let heard = "";
  ada.socket.on("message", (text) => (heard += text));
  await grant(server, "Ada", "magma:rare:0.5");
  const { looks } = await ada.call("catalog.show");
  assert.equal(Object.keys(looks).filter((name) => name.startsWith("golem.")).length, 18);
  for (const name of ["golems", "golems.breeding", "dex", "dex.boards", "market", "market.sell", "quests"])
    await ada.call("screen.open", { name });
  await ada.call("screen.open", { name: "dex", args: { page: 2 } });
  assert.doesNotMatch(heard, SECRETS);
  assert.deepEqual(await ada.events("catalog.changed"), []);
});

test("a secret's shape comes with the first sight of one: mounted, carried, for sale, an ancestor or owned", async (t) => {
  const server = await Server.start(t, { set: { "quarry.reach": 100, "golem.mutation.base": 0 } });
  const [ada, bia] = [await server.player("Ada"), await server.player("Bia")];
  const everyones = Object.keys((await bia.call("catalog.show")).looks);
  const known = [];
  async function assertReveals(species, sight) {
    assert.deepEqual(await bia.events("catalog.changed"), []);
    await sight();
    await bia.event("catalog.changed");
    await bia.events("catalog.changed");
    known.push(`golem.${species}`);
    assert.deepEqual((await secretShapes(bia, everyones)).sort(), known.sort());
  }
  const mount = async (golem, pedestal) =>
    ada.call("quarry.mount", { golem: await grant(server, "Ada", golem), pedestal });

  await ada.call("quarry.enter");
  await mount("steam:rare:0.5", 1);
  await ada.call("market.list", { golem: await grant(server, "Ada", "ooze:rare:0.5"), price: 1e8 });
  await assertReveals("steam", () => bia.call("quarry.enter"));
  await assertReveals("fossil", () => mount("fossil:rare:0.5", 2));
  const carried = await grant(server, "Ada", "quicksilver:rare:0.5");
  await assertReveals("quicksilver", () => ada.call("quarry.carry", { golem: carried }));
  await assertReveals("ooze", () => bia.call("screen.open", { name: "market" }));

  const parents = { a: await grant(server, "Ada", "eclipse:7:0"), b: await grant(server, "Ada", "stone:1:0") };
  const { egg } = await ada.call("breed.start", parents);
  await server.admin("grant", { player: "Ada", item: "instant_hatch", count: 1 });
  const { golem } = await ada.call("breed.hatch_now", { egg });
  await assertReveals("eclipse", () => bia.call("screen.open", { name: "golems.inspect", args: { golem } }));
  await assertReveals("genesis", () => grant(server, "Bia", "genesis:9:0.5"));

  assert.deepEqual(await secretShapes(await server.connect(bia.token), everyones), ["golem.genesis"]);
});

test("a player can download their golems, Dex, base and quests, and deleting the account leaves none", async (t) => {
  const set = { "golem.mutation.base": 1, "golem.drops.chance": 1, "quarry.bare_damage": 99, "quarry.reach": 100 };
  const server = await Server.start(t, { set });
  const ada = await server.player("Ada");
  await ada.call("quarry.enter");
  await ada.call("quarry.mine", { rock: "0" });
  const breed = async (a, b) =>
    ada.call("breed.start", { a: await grant(server, "Ada", a), b: await grant(server, "Ada", b) });
  await breed("magma:1:0.5", "tide:1:0.5");
  await server.admin("clock.advance", { seconds: 300 });
  await breed("magma:2:0.5", "tide:2:0.5");
  await ada.call("quarry.mount", { golem: await grant(server, "Ada", "stone:rare:0.4"), pedestal: 1 });

  const download = await ada.call("account.export");
  const { collection, eggs, dex, breeds } = download.golems;
  assert.deepEqual([collection.length, breeds, download.quarry.rocks], [7, 2, 1]);
  assert.deepEqual(eggs.map(Object.keys), [["id", "ready_at"]]);
  assert.deepEqual(dex.recipes, { "steam.magma.tide": 1 });
  assert.deepEqual(Object.keys(download.mods.dex.badges), ["alchemist"]);
  assert.match(JSON.stringify(download), /questbook\.starter\.rocks/);
  assert.doesNotMatch(JSON.stringify(download.golems), /seed|pity/);

  const authorization = `Bearer ${ada.token}`;
  assert.equal((await server.post("/api/delete-account", { password: PASSWORD }, { authorization })).status, 200);
  await server.admin("clock.advance", { seconds: 3600 });
  const left = await server.admin("player.show", { player: ada.id });
  assert.deepEqual([left.golems, left.eggs, left.income, left.dex_multiplier, left.quarry.rocks], [[], [], 0, 1, 0]);
  await audited(server);
});
