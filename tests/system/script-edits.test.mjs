import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const CLOSED = 'return { sign_ups = "closed" }';

async function check(t, files) {
  const server = new Server(t, { files });
  return JSON.parse((await server.run("check", "--json")).stdout);
}

/** Each pattern matches one of the messages, and there are no more. */
function assertEach(messages, patterns) {
  for (const pattern of patterns)
    assert.equal(
      messages.filter((message) => pattern.test(message)).length,
      1,
      `${pattern} in\n${messages.join("\n")}`,
    );
  assert.equal(messages.length, patterns.length, messages.join("\n"));
}

test("a script that is emptied or cut short stays out of force, across a restart too", async (t) => {
  const head = '-- Says hello.\nlocal gm = require("gristmill")\ngm.command("one", function() return 1 end)\n';
  const whole = `${head}gm.command("two", function() return 2 end)\nSPEED = 1500\nreturn { ready = true }\n`;
  const server = await Server.start(t, { files: { ...mod("t", ""), "scripts/t/init.lua": whole } });
  const token = await server.signUp("Ada");
  for (const [source, message] of [
    ["\r\n", /scripts\/t\/init.lua:2: this file is empty/],
    ["-- Says hello.\n", /scripts\/t\/init.lua:2: this file is cut short/],
    [head, /scripts\/t\/init.lua:4: this file is cut short/],
    [whole.slice(0, whole.indexOf("00")), /scripts\/t\/init.lua:5: this file is cut short/],
    [head.padEnd(whole.length, "\0"), /scripts\/t\/init.lua:4: the rest of this file is zero bytes/],
    ["", /scripts\/t\/init.lua:1: this file is empty/],
  ]) {
    server.write({ "scripts/t/init.lua": source });
    await assert.rejects(server.admin("reload"), message);
  }
  await server.restart();
  assert.match((await server.admin("server.status")).problems[0], /this file is empty/);
  const ada = await server.connect(token);
  assert.equal(await ada.call("two"), 2);

  for (const meant of [`${head}-- That is all.\ngm.command("three", print)\n`, `${head}-- That is all.\n`]) {
    server.write({ "scripts/t/init.lua": meant });
    await server.admin("reload");
  }
  assert.equal((await ada.refused("two")).code, "unknown_op");
});

test("files that were plainly meant and are not read are named, and backups are not", async (t) => {
  const { ok, warnings } = await check(t, {
    "config/Server.lua": CLOSED,
    "config/server.lua.txt": CLOSED,
    "config/colony.json": "{}",
    "config/quests.lua": "return {}",
    "config/mods/nobody.lua": "return {}",
    "config/vip/Extra.XML": "<list/>",
    "config/server.lua.bak": CLOSED,
    "config/server.lua~": CLOSED,
    "config/server.lua.dpkg-old": CLOSED,
    "config/notes.txt": "Remember the milk",
    "scripts/bank.zip": "PK",
    "scripts/pets/mod.lua.txt": "",
    "scripts/lottery/extra/mod.lua": 'return { version = "1" }',
    "scripts/lottery/locale/de.lua": "return {}",
    "scripts/lottery/hollow.lua": "",
    "scripts/lottery/README.md": "",
  });
  assert.ok(ok);
  assertEach(warnings, [
    /^config\/Server.lua:1: no system or mod reads this file; did you mean "server.lua"/,
    /^config\/server.lua.txt:1: .*did you mean "server.lua"/,
    /^config\/colony.json:1: .*did you mean "colony.lua"/,
    /^config\/quests.lua:1: .*did you mean "mods\/quests.lua"/,
    /^config\/mods\/nobody.lua:1: no system or mod reads/,
    /^config\/vip\/Extra.XML:1: no system or mod reads/,
    /^scripts\/bank.zip:1: not loaded; unpack it/,
    /^scripts\/pets\/mod.lua.txt:1: not loaded.*did you mean "mod.lua"/,
    /^scripts\/lottery\/extra\/mod.lua:1: not loaded as a mod/,
    /^scripts\/lottery\/locale\/de.lua:1: .*"locales"/,
    /^scripts\/lottery\/hollow.lua:1: this file is empty/,
  ]);
});

