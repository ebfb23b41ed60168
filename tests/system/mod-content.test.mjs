// What a mod brings besides Lua, and what it may do to content that is not its own.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { binaryGem, BUFFER, gem, MAGENTA } from "../support/gltf.mjs";
import { textsOf } from "../support/scripts.mjs";
import { mod, ROOT, Server } from "../support/server.mjs";

const WAV = Buffer.from("RIFF\0\0\0\0WAVEfmt ");
const ART = {
  "scripts/art/logo.jpg": MAGENTA,
  "scripts/art/ding.wav": WAV,
  "scripts/art/models/gem.gltf": JSON.stringify(gem({ images: [{ uri: "../paint.png" }] })),
  "scripts/art/models/gem data.bin": BUFFER,
  "scripts/art/paint.png": MAGENTA,
  ...mod(
    "art",
    `local logo, ding = gm.image("art.logo", "logo.jpg"), gm.sound("art.ding", "./ding.wav")
     gm.item("art.gem", { name = "Gem", icon = logo })
     gm.model("item.art.gem", { file = "models/gem.gltf" })
     gm.command("art.ring", function(player) player:play(ding) end)
     gm.screen("art", function() return gm.ui.panel({ icon = logo, gm.ui.image(logo, { label = "Logo" }) }) end)`,
  ),
};

async function fetched(server, url) {
  const response = await fetch(server.url + url);
  return { type: response.headers.get("content-type"), bytes: Buffer.from(await response.arrayBuffer()), response };
}

/** The problems of a reload with these files, which must be refused. */
async function problemsWith(server, files) {
  server.write(files);
  return server.admin("reload").then(
    () => assert.fail("it loaded"),
    ({ message }) => message.replaceAll('\\"', '"'),
  );
}

