import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { storedBytes } from "../support/stored.mjs";

const MAGIC = mod(
  "magic",
  `gm.item("potion", { name = "Potion", use_label = "Drink", use = function(player)
    if player:count("cash") > 0 then gm.refuse("not_thirsty") end
    player:give("cash", 10, "potion")
  end })
  gm.item("wand", { name = "Wand", limit = 2, data = { charges = 2 }, reusable = true, use = function(player, wand)
    wand.data.charges = wand.data.charges - 1
    if wand.data.charges == 0 then player:take_unique(wand.uid) else player:update_unique(wand.uid, wand.data) end
    return wand.data
  end })
  gm.item("note", { name = "Note", data = {}, use = function(_, note) return note.data end })
  gm.command("magic.make", { item = gm.id(), caption = gm.text() }, function(player, args)
    return player:give_unique(args.item, { caption = args.caption, by = player })
  end)
  gm.command("magic.send", { uid = gm.id(), to = gm.text() }, function(player, args)
    player:pass_unique(gm.vault("post"), args.uid)
    gm.vault("post"):pass_unique(gm.player(args.to), gm.vault("post"):uniques()[1].uid)
  end)`,
);

async function setUp(t, files = {}) {
  const server = await Server.start(t, { files: { ...MAGIC, ...files } });
  const show = (player) => server.admin("player.show", { player });
  return { server, show, ada: await server.player("Ada"), bram: await server.player("Bram") };
}

const backpack = async (player) => JSON.stringify(await player.call("screen.open", { name: "backpack" }));

test("using an item burns one, unless its function refuses", async (t) => {
  const { server, show, ada, bram } = await setUp(t);
  await server.admin("grant", { player: "Ada", item: "potion", count: 2 });
  assert.match(await backpack(ada), /"label":"Drink".*"command":"item.use","args":{"item":"potion"}/);
  await ada.call("item.use", { item: "potion" });
  assert.equal((await ada.refused("item.use", { item: "potion" })).code, "not_thirsty");
  const { cash, items } = await show("Ada");
  assert.deepEqual([cash, items], [10, { potion: 1 }]);
  assert.deepEqual((await server.admin("economy.flows", { count: 1 })).periods[0].faucets, { "mod.magic.potion": 10 });
  assert.equal((await bram.refused("item.use", { item: "potion" })).code, "not_owned");
  assert.equal((await ada.refused("item.use", { item: "cash" })).code, "not_usable");
});

test("each of an item with data has its own, which goes with it", async (t) => {
  const { server, show, ada, bram } = await setUp(t);
  const { uid } = await ada.call("magic.make", { item: "wand", caption: "Of oak" });
  const [plain] = (await server.admin("grant", { player: "Ada", item: "wand" })).uids;
  const third = await ada.call("magic.make", { item: "wand", caption: "Of elm" });
  assert.deepEqual((await show("Ada")).mail[0].uids, [third.uid]);
  assert.match(await backpack(ada), /Of oak/);
  assert.equal((await ada.call("item.use", { item: "wand", uid })).charges, 1);
  assert.equal((await ada.refused("item.use", { item: "note", uid })).code, "not_owned");
  assert.equal((await ada.refused("item.use", { item: "wand" })).code, "invalid_args");
  assert.equal((await bram.refused("item.use", { item: "wand", uid })).code, "not_owned");
  await ada.call("magic.send", { uid, to: "Bram" });
  assert.deepEqual((await show("Ada")).uniques, [{ uid: plain, item: "wand", data: { charges: 2 } }]);
  const last = await bram.call("item.use", { item: "wand", uid });
  assert.deepEqual(last, { charges: 0, caption: "Of oak", by: { id: ada.id, name: "Ada" } });
  await server.admin("take", { player: "Ada", item: "wand" });
  assert.deepEqual([(await show("Ada")).uniques, (await show("Bram")).uniques], [[], []]);

  await ada.call("magic.make", { item: "note", caption: "Hello" });
  server.write({ "scripts/magic": null });
  await server.admin("reload");
  assert.match(await backpack(ada), /"item":"note".*Not in use on this server/);
  assert.equal((await ada.call("mail.claim", { letter: "overflow", burn_inert: true })).emptied, true);
  assert.equal((await server.run("audit")).code, 0);
});

test("only the mod that defined an item writes its data, even once another has renamed it", async (t) => {
  const source = `gm.change("item", "wand", { name = "Staff" })
    gm.command("forge", function(player) player:give_unique("wand", { charges = 99 }) end)`;
  const { server, ada } = await setUp(t, mod("other", source, 'requires = { "magic" }'));
  assert.match((await ada.refused("forge")).message, /only the mod that defined "wand"/);
  const { uid } = await ada.call("magic.make", { item: "wand", caption: "Of oak" });
  assert.equal((await ada.call("item.use", { item: "wand", uid })).charges, 1);
  server.write(mod("other", 'gm.change("item", "potion", { data = {} })', 'requires = { "magic" }'));
  await assert.rejects(server.admin("reload"), /an override cannot add data/);
});

test("a deleted account's unique items are burned, and those that it gave away do not name it", async (t) => {
  const { server, show, ada } = await setUp(t);
  const gift = await ada.call("magic.make", { item: "note", caption: "For Bram" });
  await ada.call("magic.send", { uid: gift.uid, to: "Bram" });
  for (let i = 0; i < 3; i++) await ada.call("magic.make", { item: "wand", caption: "Xyzzy plugh" });
  assert.equal((await ada.call("account.export")).uniques[0].data.caption, "Xyzzy plugh");
  assert.ok((await storedBytes(server)).includes("Xyzzy plugh"));
  await server.admin("player.delete", { player: "Ada" });
  assert.ok(!(await storedBytes(server)).includes("Xyzzy plugh"));
  assert.equal((await show("Bram")).uniques[0].data.by.name, "(deleted)");
  assert.equal((await server.run("audit")).code, 0);
});
