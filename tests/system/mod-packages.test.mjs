// gristmill mod pack, install, list and remove. A package is someone else's file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { MAGENTA } from "../support/gltf.mjs";
import { mod, Server } from "../support/server.mjs";
import { zipOf } from "../support/zip.mjs";

const MIB = 2 ** 20;
const manifest = (more = "", version = "1.0.0") => `return { version = "${version}", ${more} }`;
const WELL = {
  "mod.lua": manifest('author = "Ada", license = "MIT", homepage = "https://example.com/well", gristmill = ">= 0.1"'),
  "init.lua": `local gm = require("gristmill")
    gm.image("well.bucket", "images/baldé.png")
    gm.command("well.draw", function(player)
      player:give("cash", 1)
      return { drawn = gm.store("s"):add("n", 1) }
    end)`,
  "images/baldé.png": MAGENTA,
  "README.md": "# Well\n",
};
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, x]) => [`${folder}/${path}`, x]));

/** Every file below a folder, with its bytes. */
function contentOf(folder) {
  const paths = fs.readdirSync(folder, { recursive: true }).sort();
  return paths.map((path) => [
    path,
    fs.lstatSync(`${folder}/${path}`).isFile() && fs.readFileSync(`${folder}/${path}`, "latin1"),
  ]);
}

/** A site with only one mod, so that it loads quickly. */
function smallSite(t, files) {
  const site = new Server(t);
  for (const name of fs.readdirSync(site.path("scripts")))
    if (name !== "base") site.write({ [`scripts/${name}`]: null });
  site.write({ ...files });
  return site;
}

async function json(site, ...args) {
  const { code, stdout, stderr } = await site.run("mod", ...args, "--json");
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

test("a packed mod has the same bytes each time, runs on another site, and keeps its data when removed", async (t) => {
  const home = smallSite(t, {
    ...within("scripts/well", WELL),
    "scripts/well/init.lua~": "",
    "scripts/well/.git/HEAD": "",
  });
  await json(home, "pack", "well", "--output", "a.zip");
  fs.utimesSync(home.path("scripts/well/init.lua"), 1e9, 1e9);
  fs.chmodSync(home.path("scripts/well/mod.lua"), 0o700);
  home.options.env = { TZ: "Asia/Tokyo", LC_ALL: "C" };
  assert.equal((await json(home, "pack", "well")).files, 4);
  assert.deepEqual(fs.readFileSync(home.path("well-1.0.0.zip")), fs.readFileSync(home.path("a.zip")));
  assert.match((await home.run("mod", "pack", "well", "--output", "scripts/well/a.zip")).stderr, /inside the mod/);

  const site = smallSite(t);
  site.options.watch = true;
  await site.start();
  const ada = await site.player("Ada");
  await json(site, "install", home.path("a.zip"));
  await ada.event("catalog.changed");
  assert.deepEqual(await ada.call("well.draw"), { drawn: 1 });
  assert.deepEqual(fs.readFileSync(site.path("scripts/well/images/baldé.png")), MAGENTA);
  const listed = (await json(site, "list")).mods.find(({ name }) => name === "well");
  assert.deepEqual([listed.version, listed.state, listed.author, listed.shipped], ["1.0.0", "on", "Ada", false]);

  const { kept } = await json(site, "remove", "well");
  await ada.event("catalog.changed");
  assert.equal((await ada.refused("well.draw")).code, "unknown_op");
  await json(site, "install", kept);
  await ada.event("catalog.changed");
  assert.deepEqual(await ada.call("well.draw"), { drawn: 2 });
});

test("a zip from a code host or a desktop, a tar.gz, a folder and a git repository install alike", async (t) => {
  const site = smallSite(t, within("from/well", WELL));
  const junk = { ".github/ci.yml": "", ".DS_Store": "" };
  const windows = Object.entries(within("well", WELL)).map(([path, x]) => [path.replaceAll("/", "\\"), x]);
  site.write({
    "1.zip": zipOf({
      "well-main/": "",
      ...within("well-main", { ...WELL, ...junk }),
      "__MACOSX/well-main/mod.lua": "",
    }),
    "2.zip": zipOf(within("well-1.2.0", WELL)),
    "3.zip": zipOf({ "mods-main/README.md": "", ...within("mods-main/scripts/well", WELL) }),
    "4.zip": zipOf(Object.fromEntries(windows)),
    "well.zip": zipOf(WELL),
  });
  const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: site.path("from/well"), stdio: "pipe" });
  const git = (...words) => run("git", "-c", "user.name=Ada", "-c", "user.email=ada@example.com", ...words);
  const expected = contentOf(site.path("from/well"));
  run("tar", "czf", "../../5.tar.gz", "-C", "..", "well");
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "First");
  git("tag", "first");
  git("clone", "-q", "--bare", ".", "../well.git");
  const url = `file://${site.path("from/well")}`;
  for (const source of [
    "1.zip",
    "2.zip",
    "3.zip",
    "4.zip",
    "well.zip",
    "5.tar.gz",
    "from/well/",
    url,
    "from/well.git",
  ]) {
    assert.equal((await json(site, "install", source)).name, "well", source);
    assert.deepEqual(contentOf(site.path("scripts/well")), expected, source);
    site.write({ "scripts/well": null });
  }

  fs.symlinkSync("README.md", site.path("from/well/link"));
  git("add", ".");
  git("commit", "-qm", "Second");
  assert.match((await site.run("mod", "install", url)).stderr, /link is a link/);
  assert.match((await site.run("mod", "install", "from/well")).stderr, /link is a link/);
  assert.match((await site.run("mod", "install", `${url}-gone`)).stderr, /git could not fetch it/);
  assert.equal((await json(site, "install", url, "--ref", "first", "--name", "pump")).folder, "scripts/pump");
});