test("a mod's assets are served by their hash and as what they are, and saving one reloads it", async (t) => {
  const server = await Server.start(t, { files: ART, watch: true });
  const ada = await server.player("Ada");
  const { images, sounds, models, items } = await ada.call("catalog.show");
  const logo = await fetched(server, images["art.logo"]);
  assert.deepEqual([logo.type, logo.bytes, items["art.gem"].icon], ["image/png", MAGENTA, "art.logo"]);
  assert.match(logo.response.headers.get("content-security-policy"), /^sandbox; default-src 'none'/);
  assert.equal(logo.response.headers.get("x-content-type-options"), "nosniff");
  assert.equal((await fetched(server, sounds["art.ding"])).type, "audio/wav");
  assert.deepEqual((await fetched(server, models["item.art.gem"].files["gem%20data.bin"])).bytes, BUFFER);
  assert.equal((await fetch(`${server.url}/media/art/init.lua`)).status, 404);
  await ada.call("art.ring");
  assert.deepEqual(await ada.events("sound"), [{ name: "art.ding" }]);
  const { view } = await ada.call("screen.open", { name: "art" });
  assert.deepEqual(view.children, [{ type: "image", image: "art.logo", label: "Logo" }]);
  assert.doesNotMatch((await server.admin("server.status")).warnings.join(), /art\//);

  const large = Buffer.concat([WAV, Buffer.alloc(6 * 2 ** 20, "x")]);
  const { store_bytes } = await server.admin("server.status");
  server.write({ "scripts/art/ding.wav": large });
  await ada.event("catalog.changed");
  assert.ok((await fetched(server, (await ada.call("catalog.show")).sounds["art.ding"])).bytes.equals(large));
  assert.ok((await server.admin("server.status")).store_bytes < store_bytes + large.length);

  // The last accepted scripts name a file that is gone, and the store has no copy of it.
  await server.stop();
  server.write({ "scripts/art/ding.wav": null });
  await server.start();
  const after = await (await server.player("Bram")).call("catalog.show");
  assert.deepEqual([after.sounds["art.ding"], after.images["art.logo"]], [undefined, images["art.logo"]]);
});

test("an asset that cannot be used is an error at its line, and a file that nothing reads is named", async (t) => {
  const page = "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>";
  const files = {
    "a.svg": page,
    "a.png": page,
    "b.png": MAGENTA,
    "big.png": Buffer.alloc(8 * 2 ** 20 + 1),
    "gem.glb": binaryGem(),
  };
  files["bad.gltf"] = JSON.stringify(gem({ buffers: [{ uri: "init.lua" }] }));
  Object.assign(files, { "ember.xml": "<list/>", "README.md": "", LICENSE: "", "docs/shot.png": "" });
  const server = await Server.start(t, { files: mod("t", "") });
  for (const [name, bytes] of Object.entries(files)) server.write({ [`scripts/t/${name}`]: bytes });
  fs.symlinkSync("../../config/server.lua", server.path("scripts/t/link.png"));
  const warnings = (await server.admin("reload")).warnings.filter((line) => line.startsWith("scripts/t/"));
  const named = warnings.map((line) => /^scripts\/t\/(.*):1: nothing reads this file/.exec(line)[1]);
  assert.deepEqual(named.sort(), [
    "a.png",
    "a.svg",
    "b.png",
    "bad.gltf",
    "big.png",
    "ember.xml",
    "gem.glb",
    "link.png",
  ]);
  assert.match(warnings.join(), /ember.xml:1: nothing reads this file; name it with gm.scroll/);
  for (const [source, message] of [
    ['gm.image("t.a", "a.svg")', /a.svg must be a PNG/],
    ['gm.image("t.a", "a.png")', /a.png holds is not a PNG/],
    ['gm.sound("t.a", "b.png")', /is not an Ogg/],
    ['gm.image("t.a", "B.png")', /case matters; did you mean "b.png"/],
    ['gm.image("t.a", "big.png")', /larger than the limit of 8 MiB/],
    ['gm.image("t.a", "link.png")', /a link that leads out/],
    ['gm.image("t.a", "../base/b.png")', /outside the folder/],
    ['gm.model("prop.a", { file = "bad.gltf" })', /init.lua is not a .glb/],
    ['gm.model("prop.a", { file = "gem.glb", animations = { walk = "run" } })', /no animation "run"/],
    ['gm.item("t.a", { name = "A", icon = "t.b" })', /there is no image "t.b"/],
  ])
    assert.match(await problemsWith(server, mod("t", source)), new RegExp(`scripts/t/init.lua:2: .*${message.source}`));
});

test("a file that an admin's model names cannot be served as a page", async (t) => {
  const files = {
    "config/models/gem.gltf": JSON.stringify(gem({ buffers: [{ uri: "a.html" }], images: [{ uri: "a.svg" }] })),
    "config/models/a.html": "<script>1</script>",
    "config/models/a.svg": "<svg/>",
    "config/models.lua": 'return { ["building.house"] = { file = "gem.gltf" } }',
  };
  const server = await Server.start(t, { files });
  const served = (await (await server.player("Ada")).call("catalog.show")).models["building.house"].files;
  for (const name of ["a.html", "a.svg"])
    assert.equal((await fetched(server, served[name])).type, "application/octet-stream");
});

test("a mod's scroll enchants, and shows in the tools", async (t) => {
  const xml = (id) => `<scroll itemId="${id}" grade="NONE" target="WEAPON" onFail="KEEP" increment="2">
    <enchant level="1-9" weaponChance="100" magicWeaponChance="100" /></scroll>`;
  const source = 'gm.scroll("ember.xml", { ["9001"] = { name = "Ember Scroll" } })';
  const server = await Server.start(t, { files: { ...mod("t", source), "scripts/t/ember.xml": xml(9001) } });
  const ada = await server.player("Ada");
  assert.equal((await ada.call("catalog.show")).items["9001"].name, "Ember Scroll");
  const code = 'local ada = gm.player("Ada") ada:give("9001") return ada:give_gear("13539")';
  const { value: item } = await server.admin("eval", { mod: "t", code, commit: true });
  assert.equal((await ada.call("enchant.attempt", { item, scroll: "9001", level: 0 })).level, 2);
  const odds = await server.run("enchant", "odds", "--scroll", "9001", "--level", "1");
  assert.equal(odds.code, 0, odds.stderr);
  const edit = { scroll: "9001", target: "WEAPON", attributes: { increment: "3" } };
  await assert.rejects(server.admin("enchant.edit", edit), /change it in scripts\/t\/ember.xml/);
  assert.match(
    await problemsWith(server, { "scripts/t/ember.xml": xml(955) }),
    /955 is already defined, at config\/enchant/,
  );
  assert.match(await problemsWith(server, { "scripts/t/ember.xml": "<scroll>\n<oops" }), /scripts\/t\/ember.xml:2: /);
});

const CUBE = '{ { shape = "box", size = { 1, 1, 1 }, color = "#123456" } }';

test("mods change and replace buildings, items and screens", async (t) => {
  const note = (text) => `gm.change("screen", "backpack", function(_, _, view)
    table.insert(view.children, gm.ui.text("${text}")) return view end)`;
  const files = {
    ...mod(
      "one",
      `gm.change("building", "house", { cost = { wood = 3 }, look = ${CUBE} }) ${note("First")}
       gm.change("item", "wood", { name = "Timber" }) gm.change("screen", "admin", { menu = false })`,
      'requires = { "base", "console" }',
    ),
    ...mod(
      "two",
      `gm.change("building", "house", { name = "Hut" }) ${note("Second")}
       gm.replace("building", "tavern", { name = "Inn", width = 2, height = 2, cost = { wood = 1 } })
       gm.replace("screen", "lottery", function() return gm.ui.text("Closed") end)`,
      'requires = { "base", "lottery" }',
    ),
  };
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  await ada.call("player.set_locale", { locale: "pt-BR" });
  const before = await ada.call("catalog.show");
  await ada.call("colony.create", { name: "Oakvale" });
  server.write(files);
  await server.admin("reload");
  const after = await ada.call("catalog.show");
  assert.deepEqual(after.colony.buildings.house, { ...before.colony.buildings.house, name: "Hut", cost: { wood: 3 } });
  assert.deepEqual(Object.keys(after.colony.buildings), Object.keys(before.colony.buildings));
  assert.deepEqual([after.colony.buildings.tavern.name, after.colony.buildings.tavern.cost], ["Inn", { wood: 1 }]);
  assert.deepEqual(
    [after.looks["building.house"].length, after.looks["building.tavern"]],
    [1, before.looks["building.tavern"]],
  );
  assert.deepEqual(after.items.wood, { ...before.items.wood, name: "Timber" });
  const texts = async (name, args) => textsOf((await ada.call("screen.open", { name, args })).view);
  assert.deepEqual((await texts("backpack")).slice(-2), ["First", "Second"]);
  assert.deepEqual(await texts("lottery"), ["Closed"]);
  assert.equal(after.screens.find(({ name }) => name === "admin").menu, undefined);
  assert.ok((await texts("admin", { page: "mods" })).length);
  assert.equal((await (await server.player("Bram")).refused("screen.open", { name: "admin" })).code, "forbidden");

  const wood = async () =>
    (await server.admin("eval", { mod: "one", code: `gm.player("Ada"):colony():stock().wood` })).value;
  const had = await wood();
  let built = { ok: false };
  for (let x = 20; !built.ok && x < 44; x++)
    built = await ada.request("colony.place_building", { kind: "house", x, y: 28 });
  assert.ok(built.ok, JSON.stringify(built));
  assert.equal(had - (await wood()), 3);
});

test("two mods that override the same thing are refused by name, as is a slip", async (t) => {
  const server = await Server.start(t);
  const cost = 'gm.change("building", "house", { cost = { wood = 3 } })';
  const screen = 'gm.replace("screen", "backpack", function() end)';
  for (const [first, second, message] of [
    [cost, cost, /one and two conflict over the building "house": one changes its cost at scripts\/one\/init.lua:2/],
    [screen, screen, /one and two conflict over the screen "backpack": one replaces it/],
    [
      'gm.replace("item", "wood", { name = "A" })',
      'gm.change("item", "wood", { color = "#000000" })',
      /one and two conflict/,
    ],
    ["", 'gm.change("building", "hose", { level = 2 })', /no building "hose"; did you mean "house"/],
    ["", 'gm.change("building", "house", { cots = {} })', /no field "cots"; did you mean "cost"/],
    ["", 'gm.change("building", "house", { cost = { wod = 1 } })', /names "wod"/],
    ["", 'gm.change("item", "wood", { data = { a = 1 } })', /cannot add data to an item/],
    ["", 'gm.change("command", "ping", {})', /not a kind that can be overridden; those are .*item/],
  ]) {
    const problems = await problemsWith(server, { ...mod("one", first), ...mod("two", second) });
    assert.match(problems, new RegExp(`scripts/two/init.lua:2: .*${message.source}`));
  }
});

test("a mod's node is planted and harvested, and one that defined a shipped id first keeps it", async (t) => {
  const source = `gm.resource("geode", { name = "Geode" })
    gm.node("vein", { name = "Vein", resource = "geode", amount = 2, harvests = 3, respawn = "1m", count = 9 })
    gm.model("node.vein", { file = "gem.glb" })
    gm.building("wall", { name = "Fence", width = 1, height = 1, cost = { wood = 1 }, look = ${CUBE} })`;
  const spec = `it("mines", function()
    local ada = require("gristmill.testing").world():player("Ada")
    local vein
    for _, node in ipairs(ada:call("colony.create", { name = "Oakvale" }).nodes) do
      vein = node.kind == "vein" and node or vein
    end
    ada:walk_to(vein.x, vein.y)
    ada:call("colony.harvest", { node = vein.id })
    assert.equal(2, ada:call("colony.show").stock.geode)
    local catalog = ada:call("catalog.show")
    assert.same({ "Fence", 1 }, { catalog.colony.buildings.wall.name, #catalog.looks["building.wall"] })
  end)`;
  const files = { ...mod("a", source), "scripts/a/gem.glb": binaryGem(), "scripts/a/spec/a_spec.lua": spec };
  const { stdout, stderr } = await new Server(t, { files }).run("mod", "test", "a");
  assert.match(stdout, /1 success \/ 0 failures \/ 0 errors/);
  assert.match(stderr, /scripts\/a\/init.lua:5: this takes the place of the "wall"/);
});

test("the examples in the guides to assets, overriding and packages load without a warning", async (t) => {
  const exampleIn = (page) => /```lua\n(.*?)```/s.exec(fs.readFileSync(`${ROOT}/docs/${page}.md`, "utf8"))[1];
  const files = {
    ...mod("cottages", exampleIn("overriding"), 'requires = { "base", "lottery" }'),
    "scripts/well/mod.lua": exampleIn("packages"),
    "scripts/well/init.lua": exampleIn("assets"),
    "scripts/well/images/logo.png": MAGENTA,
    "scripts/well/sounds/splash.mp3": "ID3 and so on",
    "scripts/well/models/pearl.glb": binaryGem(),
  };
  const { problems, warnings } = JSON.parse((await new Server(t, { files }).run("check", "--json")).stdout);
  assert.deepEqual([...problems, ...warnings], []);
});
