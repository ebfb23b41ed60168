import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const POST = {
  ...mod(
    "post",
    `gm.command("post.send", { to = gm.id(), count = gm.integer(), item = gm.id({ optional = true }), bare = gm.boolean({ optional = true }) },
      function(player, args)
        -- A table with a name in it is stored as it stands.
        local sender = args.bare and { id = player.id, name = player.name } or player
        for _ = 1, args.count do
          gm.player(args.to):mail({ subject = gm.t("from", { who = sender }), items = args.item and { [args.item] = 1 } })
        end
      end)`,
  ),
  "scripts/post/locales/en.lua": 'return { from = "From {who}" }',
};

const widgetsOf = (view) => [view, ...(view.children ?? []).flatMap(widgetsOf)];
const draw = async (player, name, args) => widgetsOf((await player.call("screen.open", { name, args })).view);

test("the purse and the mailbox draw with more golems in a letter than a screen may read", async (t) => {
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  for (let i = 0; i < 6; i++) await server.admin("grant", { player: "Ada", golem: "stone:common:0.5", count: 1000 });
  const [letter] = (await ada.call("mail.list")).letters;
  assert.ok((await draw(ada, "purse")).some(({ label }) => label === "1 letter"));
  assert.equal((await draw(ada, "mailbox")).find(({ item }) => item === "golem").count, 5800);
  assert.deepEqual(letter.uniques, { golem: 5800 });

  await server.admin("take", { player: "Ada", golem: "stone:common:0.5", count: 3 });
  assert.equal((await ada.call("mail.claim", { letter: letter.id })).uids.length, 3);
});

test("a letter behind a hundred that hold a removed mod's item can be reached, and those thrown away", async (t) => {
  const relics = mod("relics", 'gm.item("relic", { name = "Relic" })');
  const server = await Server.start(t, { files: { ...POST, ...relics } });
  const ada = await server.player("Ada");
  await ada.call("post.send", { to: ada.id, count: 1, item: "cash" });
  await server.admin("clock.advance", { seconds: 1 });
  await ada.call("post.send", { to: ada.id, count: 101, item: "relic" });
  server.write(Object.fromEntries(Object.keys(relics).map((file) => [file, null])));
  await server.admin("reload");

  const { pages } = (await draw(ada, "mailbox")).find(({ type }) => type === "list");
  const [inert, prize] = (await draw(ada, "mailbox", { page: pages })).filter(({ command }) => command);
  assert.deepEqual((await ada.call(prize.command, prize.args)).items, { cash: 1 });
  assert.ok((await draw(ada, "purse")).some(({ label }) => label === "Over 99 letters"));
  assert.equal((await ada.call("mail.list", { skip: 100 })).letters[0].id, inert.args.letter);

  assert.equal((await ada.refused("mail.claim", { letter: inert.args.letter })).code, "no_room");
  assert.match(inert.confirm, /Destroy it for good/);
  await ada.call(inert.command, inert.args);
  assert.equal((await ada.call("mail.list")).count, 100);
  await server.stop();
  assert.equal((await server.run("audit")).code, 0);
});

test("a removed mod's gear can be thrown away with its letter, but golems wait while their system is off", async (t) => {
  const gear = 'gm.gear("pan", { name = "Pan", kind = "weapon", grade = "S", power = 7 })';
  const server = await Server.start(t, { files: mod("pan", gear, 'requires = { "enchant" }') });
  const { token } = await server.player("Ada");
  await server.admin("grant", { player: "Ada", item: "pan", count: 103 });
  await server.admin("grant", { player: "Ada", golem: "stone:common:0.5", count: 202 });
  server.write({ "scripts/pan": null });
  server.options.set = { "server.systems_off": "golem" };
  await server.restart();

  const ada = await server.connect(token);
  const uniques = async () => (await ada.call("mail.list")).letters[0].uniques;
  assert.deepEqual(await uniques(), { golem: 2, pan: 3 });
  const discard = (await draw(ada, "mailbox")).find(({ command }) => command);
  assert.ok(!discard.disabled);
  await ada.call(discard.command, discard.args);
  assert.deepEqual(await uniques(), { golem: 2 });
  assert.equal((await ada.refused(discard.command, discard.args)).code, "letter_kept");
  await server.stop();
  assert.equal((await server.run("audit")).code, 0);
});

test("a download holds a player's letters and items, and deletion erases their name from everyone's", async (t) => {
  const server = await Server.start(t, { files: POST });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await server.admin("grant", { player: "Ada", item: "wood", count: 3 });
  await bram.call("post.send", { to: ada.id, count: 1 });
  await bram.call("post.send", { to: ada.id, count: 1, item: "cash" });
  await ada.call("post.send", { to: bram.id, count: 1 });
  for (let i = 0; i < 6; i++) await ada.call("post.send", { to: bram.id, count: 100, bare: true });
  const { mail, items } = await ada.call("account.export");
  assert.deepEqual([mail.map(({ subject }) => subject), items], [["From Bram", "From Bram"], { wood: 3 }]);

  await server.admin("player.delete", { player: "Ada" });
  const subjects = async () => new Set((await bram.call("account.export")).mail.map(({ subject }) => subject));
  await until(async () => !(await subjects()).has("From Ada"), "her name to go");
  assert.deepEqual([...(await subjects())], ["From (deleted)"]);
  const hers = async () => (await server.admin("player.show", { player: ada.id })).mail;
  await until(async () => (await hers()).length === 1, "her letters to go");
  assert.deepEqual(
    (await hers()).map(({ subject, items }) => [subject, items]),
    [["", { cash: 1 }]],
  );
  await server.stop();
  assert.equal((await server.run("audit")).code, 0);
});