test("a bad package is refused with its cause, and the site is as it was", async (t) => {
  const site = smallSite(t);
  const good = zipOf(within("well", WELL));
  const plus = (files) => zipOf({ ...within("well", WELL), ...files });
  const many = (count, content) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`well/${i}.bin`, content]));
  const flipped = Buffer.from(good);
  flipped[good.indexOf("well/init.lua") + 40] ^= 1;
  const cases = [
    [plus({ "well/../../escaped.lua": "" }), /the path well\/..\/..\/escaped.lua leads outside/],
    [plus({ "well\\..\\..\\escaped.lua": "" }), /leads outside/],
    [plus({ [site.path("escaped.lua")]: "" }), /leads outside/],
    [plus({ "well/link": { content: "../base", mode: 0o120777 } }), /well\/link is a link/],
    [plus({ "well/big.bin": Buffer.alloc(16 * MIB + 1) }), /big.bin is larger than the limit of 16 MiB/],
    [plus({ "well/big.bin": { content: Buffer.alloc(17 * MIB), claimedSize: 1 } }), /limit of 16 MiB|damaged/],
    [plus(many(65, Buffer.alloc(MIB))), /unpacked, it is larger than the limit of 64 MiB/],
    [plus(many(1000, "")), /more than the limit of 1000 files/],
    [plus({ [`well/${"a/".repeat(9)}x.lua`]: "--" }), /nest at most 8 deep/],
    [plus({ "well/Init.lua": "" }), /both well\/init.lua and well\/Init.lua/],
    [plus({ "well/init.lua/x": "" }), /would take the same place/],
    [plus({ "well/\x1b[2J": "" }), /not plain UTF-8 text/],
    [plus({ "pump/mod.lua": manifest() }), /several mods: pump\/mod.lua, well\/mod.lua/],
    [zipOf({ "well/init.lua": "" }), /no mod.lua/],
    [good.subarray(0, good.length - 40), /not a whole zip/],
    [flipped, /damaged/],
    ["<!doctype html><title>Not found</title>", /not a whole zip/],
    ["", /it is empty/],
    [plus({ "well/mod.lua": manifest('requires = { "bank" }') }), /well needs bank, which is not in scripts/],
    [plus({ "well/mod.lua": manifest('requires = { "base >= 9" }') }), /well needs base >= 9, but that is at/],
    [plus({ "well/mod.lua": manifest('gristmill = ">= 99", later = 1') }), /needs Gristmill >= 99, and this is/],
    [plus({ "well/mod.lua": manifest('name = "../well"') }), /cannot be a mod's name/],
    [plus({ "well/mod.lua": `io.open("escaped.lua", "w") ${manifest()}` }), /mod.lua:1: io has no meaning/],
    [plus({ "well/mod.lua": "while true do end" }), /mod.lua:1: ran for more than/],
    [plus({ "well/init.lua": 'os.execute("touch escaped.lua")' }), /init.lua:1: .*global 'os'/],
    [plus({ "well/init.lua": 'require("gristmill").screen("backpack", print)' }), /"backpack" is already defined/],
    [plus({ "well/images/baldé.png": "<script>alert(1)</script>" }), /is not a PNG/],
    [zipOf(within("base", { "mod.lua": manifest("", "99.0"), "init.lua": "--" })), /it came with Gristmill/],
  ];
  const source = new Server(t, { folder: fs.mkdtempSync(`${site.folder}-`) });
  t.after(() => fs.rmSync(source.folder, { recursive: true }));
  site.options.env = { TMPDIR: source.folder };
  const before = contentOf(site.folder);
  for (const [bytes, message] of cases) {
    source.write({ "x.zip": bytes });
    const { code, stderr } = await site.run("mod", "install", source.path("x.zip"));
    assert.match(stderr, message);
    assert.equal(code, 1, stderr);
  }
  assert.deepEqual(contentOf(site.folder), before);
  assert.deepEqual(fs.readdirSync(source.folder), ["x.zip"]);
});

