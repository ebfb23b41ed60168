import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";

const ARENA = {
  ...mod(
    "arena",
    `gm.screen("arena.lobby", function() return gm.ui.text("Fight!") end)
    gm.game({ title = gm.t("title"), tagline = "Last one standing", backdrop = "night", lobby = "arena.lobby" })
    gm.command("arena.has", { name = gm.id() }, function(_, args) return { has = gm.has(args.name) } end)`,
    `optional = { "base", "absent" }`,
  ),
  "scripts/arena/locales/en.lua": `return { title = "The Pit" }`,
  "scripts/arena/locales/pt-BR.lua": `return { title = "O Fosso" }`,
};
const WITHOUT_COLONY = { "server.systems_off": ["colony"] };

const doorOf = async (server) => (await fetch(`${server.url}/api/game`)).json();

test("a mod names the game in each language, to those who have not logged in too", async (t) => {
  const server = await Server.start(t, { files: ARENA, set: WITHOUT_COLONY });
  const door = await doorOf(server);
  assert.deepEqual(door, {
    words: {
      en: { title: "The Pit", tagline: "Last one standing" },
      "pt-BR": { title: "O Fosso", tagline: "Last one standing" },
    },
    backdrop: "night",
    lobby: "arena.lobby",
  });
  const ada = await server.player("Ada");
  const catalog = await ada.call("catalog.show");
  assert.deepEqual([catalog.game, catalog.colony], [door, undefined]);

  const has = async (name) => (await ada.call("arena.has", { name })).has;
  assert.deepEqual(await Promise.all(["colony", "items", "base", "absent"].map(has)), [false, true, true, false]);
  await assert.rejects(has("colonny"));
  await server.logged(/"colonny" is no system/);
});

test("the admin's title comes before a mod's, and a later mod's fields before an earlier one's", async (t) => {
  const later = mod("later", `gm.game({ tagline = "Bring a friend" })`, `requires = { "arena" }`);
  const set = { ...WITHOUT_COLONY, "server.title": "Ada's <Pit>" };
  const { words, lobby } = await doorOf(await Server.start(t, { files: { ...ARENA, ...later }, set }));
  assert.deepEqual([words["pt-BR"], lobby], [{ title: "Ada's <Pit>", tagline: "Bring a friend" }, "arena.lobby"]);
});

test("a lobby that is no screen is refused with its line", async (t) => {
  const server = new Server(t, { files: { ...ARENA, ...mod("typo", `gm.game({ lobby = "arena.loby" })`) } });
  const { stdout, stderr } = await server.run("check");
  assert.match(stdout + stderr, /typo\/init.lua:2: lobby: there is no screen "arena.loby"; did you mean "arena.lobby"/);
});
