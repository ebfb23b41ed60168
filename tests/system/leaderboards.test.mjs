// Boards and news across the servers of a PostgreSQL exchange.
import assert from "node:assert/strict";
import { test } from "node:test";
import { audited, grantGolem, join, onExchange, reconnect, trader } from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { Relay } from "../support/relay.mjs";
import { textsOf } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const files = mod(
  "race",
  `local board, heard = gm.leaderboard("race"), gm.store("heard")
  gm.command("race.set", { score = gm.integer() }, function(player, args) board:set(player, args.score) end)
  gm.command("race.show", function(player) return { top = board:top(), own = board:standing(player) } end)
  gm.command("race.shout", { event = gm.id(), text = gm.paragraph(9000) }, function(_, args)
    gm.emit_everywhere(args.event, args.text)
  end)
  gm.on("race.shouted", function(event) heard:add(event.server .. " " .. event.data, 1) end)
  gm.command("race.heard", function() return { rows = heard:scan() } end)`,
);

const shout = (player, text) => player.call("race.shout", { event: "race.shouted", text });
const heard = async (player) => (await player.call("race.heard")).rows.map(({ key, value }) => `${key} ×${value}`);

async function comesToShow(player, expected) {
  const shown = async () => (await player.call("race.show")).top?.map((e) => `${e.rank} ${e.name} ${e.score}`).join();
  await until(async () => (await shown()) === expected, "the board").catch(async () =>
    assert.equal(await shown(), expected),
  );
}

test("a genesis hatched on one server is announced on another and tops its board", async (t) => {
  const database = await Postgres.start(t);
  const set = { "golem.mutation.base": 1 };
  const [north, south] = await Promise.all(["north", "south"].map((id) => join(t, database, id, { set })));
  const [ada, bia] = [await trader(north, "Ada", 1e12), await trader(south, "Bia")];
  await bia.call("player.set_locale", { locale: "pt-BR" });
  await bia.call("screen.open", { name: "dex.boards" });
  await ada.call("breed.start", {
    a: await grantGolem(ada, "eclipse:9:0.5"),
    b: await grantGolem(ada, "eclipse:9:0.5"),
  });
  await north.admin("clock.advance", { seconds: "150m" });

  assert.equal((await bia.event("announcement")).text, "Ada de north chocou uma maravilha: Gênese Primordial!");
  await bia.event("screen", ({ view }) =>
    /receita\.\|Você ainda não está neste quadro\.\|1\|Ada de north\|1$/.test(textsOf(view).join("|")),
  );
  assert.deepEqual(await ada.events("announcement"), [{ text: "Ada has hatched a marvel: Primordial Genesis!" }]);
  assert.deepEqual(await bia.events("announcement"), []);
  await Promise.all([north, south].map(audited));
});

test("news is heard once on each server, through a lost answer and a server that was down", async (t) => {
  const database = await Postgres.start(t);
  const wire = await Relay.start(t, database);
  const [north, south] = await Promise.all([join(t, wire, "north", { files }), join(t, database, "south", { files })]);
  const [ada, bia] = [await trader(north, "Ada"), await trader(south, "Bia")];
  await shout(ada, "a");
  await until(async () => (await heard(bia)).length === 1, "the first shout");
  await south.kill();

  const cut = wire.cutAt(/bulletin/, { arrives: true });
  await shout(ada, "b");
  await cut;
  for (const text of "cdefghijklm") await shout(ada, text);
  await north.kill();
  wire.mend();
  await Promise.all([north.start(), south.start()]);
  const [adaAgain, biaAgain] = [await reconnect(ada), await reconnect(bia)];
  await until(async () => (await heard(biaAgain)).length === 13, "the rest");
  for (const player of [adaAgain, biaAgain])
    assert.deepEqual(
      await heard(player),
      [..."abcdefghijklm"].map((text) => `north ${text} ×1`),
    );

  for (const args of [
    { event: "player.joined", text: "" },
    { event: "race.shouted", text: "x".repeat(5000) },
  ])
    assert.equal((await adaAgain.refused("race.shout", args)).code, "script_error");
});

test("a new server hears the news from its start, however late it first gets through", async (t) => {
  const database = await Postgres.start(t);
  const wire = await Relay.start(t, database);
  const [north, east] = await Promise.all(["north", "east"].map((id) => join(t, database, id, { files })));
  const [ada, dan] = [await trader(north, "Ada"), await trader(east, "Dan")];
  await shout(ada, "old");
  wire.cut();
  const south = await Server.start(t, onExchange(wire, "south", { files }));
  const bia = await trader(south, "Bia");
  await shout(ada, "new");
  await until(async () => (await heard(dan)).length === 2, "both to be on the exchange");
  wire.mend();
  await until(async () => (await heard(bia)).length > 0, "the news");
  assert.deepEqual(await heard(bia), ["north new ×1"]);
});

test("boards follow a server that joins late, and a restore of either side", async (t) => {
  const database = await Postgres.start(t);
  const [north, south] = await Promise.all([Server.start(t, { files }), join(t, database, "south", { files })]);
  const [ada, bia] = [await trader(north, "Ada"), await trader(south, "Bia")];
  await ada.call("race.set", { score: 5 });
  await comesToShow(ada, "1 Ada 5");
  await bia.call("race.set", { score: 3 });
  await comesToShow(bia, "1 Bia 3");
  await database.dump();

  north.options.set = onExchange(database, "north").set;
  await north.restart();
  await comesToShow(bia, "1 Ada 5,2 Bia 3");
  await until(async () => (await bia.call("race.show")).own.rank === 2, "Bia's rank");
  await north.run("backup", "backup.mdb");

  await (await reconnect(ada)).call("race.set", { score: 9 });
  await (await north.player("Dan")).call("race.set", { score: 1 });
  await comesToShow(bia, "1 Ada 9,2 Bia 3,3 Dan 1");
  await north.stop();
  north.write({ data: null });
  await north.run("restore", "backup.mdb");
  await north.start();
  await comesToShow(bia, "1 Ada 5,2 Bia 3");

  await bia.call("race.set", { score: 4 });
  await comesToShow(bia, "1 Ada 5,2 Bia 4");
  await database.load();
  await bia.call("race.set", { score: 5 });
  await comesToShow(bia, "1 Ada 5,1 Bia 5");
});