test("only a later version takes a mod's place unasked, and one that is needed stays", async (t) => {
  const site = smallSite(t, { ...within("scripts/well", WELL), ...mod("pump", "", 'requires = { "well < 2" }') });
  const install = (version, author, ...flags) => {
    site.write({ "x.zip": zipOf(within("well", { ...WELL, "mod.lua": manifest(`author = "${author}"`, version) })) });
    return site.run("mod", "install", "x.zip", ...flags);
  };
  assert.match((await install("0.9", "Ada")).stderr, /not a later version/);
  assert.match((await install("1.1", "Eve")).stderr, /another author/);
  assert.match((await install("2.0", "Ada")).stderr, /pump needs well < 2/);
  assert.match((await install("1.1", "Ada", "--dry-run")).stdout, /It would install/);
  assert.match((await site.run("mod", "remove", "well")).stderr, /pump needs well/);
  assert.match((await site.run("mod", "remove", "../config")).stderr, /there is no mod/);
  assert.equal(site.read("scripts/well/mod.lua"), WELL["mod.lua"]);

  assert.match((await install("1.1", "Ada")).stdout, /kept in scripts\/.removed\/1\/well/);
  assert.equal(site.read("scripts/.removed/1/well/mod.lua"), WELL["mod.lua"]);
  assert.match((await install("1.1", "Ada")).stdout, /installed already/);
  assert.match((await install("0.9", "Ada", "--replace")).stdout, /kept in scripts\/.removed\/2\/well/);

  site.write({ ...mod("one", "broken"), ...mod("two", "broken") });
  assert.match((await site.run("mod", "list")).stdout, /^one +1.0.0 +broken/m);
  assert.match((await site.run("mod", "pack", "one")).stderr, /one does not load/);
  await json(site, "remove", "one");
});

test("installing says what a mod reaches", async (t) => {
  const source = `local hook = gm.http("loud.post", function() end) -- player:give_golem() is only a comment
    gm.command("loud.tell", {}, { role = "moderator" }, function(player)
      hook:send({ url = "https://hooks.example.com/a" })
      player:give_gear("x") player["spend"](player, "cash") gm.query("player.search")
    end)
    gm.before("player.ban", function() end)
    gm.change("item", "cash", { name = "Gold" })`;
  const site = smallSite(t, { ...within("from", mod("loud", source)), ...within("from", mod("quiet", "")) });
  assert.deepEqual((await json(site, "install", "from/scripts/loud", "--dry-run")).reaches, {
    http_hosts: ["hooks.example.com"],
    admin: [
      "reads player.search for staff who use it",
      "adds loud.tell for the role moderator",
      "sees and can forbid player.ban",
    ],
    mints: ["give_gear"],
    takes: ["spend"],
    hooks: ["player.ban"],
    overrides: ["item cash"],
  });
  assert.match((await site.run("mod", "install", "from/scripts/loud")).stdout, /cannot call hooks.example.com until/);
  assert.deepEqual(Object.values((await json(site, "install", "from/scripts/quiet")).reaches).flat(), []);
});
