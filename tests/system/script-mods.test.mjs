import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";

const BANK = {
  ...mod("bank", 'return { rate = 2, deposit = require("lib.vault").deposit }'),
  "scripts/bank/lib/vault.lua": `local vault = require("gristmill").store("vault")
return { deposit = function(player, amount)
  vault:add("total", amount)
  player:spend("cash", amount)
  return vault:get("total")
end }`,
};

test("a mod loads after what it needs, and calls it within its own transaction", async (t) => {
  const source = `local bank = gm.import("bank")
    gm.command("atm", { amount = gm.integer() }, function(player, args)
      pcall(bank.deposit, player, 1000)
      return { bank.deposit(player, args.amount) * bank.rate, gm.store("vault"):get("total") == nil, gm.import("absent") == nil }
    end)`;
  const files = { ...BANK, ...mod("atm", source, 'requires = { "bank >= 1, < 2" }, optional = { "absent" }') };
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  await server.admin("grant", { player: "Ada", cash: 10 });
  assert.deepEqual((await server.admin("reload")).mods.slice(0, 2), ["bank", "atm"]);
  assert.equal((await ada.refused("atm", { amount: 11 })).code, "not_enough");
  assert.deepEqual(await ada.call("atm", { amount: 4 }), [8, true, true]);
});

test("what is wrong between mods is reported at its line", async (t) => {
  for (const [files, message] of [
    [mod("a", "", 'requires = { "bnak" }'), /scripts\/a\/mod.lua:1: a needs bnak, .*did you mean "bank"/],
    [mod("a", "", 'requires = { "bank >= 1.1" }'), /a needs bank >= 1.1, but that is at 1.0.0/],
    [
      { ...mod("a", "", 'requires = { "b" }'), ...mod("b", "", 'requires = { "a" }') },
      /b needs a, which in turn needs b/,
    ],
    [mod("a", 'gm.import("bank")'), /scripts\/a\/init.lua:2: to import "bank", list it/],
    [
      mod("z", 'gm.command("lottery.buy", print)'),
      /scripts\/z\/init.lua:2: .*already defined, at scripts\/lottery\/init.lua:5/,
    ],
    [mod("a", 'gm.store("s"):get("k")'), /init.lua:2: Store:get cannot be used while the mod is loading/],
    [mod("a", 'gm.command("x", { n = gm.integer() }, { chat = "/x" }, print)'), /init.lua:2: chat must name "n"/],
    [mod("a", 'gm.item("x", { name = gm.t("nothing") })'), /init.lua:2: .*has no text "nothing"/],
    [{ ...mod("a", ""), "scripts/a/rare.lua": "\n\nif" }, /scripts\/a\/rare.lua:3: /],
    [{ "scripts/a/init.lua": "" }, /scripts\/a\/mod.lua:1: this file is missing/],
    [
      { ...mod("a", 'gm.item("x", { name = gm.t("hi") })'), "scripts/a/locales/en.lua": 'return { hi = "Hi {name}" }' },
      /init.lua:2: the text "hi" needs a value for \{name\}/,
    ],
    [{ "scripts/bank/locales/pt-br.lua": "return {}" }, /pt-br.lua:1: name this file after its language/],
    [
      { "config/server.lua": 'return {\n  id = "a",\n  max_players = 10,000,\n}' },
      /config\/server.lua:3: a value here has no name/,
    ],
    [
      { "config/scripts.lua": 'return { http_hosts = {\n"https://a.example" } }' },
      /config\/scripts.lua:2: http_hosts\[1\] must be one host/,
    ],
    [mod("my mod", ""), /rename this folder/],
  ]) {
    const { code, stdout } = await new Server(t, { files: { ...BANK, ...files } }).run("check");
    assert.match(stdout, message);
    assert.equal(code, 1);
  }
});

