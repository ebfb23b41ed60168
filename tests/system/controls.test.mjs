// A hint that is written once names what each reader plays with.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";

const HINTS = {
  ...mod(
    "hints",
    `gm.command("hints.tell", { who = gm.any() }, function(_, args) gm.announce(gm.t("hint", { who = args.who })) end)
    gm.screen("hints", {}, function() return gm.ui.text(gm.t("aim")) end)`,
  ),
  "scripts/hints/locales/en.lua": `return { hint = "{who}: walk with {@walk}, hold {@use}.", aim = "{@Click} with {@aim}.",
    server = { keys = { aim = "the mouse" }, touch = { aim = "a finger" } } }`,
  "scripts/hints/locales/pt-BR.lua": 'return { hint = "{who}: ande com {@walk}, segure {@use}." }',
};

test("one broadcast names each reader's controls in their language, and leaves players' text alone", async (t) => {
  const server = await Server.start(t, { files: HINTS });
  const [ada, bia, cleo] = [await server.player("Ada"), await server.player("Bia"), await server.player("Cleo")];
  for (const player of [bia, cleo]) await player.call("player.set_controls", { controls: "touch" });
  await bia.call("player.set_locale", { locale: "pt-BR" });
  await ada.call("hints.tell", { who: "{@use}" });
  const heard = async (player) => (await player.event("announcement")).text;
  assert.equal(await heard(ada), "{@use}: walk with WASD, hold E.");
  assert.equal(await heard(bia), "{@use}: ande com o direcional, segure o botão grande.");
  assert.equal(await heard(cleo), "{@use}: walk with the stick, hold the big button.");
  assert.equal((await bia.call("catalog.show")).locale, "pt-BR");
  assert.equal((await cleo.call("catalog.show")).locale, undefined);

  const shown = async () => (await cleo.call("screen.open", { name: "hints" })).view.text;
  assert.equal(await shown(), "Tap with a finger.");
  await cleo.call("player.set_controls", { controls: "keys" });
  assert.equal(await shown(), "Click with the mouse.");
});

test("a slot that names no control is warned of, with its line", async (t) => {
  const files = { ...mod("typo", ""), "scripts/typo/locales/en.lua": 'return {\n  hint = "Press {@uze}.",\n}' };
  const server = await Server.start(t, { files });
  await server.logged(/typo\/locales\/en.lua:2: \{@uze\} is not \{@walk\}/);
});
