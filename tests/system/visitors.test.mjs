import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { build, foundTown } from "../support/town.mjs";

async function preview(server, ...flags) {
  const { code, stdout, stderr } = await server.run("visitor", "preview", "--json", ...flags);
  assert.equal(code, 0, stderr + stdout);
  return JSON.parse(stdout);
}

const distinct = (visitors, field) => new Set(visitors.map((visitor) => visitor[field])).size;

for (const [language, stone, winter] of [
  ["en", /\bstone\b/i, /snow|frost|cold|winter/i],
  ["pt-BR", /\bpedra/i, /neve|geada|frio|inverno/i],
]) {
  test(`200 built-in visitors in ${language} differ, and speak of the town as it is`, async (t) => {
    const server = new Server(t);
    const visitors = await preview(server, "--count", "200", "--language", language);
    assert.ok(distinct(visitors, "name") >= 190 && distinct(visitors, "lore") >= 190);
    const telling = (some, pattern) => some.filter(({ lore }) => pattern.test(lore)).length;
    assert.equal(telling(visitors, /[{}[\]|]/), 0);
    assert.ok(telling(visitors, stone) >= 15 && telling(visitors, /Mabel|Bento|Orla|Nuno|Greta/) >= 15);
    const inWinter = await preview(server, "--count", "200", "--language", language, "--age", "65h");
    assert.ok(telling(inWinter, winter) > telling(visitors, winter) + 10);
    assert.deepEqual(await preview(server, "--count", "5", "--language", language), visitors.slice(0, 5));
  });
}

const ONLY_STOCKPILES = {
  "scripts/visitors/stages.lua": `return function(colony)
    local food = colony:stock().food or 0
    return { { type = "stockpile", target = "food", least = food + 150, most = food + 150 } }
  end`,
};

test("a stockpile quest completes while the colony sleeps, and the recruit is at work on waking", async (t) => {
  const server = await Server.start(t, { files: ONLY_STOCKPILES });
  const founder = await server.player("Ada");
  const colony = await foundTown(server, founder, 12);
  for (const kind of ["house", "tavern"]) await build(founder, kind);
  await server.admin("clock.advance", { seconds: 60 });
  const [{ id, name, ready }] = (await founder.call("colony.show")).visitors;
  assert.equal(ready, false);
  await server.restart();
  await server.admin("clock.advance", { seconds: "6h" });

  const ada = await server.connect(founder.token);
  await ada.call("colony.enter", { colony });
  const recruit = (await ada.call("colony.show")).colonists.find((colonist) => colonist.id === id);
  assert.ok(recruit.name === name && recruit.job);
  assert.equal((await server.run("colony", "replay", colony)).code, 0);
});

test("a mod adds a trait and sets the tone", async (t) => {
  const source = `gm.trait("tireless", { name = "Tireless", about = "Never dawdles.", walk = 200 })
    gm.import("visitors").set_tone("Everything rhymes.")`;
  const server = new Server(t, { files: mod("ballad", source, 'requires = { "visitors" }') });
  const visitors = await preview(server, "--count", "60", "--verbose");
  assert.ok(visitors.some(({ traits }) => traits.includes("tireless")));
  assert.match(visitors[0].prompt.system, /Tone: Everything rhymes\./);
  assert.match(visitors[0].prompt.user, /Never dawdles/);
});

test("an edit to the bounds applies to the next visitor, with no restart", async (t) => {
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  await foundTown(server, ada, 3);
  await build(ada, "tavern");
  server.write({
    "scripts/visitors/stages.lua":
      'return function() return { { type = "deliver", target = "wood", least = 77, most = 77 } } end',
  });
  await server.admin("reload");
  await server.admin("clock.advance", { seconds: 60 });
  assert.deepEqual((await ada.call("colony.show")).visitors[0].quest, { type: "deliver", target: "wood", amount: 77 });
});

test("a generator that writes an impossible visitor is named at its line", async (t) => {
  const files = { "scripts/visitors/builtin/init.lua": 'return function() return { name = "X" } end' };
  const { code, stderr } = await new Server(t, { files }).run("visitor", "preview");
  assert.equal(code, 1);
  assert.match(stderr, /scripts\/visitors\/builtin\/init.lua:1: invent: .*name/);
});