test("what is probably a slip is a warning", async (t) => {
  const files = {
    ...mod("z", 'gm.screen("z", { menu = { key = "i" } }, print)\ngm.on("colony.bilt", print)'),
    "scripts/z/locales/en.lua": 'return { hi = "Hi {name}", bye = "Bye" }',
    "scripts/z/locales/pt-BR.lua": 'return { hi = "Oi {nome}",\nby = "Tchau" }',
    "config/looks.lua": 'return { ["building.hose"] = { { shape = "box", size = { 1, 1, 1 }, color = "#ffffff" } } }',
  };
  const { ok, warnings } = JSON.parse((await new Server(t, { files }).run("check", "--json")).stdout);
  assert.deepEqual(
    [ok, ...warnings.sort()],
    [
      true,
      'config/looks.lua:1: nothing has the look "building.hose"; did you mean "building.house"?',
      'scripts/z/init.lua:2: the key "i" already opens backpack, so this screen has none',
      'scripts/z/init.lua:3: the server has no event "colony.bilt"; did you mean "colony.built"?',
      "scripts/z/locales/pt-BR.lua:1: the English text has no {nome}, so it may never be filled",
      'scripts/z/locales/pt-BR.lua:2: scripts/z/locales/en.lua has no text "by"; did you mean "bye"?',
    ],
  );
});

test("a mod's config has defaults, is checked, and reloads", async (t) => {
  const { files } = commands(
    { config: "return config" },
    'local config = gm.config({ prize = gm.integer(1, 99, { default = 5 }), wait = gm.duration({ default = "1m" }) })',
  );
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  assert.deepEqual(await ada.call("t.config"), { prize: 5, wait: 60 });
  server.write({ "config/mods/t.lua": "return {\n  prize = 100 }" });
  assert.match(
    (await server.run("admin", "reload")).stderr,
    /config\/mods\/t.lua:2: prize must be a whole number from 1 to 99/,
  );

  server.write({ "config/mods/t.lua": "return { prize = 7 }", "scripts/t/init.lua": "half saved" });
  await server.admin("reload", { only: "config" });
  assert.deepEqual(await ada.call("t.config"), { prize: 7, wait: 60 });
});

test("scans follow the order of keys, page by page, and each player's rows are apart", async (t) => {
  const { files } = commands(
    {
      fill: `for _, key in ipairs({ "b", 10, "ab", -3, { 2, "x" }, "a", 9, { 2, -1 }, "a/z", "gone" }) do store:set(key, true) end
        store:set("gone", nil) store:of(player):set("mine", 1)`,
      all: "return keys({})",
      pages:
        'return { keys({ after = 9, limit = 2 }), keys({ reverse = true, after = "a/z", limit = 2 }), keys({ prefix = "a" }), keys({ prefix = { 2 }, reverse = true }) }',
      mine: "return #store:of(player):scan()",
    },
    "local function keys(options) local found = {} for i, row in ipairs(store:scan(options)) do found[i] = row.key end return found end",
  );
  const server = await Server.start(t, { files });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await ada.call("t.fill");
  assert.deepEqual(await ada.call("t.all"), [-3, [2, -1], [2, "x"], 9, 10, "a", "a/z", "ab", "b"]);
  assert.deepEqual(await ada.call("t.pages"), [
    [10, "a"],
    ["a", 10],
    ["a", "a/z", "ab"],
    [
      [2, "x"],
      [2, -1],
    ],
  ]);
  assert.deepEqual([await ada.call("t.mine"), await bram.call("t.mine")], [1, 0]);
});

test("old values migrate as they are read, and an older mod leaves newer ones alone", async (t) => {
  const at = (version) =>
    commands(
      { get: 'return pets:get("rex")', set: 'pets:set("rex", pets:get("rex") or { 0 })' },
      `local pets = gm.store("pets", { version = ${version}, migrate = function(pet, from) pet[#pet + 1] = from return pet end })`,
    ).files;
  const server = await Server.start(t, { files: at(1) });
  const ada = await server.player("Ada");
  await ada.call("t.set");
  server.write(at(3));
  await server.admin("reload");
  await ada.call("t.set");
  server.write(at(2));
  await server.admin("reload");
  assert.match((await ada.refused("t.get")).message, /stored at version 3/);
  server.write(at(3));
  await server.admin("reload");
  assert.deepEqual(await ada.call("t.get"), [0, 1, 2]);
});

test("a mod that has filled its storage can still delete", async (t) => {
  const { files } = commands({ add: 'store:set(store:add("n", 1), ("x"):rep(200000))', delete: "store:set(1, nil)" });
  const server = await Server.start(t, { files, set: { "scripts.storage_mib": 1 } });
  const ada = await server.player("Ada");
  for (let i = 0; i < 5; i++) await ada.call("t.add");
  assert.match((await ada.refused("t.add")).message, /has filled its 1 MiB/);
  await ada.call("t.delete");
  await ada.call("t.add");
});
