// Colonies that outlive a release or a member's account, and those that end.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { FAULTY_CLOCK } from "../support/faults.mjs";
import { textsOf } from "../support/scripts.mjs";
import { mod, PASSWORD, ROOT, Server } from "../support/server.mjs";
import { foundTown } from "../support/town.mjs";
import { until } from "../support/until.mjs";

const released = (name) => fs.readFileSync(path.join(ROOT, "tests/released", name));
const read = async (player, name, args) => textsOf((await player.call("screen.open", { name, args })).view).join("\n");

async function assertReplays(server, colony) {
  const { code, stdout, stderr } = await server.run("colony", "replay", colony);
  assert.equal(code, 0, stdout + stderr);
}

test("a colony from the first release replays across the change of rules, and its log loses a deleted name", async (t) => {
  const { colony } = JSON.parse(released("store-1.json")).players["Bot 2"].colonies[0];
  const store = zlib.brotliDecompressSync(released("store-1.backup.br"));
  const server = new Server(t, { env: FAULTY_CLOCK, files: { store, "clock-in-1970": "" } });
  assert.equal((await server.run("restore", "store")).code, 0);
  await server.start();
  await assertReplays(server, colony);
  const bot = await server.connect(
    (await server.post("/api/logins", { name: "Bot 2", password: PASSWORD })).body.token,
  );
  await bot.call("colony.enter", { colony });
  await server.admin("clock.advance", { seconds: "2h" });
  await bot.call("colony.invite");
  await assertReplays(server, colony);

  assert.match(await read(bot, "colony.log"), /Bot 3 joined/);
  await server.admin("player.delete", { player: "Bot 3" });
  await until(async () => !(await read(bot, "colony.log")).includes("Bot 3"), "the name to go");
  assert.match(await read(bot, "colony.log"), /\(deleted\) joined/);
});

test("a founder downloads what the colony keeps of them, and their name goes with their account", async (t) => {
  const server = await Server.start(t);
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  await ada.call("colony.place_building", { kind: "house", x: 26, y: 26 });
  await bram.call("colony.join", await ada.call("colony.invite"));
  const { colonist } = await server.admin("colony.recruit", { colony, name: "Wren", lore: "Ada met me and Adair." });

  const data = await server.admin("player.export", { player: "Ada" });
  assert.match(JSON.stringify(data), /"name":"Oakvale".*Ada built: House/s);

  await server.admin("player.delete", { player: "Ada" });
  assert.equal((await bram.call("colony.show")).founder, bram.id);
  const log = await read(bram, "colony.log");
  assert.match(log, /\(deleted\) built: House/);
  assert.doesNotMatch(log, /Ada/);
  assert.match(await read(bram, "colony.colonist", { colonist }), /^… met me and Adair\.$/m);
  assert.deepEqual((await server.admin("server.status")).faults, []);
});

for (const [how, end] of Object.entries({
  "is deleted": (_, ada) => ada.call("colony.delete", { name: "Oakvale" }),
  "loses its last member's account": (server) => server.admin("player.delete", { player: "Ada" }),
})) {
  test(`a colony that ${how} is gone for good, and the books are clean`, async (t) => {
    const files = mod("watch", 'gm.on("room.deleted", function(event) print("gone " .. event.room.id) end)');
    const server = await Server.start(t, { files });
    const ada = await server.player("Ada");
    const colony = await foundTown(server, ada, 3);
    await end(server, ada);
    await server.logged(new RegExp(`gone ${colony}`));
    await server.admin("clock.advance", { seconds: "2d" });
    assert.deepEqual((await server.admin("server.status")).faults, []);
    await server.restart();
    assert.match((await server.run("colony", "replay", colony)).stderr, /there is no colony/);
    assert.equal((await server.run("audit")).code, 0);
  });
}

test("a mod's own type of quest is set, shown, done and replayed", async (t) => {
  const blocks = [...fs.readFileSync(path.join(ROOT, "docs/colony.md"), "utf8").matchAll(/```lua\n(.*?)```/gs)];
  const guide = blocks.map((block) => block[1]).find((block) => block.includes("add_quest"));
  const files = {
    ...mod("songs", guide, 'requires = { "visitors" }'),
    // The shipped offers, less the colony's own types.
    "scripts/visitors/all_stages.lua": fs.readFileSync(path.join(ROOT, "scripts/visitors/stages.lua")),
    "scripts/visitors/stages.lua": `local all = require("all_stages")
      return function(colony) local offer = table.remove(all(colony)) offer.most = offer.least return { offer } end`,
  };
  const server = await Server.start(t, { files });
  const token = await server.signUp("Ada");
  let ada = await server.connect(token);
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  await server.admin("colony.grant", { colony, stock: { wood: 50, stone: 50 } });
  await ada.call("colony.place_building", { kind: "tavern", x: 25, y: 25 });
  await ada.call("colony.place_building", { kind: "house", x: 35, y: 25 });
  await server.admin("clock.advance", { seconds: "1m" });
  const [{ id: visitor }] = (await ada.call("colony.show")).visitors;
  await ada.call("songs.sing");
  const { view } = await ada.call("screen.open", { name: "colony.visitor", args: { visitor } });
  assert.match(JSON.stringify(view), /I have not heard 2 songs.*Sing 2 songs/);

  await server.restart();
  ada = await server.connect(token);
  assert.equal((await ada.call("colony.enter", { colony })).colonists.length, 0);
  await ada.call("songs.sing");
  assert.equal((await ada.call("colony.show")).colonists.length, 1);
  await assertReplays(server, colony);
});

test("a system can found a colony for a player who is not connected, and they are not put in it", async (t) => {
  const server = await Server.start(t, { program: "gristmill-filler" });
  const [{ token }] = await server.admin("filler.sign_up", { first: 0, count: 1, colonies: true });
  const founder = await server.connect(token);
  assert.equal((await founder.refused("colony.show")).code, "not_in_room");
  const { colonies } = await founder.call("colony.list");
  assert.deepEqual(
    colonies.map(({ name }) => name),
    ["Oakvale"],
  );
});