test("a misnamed file is a problem where a mod would be lost or shipped rates would stand in", async (t) => {
  const { problems } = await check(t, {
    "config/enchant": null,
    "config/vip": null,
    "config/enchant/Scrolls.XML": "<list/>",
    "config/VIP/tiers.xml": "<list/>",
    "scripts/bank-main/bank/mod.lua": 'return { version = "1" }',
    "scripts/pets/mod.lua": 'return { version = "1" }',
    "scripts/pets/Init.lua": "-- Nothing yet.",
  });
  assertEach(problems, [
    /^config\/enchant\/Scrolls.XML:1: this file is not read, and the shipped.*did you mean "enchant\/scrolls.xml"/,
    /^config\/VIP\/tiers.xml:1: this file is not read, and the shipped.*did you mean "vip\/tiers.xml"/,
    /^scripts\/bank-main\/mod.lua:1: .*there is a scripts\/bank-main\/bank\/mod.lua, so move/,
    /^scripts\/pets\/init.lua:1: .*rename scripts\/pets\/Init.lua/,
  ]);
});

test("a running server notices a misnamed file as it is saved", async (t) => {
  const server = await Server.start(t, { watch: true });
  server.write({ "config/server.lua.txt": CLOSED });
  const warning = await until(async () => (await server.admin("server.status")).warnings[0], "a warning");
  assert.match(warning, /^config\/server.lua.txt:1: /);
});

test("an edit that does nothing is named", async (t) => {
  const { ok, warnings } = await check(t, {
    "config/overrides.lua": `server = { sign_ups = "closed" }
      return { server = { max_players = 5, requests_per_second = 100 } }`,
    "config/server.lua": `local spare, prefix, limits = 1, "eu", {}
      local forgotten = {}
      forgotten.id = "x"
      for i = 1, 2 do limits[#limits + 1] = 7 end
      return { id = "a-"..prefix, connections_per_address = limits[1],
        max_players = 50, requests_per_second = 100 }`,
  });
  assert.ok(ok);
  assertEach(warnings, [
    /^config\/overrides.lua:1: server is set but never used/,
    /^config\/server.lua:1: spare is set but never used/,
    /^config\/server.lua:2: forgotten is set but never used/,
    /^config\/server.lua:6: this edit of max_players does nothing, since config\/overrides.lua:2 sets it too/,
  ]);
});

test("Lua from a word processor gives the line and the cause, whatever its line ends", async (t) => {
  const SLIPS = [
    ["x = \u201cclosed\u201d", "a curly quote"],
    ['x = "closed\u201d', "a curly quote"],
    ["x = \u2018a\u2019", "a curly quote"],
    ["\u2013 Ana's comment", "a dash"],
    ["x = \u22125", "a dash"],
    ["\u00a0\u00a0x = 1", "a no-break"],
    ["x\u200b = 1", "an invisible character"],
  ];
  const FINE = '-- \u201cFine\u201d here \u2013\nlocal s = "and\u00a0\u2018here\u2019" .. [==[\u2014]]]==]\n';
  const [files, expected] = [mod("t", ""), []];
  for (const [i, end] of ["\n", "\r\n", "\r"].entries()) {
    for (const [j, [line, cause]] of SLIPS.entries()) {
      files[`scripts/t/f${i}${j}.lua`] = `${FINE}${line}\nreturn s`.replaceAll("\n", end);
      expected.push(new RegExp(`^scripts/t/f${i}${j}.lua:3: this line has ${cause}`));
    }
    files[`scripts/t/latin${i}.lua`] = Buffer.from(`x = 1${end}y = "a\u00e7\u00e3o"`, "latin1");
    expected.push(new RegExp(`^scripts/t/latin${i}.lua:2: this is not UTF-8`));
  }
  Object.assign(files, {
    "scripts/t/fine.lua": FINE,
    "scripts/t/earlier.lua": 'x = "open\ny = "\u2013"',
    "config/server.lua": "return {\r  sign_ups = \u201cclosed\u201d,\r}",
    "config/market.lua": "return {}\nfee = 1",
    "config/shop.lua": "",
  });
  assertEach((await check(t, files)).problems, [
    ...expected,
    /^scripts\/t\/earlier.lua:1: unfinished string/,
    /^config\/server.lua:2: this line has a curly quote/,
    /^config\/market.lua:2: .*put settings inside it/,
    /^config\/shop.lua:1: this file is empty/,
  ]);
});
