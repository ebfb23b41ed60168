// A change to what golems earn reaches every player from the moment of its reload, connected or not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { audited } from "../support/market.mjs";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const HOUR = 3600;
/** A rare stone golem earns 30 a second, less 8% of upkeep. */
const FULL_RATE = 27.6;

async function begin(t, names) {
  const server = await Server.start(t, { set: { "quarry.reach": 100 } });
  const shipped = server.read("config/golem.lua");
  const show = (player) => server.admin("player.show", { player });
  for (const name of names) {
    const player = await server.player(name);
    const [golem] = (await server.admin("grant", { player: name, golem: "stone:rare:0.4" })).uids;
    await player.call("quarry.enter");
    await player.call("quarry.mount", { golem, pedestal: 1 });
    player.socket.close();
    await until(async () => (await show(name)).income < FULL_RATE, "the logout");
  }
  const write = (from, to) => server.write({ "config/golem.lua": shipped.replace(from, to) });
  return {
    server,
    write,
    cash: () => Promise.all(names.map(async (name) => (await show(name)).cash)),
    pass: (hours) => server.admin("clock.advance", { seconds: hours * HOUR }),
    async edit(from, to) {
      write(from, to);
      await server.admin("reload");
    },
  };
}

/** The test's own seconds pass too, so this allows for a quarter of an hour. */
function assertEarned([cash], hoursAtFullRate) {
  const hours = cash / FULL_RATE / HOUR;
  assert.ok(Math.abs(hours - hoursAtFullRate) < 0.25, `${hours} hours' worth, not ${hoursAtFullRate}`);
}

test("an away share of 0 stops offline players' income, and a higher one starts it again", async (t) => {
  const { server, cash, pass, edit } = await begin(t, ["Ada"]);
  await pass(2);
  await edit("away_share = 0.25", "away_share = 0");
  const stopped = await cash();
  assertEarned(stopped, 0.5);
  await pass(3);
  assert.deepEqual(await cash(), stopped);
  await edit("away_share = 0.25", "away_share = 1");
  await pass(24);
  assertEarned(await cash(), 0.5 + 3);
  await audited(server);
});

test("a new length of absence counts from the logout, and pays nothing for the time before its reload", async (t) => {
  const { cash, pass, edit } = await begin(t, ["Ada"]);
  await pass(12);
  await edit('away_for = "8h"', 'away_for = "24h"');
  await pass(8);
  assertEarned(await cash(), (8 + 8) / 4);
  await edit('away_for = "8h"', 'away_for = "1h"');
  await pass(8);
  assertEarned(await cash(), (8 + 8) / 4);
});

test("an edit made while the server is off reaches more offline players than one transaction takes", async (t) => {
  const names = Array.from({ length: 52 }, (_, i) => `Miner ${i + 20}`);
  const { server, cash, pass, write } = await begin(t, names);
  await server.stop();
  write("upkeep = 0.08", "upkeep = 0.5");
  await server.start();
  await pass(24);
  for (const each of await cash()) assertEarned([each], ((8 / 4) * 0.5) / 0.92);
  await audited(server);
});

test("the purse tells the client how cash is growing, and is sent again only when that is out of date", async (t) => {
  const server = await Server.start(t, { set: { "quarry.reach": 100 } });
  const ada = await server.player("Ada");
  const [golem] = (await server.admin("grant", { player: "Ada", golem: "stone:rare:0.4" })).uids;
  await ada.call("quarry.enter");
  assert.equal((await ada.call("screen.open", { name: "purse" })).view.children[0].growth, undefined);
  await ada.call("quarry.mount", { golem, pedestal: 1 });
  const nextCard = async () => (await ada.event("screen", ({ name }) => name === "purse")).view.children[0];
  const first = await nextCard();
  assert.equal(first.growth.per_second, FULL_RATE);

  await server.admin("clock.advance", { seconds: 20 });
  await server.admin("clock.advance", { seconds: 50 });
  const { count, growth } = await nextCard();
  const seconds = growth.from - first.growth.from;
  assert.ok(seconds >= 70, `it was sent after ${seconds} s`);
  assert.ok(Math.abs(count - first.count - seconds * FULL_RATE) <= 1);
});
