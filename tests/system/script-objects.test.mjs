import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";

test("an object with an id is one table, wherever it came from, so it works as a key", async (t) => {
  const { files } = commands(
    {
      keep: `kept[player], kept[player:colony()], kept[player:room()] = "player", "colony", "room" store:set("who", { player })`,
      find: `for i = 1, 200000 do local _ = { i } end
        local colony = player:colonies()[1]
        return { kept[gm.player("Ada")], kept[gm.online()[1]], kept[store:get("who")[1]], kept[colony.founder],
          kept[gm.import("other").same(player)], kept[colony], kept[player:room()], kept[gm.player("Bram")] or "nobody" }`,
      names: `local names = {} player:colony() for object, what in pairs(kept) do names[what] = object.name end return names`,
    },
    "local kept = {}",
  );
  files["scripts/t/mod.lua"] = 'return { version = "1.0.0", requires = { "other" } }';
  const server = await Server.start(t, {
    files: { ...files, ...mod("other", "return { same = function(it) return it end }") },
  });
  const ada = await server.player("Ada");
  await server.signUp("Bram");
  await ada.call("colony.create", { name: "Oakvale" });
  await ada.call("t.keep");
  assert.deepEqual(await ada.call("t.find"), [...Array(5).fill("player"), "colony", "room", "nobody"]);
  await ada.call("colony.rename", { name: "Elmvale" });
  assert.deepEqual(await ada.call("t.names"), { player: "Ada", colony: "Elmvale" });
});

test("what a script writes on an object lasts for that call, and never reaches a later one", async (t) => {
  const { files } = commands(
    {
      mark: `kept = player player.count = 5 return { gm.player("Ada").count }`,
      spoil: `kept = player player.id, player.name = "nobody", "Nobody"`,
      look: `return { player:count("cash"), player.name, rawequal(player, kept) }`,
    },
    "local kept",
  );
  const ada = await (await Server.start(t, { files })).player("Ada");
  assert.deepEqual(await ada.call("t.mark"), [5]);
  assert.deepEqual(await ada.call("t.look"), [0, "Ada", true]);
  await ada.call("t.spoil");
  assert.deepEqual(await ada.call("t.look"), [0, "Ada", true]);
});

test("a golem gives its float from 0 to 1, and in ten-thousandths", async (t) => {
  const { files } = commands({ make: `return player:give_golem("stone:rare:0.95")` });
  const golem = await (await (await Server.start(t, { files })).player("Ada")).call("t.make");
  assert.deepEqual([golem.float_fraction, golem.float], [0.95, 9500]);
});

test("a mod can close a player's screen, and is told of one that does not exist", async (t) => {
  const { files } = commands({
    one: 'player:close("backpack")',
    all: "player:close()",
    typo: 'player:close("bakpack")',
  });
  const ada = await (await Server.start(t, { files })).player("Ada");
  await ada.call("t.one");
  await ada.call("t.all");
  assert.deepEqual(
    (await ada.events("screen.hide")).map(({ name }) => name ?? "all"),
    ["backpack", "all"],
  );
  assert.match((await ada.refused("t.typo")).message, /did you mean "backpack"/);
});

test("a mod can go through all the colonies a page at a time", async (t) => {
  const { files } = commands({
    pages: `local first = gm.colonies({ limit = 2 }) return { first, gm.colonies({ after = first[2].id }) }`,
  });
  const server = await Server.start(t, { files });
  const ids = [];
  for (const name of ["Ada", "Bram", "Cleo"])
    ids.push((await (await server.player(name)).call("colony.create", { name })).colony);
  await server.restart();
  const pages = await (await server.player("Dev")).call("t.pages");
  ids.sort();
  assert.deepEqual(
    pages.map((page) => page.map(({ id }) => id)),
    [ids.slice(0, 2), ids.slice(2)],
  );
});
