import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { mod, ROOT, Server } from "../support/server.mjs";

const luaIn = (page) =>
  [...fs.readFileSync(path.join(ROOT, page), "utf8").matchAll(/```lua\n(.*?)```/gs)].map((block) => block[1]);

/** A server whose config and scripts are from `init --example crypt`. */
async function cryptSite(t) {
  const server = new Server(t);
  for (const folder of ["config", "scripts"]) fs.rmSync(server.path(folder), { recursive: true, force: true });
  assert.equal((await server.run("init", ".", "--example", "crypt")).code, 0);
  return server;
}

test("init --example crypt makes a server with only that game, and an upgrade keeps it so", async (t) => {
  const server = await cryptSite(t);
  assert.equal((await server.run("upgrade")).code, 0);
  assert.deepEqual(fs.readdirSync(server.path("scripts")), ["base", "console", "crypt"]);
  assert.deepEqual(JSON.parse((await server.run("check", "--json")).stdout).warnings, []);
  await server.start();
  const ada = await server.player("Ada");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  const { game, screens, items, chat_commands } = await ada.call("catalog.show");
  assert.equal(game.words.en.title, "The Crypt");
  const views = await Promise.all(screens.map(({ name }) => ada.request("screen.open", { name })));
  const shown = views.map(({ result }) => JSON.stringify(result, (key, value) => (key === "key" ? undefined : value)));
  assert.doesNotMatch(JSON.stringify([items, chat_commands, shown]), /colon(y|ies)|golem|quarry/i);
  assert.equal((await ada.refused("colony.create", { name: "Oakvale" })).code, "system_off");
  await ada.call("crypt.enter");
  assert.equal((await ada.event("place.map")).kind, "crypt.hall");
  assert.match((await server.run("init", "other", "--example", "cript")).stderr, /no example "cript".*crypt/);
});

test("the crypt is under 1,000 lines of Lua, with its specs", () => {
  const folder = path.join(ROOT, "examples/crypt");
  const files = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".lua"));
  const lines = files.flatMap((name) => fs.readFileSync(path.join(folder, name), "utf8").match(/\n/g)).length;
  assert.ok(lines < 1000, `it has ${lines}`);
});

test("the tutorial's room loads after each step, and its spec passes", async (t) => {
  const server = await cryptSite(t);
  const steps = luaIn("docs/tutorial-crypt.md");
  fs.rmSync(server.path("scripts/crypt"), { recursive: true });
  server.write({
    "scripts/crypt/mod.lua": 'return { version = "1.0.0" }',
    "scripts/crypt/spec/crypt_spec.lua": steps.pop(),
  });
  for (let done = 1; done <= steps.length; done++) {
    server.write({ "scripts/crypt/init.lua": steps.slice(0, done).join("\n") });
    assert.equal((await server.run("check")).code, 0);
  }
  assert.match((await server.run("mod", "test", "crypt")).stdout, /1 success \/ 0 failures \/ 0 errors/);
});

test("the rat in the guide to places comes round the wall, and pays", async (t) => {
  const spec = `it("plays", function()
    local world = require("gristmill.testing").world()
    local ada = world:player("Ada")
    ada:call("cellar.enter")
    local rat = { actor = ada:actors()[1].id }
    assert.equal("too_far", ada:refused("cellar.strike", rat).code)
    world:advance("3s")
    ada:call("cellar.strike", rat)
    assert.equal(10, ada:count("cash"))
    ada:walk_to(7.5, 3.5)
    assert.equal(1, #ada:events("room.left"))
  end)`;
  const files = { ...mod("cellar", luaIn("docs/places.md")[0]), "scripts/cellar/spec/cellar_spec.lua": spec };
  assert.match(
    (await new Server(t, { files }).run("mod", "test", "cellar")).stdout,
    /1 success \/ 0 failures \/ 0 errors/,
  );
});
