import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";

test("the home screen gets the game's title, in the browser's language", async (t) => {
  const server = await Server.start(t, {
    files: {
      ...mod("zeal", 'gm.game({ title = gm.t("title") })'),
      "scripts/zeal/locales/en.lua": `return { title = 'The "Crypt"' }`,
      "scripts/zeal/locales/pt-BR.lua": 'return { title = "A Cripta" }',
    },
  });
  const nameFor = async (languages) =>
    (await (await fetch(`${server.url}/manifest.webmanifest`, { headers: { "accept-language": languages } })).json())
      .name;
  assert.equal(await nameFor("de, pt-BR;q=0.9, en;q=0.8"), "A Cripta");
  assert.equal(await nameFor("en-US,en;q=0.9,pt-BR;q=0.8"), 'The "Crypt"');
  assert.equal(await nameFor(";,,"), 'The "Crypt"');
});
