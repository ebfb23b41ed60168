import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { mod, ROOT, Server } from "../support/server.mjs";

const read = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");
const filesIn = (folder) => fs.readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}`);
const luaIn = (page) => [...read(page).matchAll(/```lua\n(.*?)```/gs)].map((block) => block[1]);

test("the tutorial shows the example's own files, and its spec passes", async (t) => {
  const blocks = luaIn("docs/tutorial.md");
  const spec = blocks.pop();
  const files = ["locales/en", "rod", "pond", "contest", "board"];
  assert.deepEqual(
    blocks,
    files.map((name) => read(`examples/fishing/${name}.lua`)),
  );
  const server = new Server(t, { examples: ["fishing"], files: { "scripts/fishing/spec/fishing_spec.lua": spec } });
  assert.match((await server.run("mod", "test", "fishing")).stdout, /1 success \/ 0 failures \/ 0 errors/);
});

test("the spec in the guide to specs passes", async (t) => {
  const server = new Server(t, { files: { "scripts/lottery/spec/lottery_spec.lua": luaIn("docs/specs.md")[0] } });
  assert.match((await server.run("mod", "test", "lottery")).stdout, /1 success \/ 0 failures \/ 0 errors/);
});

test("the guide's paged screen turns both ways", async (t) => {
  const source = `${luaIn("docs/modding.md").find((block) => block.includes('"board"'))}
    gm.command("fill", function() for i = 1, 25 do posts:set(i, "post " .. i) end end)`;
  const spec = `it("pages", function()
    local ada = require("gristmill.testing").world():player("Ada")
    ada:call("fill")
    local board, firsts = ada:open("board"), {}
    for i, way in ipairs({ "next", "next", "previous", "previous" }) do
      board:turn(way)
      firsts[i] = board.view.children[1].text
    end
    assert.same({ "post 11", "post 21", "post 11", "post 1" }, firsts)
    assert.is_nil(board.view.previous)
  end)`;
  const server = new Server(t, { files: { ...mod("board", source), "scripts/board/spec/board_spec.lua": spec } });
  assert.match((await server.run("mod", "test", "board")).stdout, /1 success \/ 0 failures \/ 0 errors/);
});

test("the species in the guide to golems loads", async (t) => {
  const server = new Server(t, { files: mod("moss", luaIn("docs/golems.md")[0], 'requires = { "golems" }') });
  assert.equal(JSON.parse((await server.run("golem", "value", "moss:rare:0.4", "--json")).stdout).power, 33.6);
});

test("the chain in the guide to quests can be played", async (t) => {
  const spec = `it("plays", function()
    local world = require("gristmill.testing").world()
    local ada = world:player("Ada")
    for _, node in ipairs(ada:call("colony.create", { name = "Oakvale" }).nodes) do
      if node.kind == "rock" and not ada:try("quests.claim", { quest = "mason.first" }) and ada:count("cash") == 0 then
        ada:walk_to(node.x, node.y)
        world:advance("1s")
        ada:call("colony.harvest", { node = node.id })
      elseif ada:count("cash") > 0 then
        break
      end
    end
    assert.equal(200, ada:count("cash"))
    assert.shows(ada:open("quests"), "Lay a road")
  end)`;
  const files = mod("mason", luaIn("docs/quests.md")[0], 'requires = { "quests" }');
  const server = new Server(t, { files: { ...files, "scripts/mason/spec/mason_spec.lua": spec } });
  assert.match((await server.run("mod", "test", "mason")).stdout, /1 success \/ 0 failures \/ 0 errors/);
});

test("the programmer's guide shows the well's own code, and it works", async (t) => {
  const guide = read("docs/extending.md");
  assert.equal([...guide.matchAll(/```c\n(.*?)```/gs)].map((block) => block[1]).join("\n"), read("docs/well.c"));
  const files = mod("wishes", luaIn("docs/extending.md")[0], 'requires = { "well" }');
  const server = await Server.start(t, { program: "gristmill-well", files, set: { "well.percent": 100 } });
  let ada = await server.player("Ada");
  assert.equal((await ada.refused("well.wish", { coins: 10 })).code, "not_enough");
  await server.admin("grant", { player: "Ada", cash: 25 });
  await ada.call("well.wish", { coins: 10 });
  assert.equal((await ada.refused("well.wish", { coins: 10 })).code, "one_wish");
  await server.kill();
  await server.start();
  ada = await server.connect(ada.token);
  assert.match(JSON.stringify(await ada.call("screen.open", { name: "well" })), /10 coins/);
  await server.admin("clock.advance", { seconds: "1h" });
  assert.equal((await ada.event("toast")).text, "Your wish came true!");
  assert.equal((await server.admin("player.show", { player: "Ada" })).cash, 35);
  assert.equal((await server.run("audit")).code, 0);
});

test("the README's mod has ten lines, and does what they say", async (t) => {
  const [source] = luaIn("README.md");
  assert.equal(source.trimEnd().split("\n").length, 10);
  const server = await Server.start(t);
  assert.equal((await server.run("mod", "new", "well")).code, 0);
  server.write({ "scripts/well/init.lua": source });
  await server.admin("reload");
  const ada = await server.player("Ada");
  await server.admin("grant", { player: "Ada", cash: 3 });
  await ada.call("well.toss", { coins: 2 });
  assert.equal((await ada.refused("well.toss", { coins: 2 })).code, "not_enough");
  assert.match(JSON.stringify(await ada.call("screen.open", { name: "well" })), /Coins: 2/);
});

test("the other guides' examples load, and the pack's lacks only its files", async (t) => {
  const files = {
    ...mod("kiln", luaIn("docs/colony.md")[0]),
    ...mod("pets", luaIn("docs/modding.md")[0]),
    "config/overrides.lua": luaIn("docs/running.md")[0],
    "config/models.lua": luaIn("docs/models.md")[0],
  };
  const { ok, warnings } = JSON.parse((await new Server(t, { files }).run("check", "--json")).stdout);
  assert.equal(ok, true);
  assert.equal(warnings.length, 4);
  for (const warning of warnings) assert.match(warning, /^config\/models.lua:.*No such file/);
});

test("the examples of vaults, sequences, items and channels do what their pages say", async (t) => {
  const blocks = ["vaults", "sequences", "items", "channels"].flatMap((page) => luaIn(`docs/${page}.md`));
  const server = await Server.start(t, {
    files: Object.assign({}, ...blocks.map((block, i) => mod(`page${i}`, block))),
  });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const grant = async (what) => (await server.admin("grant", { player: "Ada", ...what })).uids;
  await grant({ cash: 70, item: "wood", count: 3 });
  await ada.call("bounty.post", { task: "wolf", cash: 70 });
  await server.admin("bounty.award", { task: "wolf", player: "Bram" });
  assert.equal((await server.admin("player.show", { player: "Bram" })).cash, 70);

  await ada.call("brewing.begin");
  for (const seconds of [60, 60, 60, 600]) await server.admin("clock.advance", { seconds });
  assert.equal((await ada.event("toast")).text, "Your brew is sold.");

  await grant({ item: "bakery.pie" });
  assert.equal((await ada.refused("item.use", { item: "bakery.pie" })).code, "nobody_here");
  const [uid] = await grant({ item: "dowsing.rod" });
  for (let i = 0; i < 3; i++) await ada.call("item.use", { item: "dowsing.rod", uid });
  assert.equal((await ada.refused("item.use", { item: "dowsing.rod", uid })).code, "not_owned");

  await server.admin("role.grant", { player: "Ada", role: "moderator" });
  await ada.call("chat.say", { text: "/s Hello" });
  assert.deepEqual([(await ada.events("chat")).length, await bram.events("chat")], [1, []]);
});

test("every link between the pages leads to a page, and to a heading there", () => {
  const pages = ["README.md", ...["docs", "docs/reference"].flatMap(filesIn)];
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of pages.filter((name) => name.endsWith(".md"))) {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const text = read(file ? path.join(path.dirname(page), file) : page);
      const anchors = [...text.matchAll(/^#+ (.*)$/gm)].map(([, heading]) => anchorOf(heading));
      assert.ok(!anchor || anchors.includes(anchor), `${page} links to ${file}#${anchor}`);
    }
  }
});
