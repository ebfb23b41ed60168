import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, Server } from "../support/server.mjs";

const EXAMPLE = `<list>
  <scroll itemId="959" grade="S" target="WEAPON" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" />
  </scroll>
</list>
`;
const FILE = "config/enchant/mine.xml";

/** A folder whose only enchant file is the one given. */
function alone(t, xml) {
  const server = new Server(t, { files: { "config/enchant": null } });
  server.write({ [FILE]: xml });
  return server;
}

async function tool(server, words) {
  const { code, stdout, stderr } = await server.run("enchant", ...words.split(" "), "--json");
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

async function odds(server, words) {
  const { chance, on_success, on_failure } = await tool(server, `odds ${words}`);
  return [chance, on_success, on_failure];
}

const check = async (server) => JSON.parse((await server.run("check", "--json")).stdout);
const declared = (encoding, xml) => `<?xml version="1.0" encoding="${encoding}"?>\n${xml}`;

test("the example, alone in a file, gives its stated odds", async (t) => {
  assert.ok(fs.readFileSync(path.join(ROOT, "docs/enchanting.md"), "utf8").includes(EXAMPLE));
  const server = alone(t, EXAMPLE);
  const { problems, warnings } = await check(server);
  assert.deepEqual([problems, warnings], [[], []]);
  const expected = { 1: [100, 1, 0], 3: [100, 3, 2], 4: [100, 4, "destroyed"], 5: [25, 5, "destroyed"] };
  for (const level of [15, 16, 25]) expected[level] = [25, level, "destroyed"];
  for (const level in expected) assert.deepEqual(await odds(server, `--scroll 959 --level ${level}`), expected[level]);
  assert.deepEqual(await odds(server, "--scroll 959 --level 5 --item magic --vip gold"), [30, 5, "destroyed"]);
  for (const words of ["--scroll 959 --level 26", "--scroll 955 --level 1", "--scroll 959 --level 1 --item armor"])
    assert.equal((await server.run("enchant", "odds", ...words.split(" "))).code, 1, words);
});

test("files as admins really save them read as the clean one does", async (t) => {
  const lines = EXAMPLE.split("\n");
  const accented = EXAMPLE.replace("<list>", "<list><!-- poção -->");
  const variants = {
    bom: `\ufeff${EXAMPLE}`,
    crlf: EXAMPLE.replaceAll("\n", "\r\n"),
    cr: EXAMPLE.replaceAll("\n", "\r"),
    dash: EXAMPLE.replace('level="1"', 'level="1–4"'),
    latin1: Buffer.from(declared("ISO-8859-1", accented), "latin1"),
    windows1251: Buffer.from(declared("windows-1251", accented), "latin1"),
    utf16: Buffer.from(`\ufeff${declared("UTF-16", accented)}`, "utf16le"),
    utf16be: Buffer.from(`\ufeff${declared("UTF-16", accented)}`, "utf16le").swap16(),
    doctype: `<!DOCTYPE list SYSTEM "missing.dtd">\n${EXAMPLE}`,
    subset: `<!DOCTYPE list [<!ENTITY x "1"> <!ATTLIST enchant armorChance CDATA "x">]>\n${EXAMPLE}`,
    xsi: EXAMPLE.replace(
      "<list>",
      '<list xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="missing.xsd">',
    ),
    undeclaredXsi: EXAMPLE.replace("<list>", '<list xsi:noNamespaceSchemaLocation="missing.xsd">'),
    comments: `<!-- a -->${EXAMPLE.replaceAll(">\n", '><!-- <enchant level="5" weaponChance="1" /> -->\n')}`,
    singleQuotes: EXAMPLE.replaceAll('"', "'"),
    spaces: EXAMPLE.replace(/="([^"]*)"/g, ' = " $1 "'),
    letterCase: EXAMPLE.replace('"S"', '"s"').replace("WEAPON", "Weapon").replace("CRYSTALIZE", "crystalize"),
    crystallize: EXAMPLE.replace("CRYSTALIZE", "CRYSTALLIZE"),
    comma: EXAMPLE.replaceAll('"25"', '"25,00"'),
    percent: EXAMPLE.replaceAll('"25"', '"25%"'),
    outOfOrder: [0, 1, 2, 5, 4, 3, 6, 7].map((i) => lines[i]).join("\n"),
    anyRoot: EXAMPLE.replaceAll("list>", "enchantScrolls>"),
    noRoot: lines.slice(1, 7).join("\n"),
  };
  const server = alone(t, EXAMPLE);
  const read = () =>
    Promise.all(["odds --level 5", "curve --to 17"].map((words) => tool(server, `${words} --scroll 959`)));
  const clean = await read();
  assert.deepEqual([clean[0].chance, clean[0].announcements], [25, ["%s made %s shine"]]);
  for (const [name, xml] of Object.entries(variants)) {
    server.write({ [FILE]: xml });
    assert.deepEqual(await read(), clean, name);
  }
  server.write({ [FILE]: EXAMPLE.replace('"25"', '"66,67"') });
  assert.deepEqual(await odds(server, "--scroll 959 --level 5"), [66.67, 5, "destroyed"]);
});

test("each mistake is listed with its file, its line and the fix", async (t) => {
  const mistakes = [
    ['safeMax="3"', 'safemx="3"', /:3: unknown attribute "safemx" on <scroll>; did you mean "safeMax"\?/],
    ['<enchant level="16"', '<enchnat level="16"', /:6: unknown element <enchnat> in <scroll>; did you mean <enchant>/],
    ['weaponChance="25"', 'weaponChance="120"', /:5: weaponChance="120" must be a percentage from 0 to 100/],
    ['weaponChance="25"', 'weaponChance="-0.00001"', /:5: weaponChance="-0.00001" must be/],
    ['weaponChance="25"', 'weaponChance="100.000001"', /:5: weaponChance="100.000001" must be/],
    ['weaponChance="25"', 'weaponChance="NaN"', /:5: weaponChance="NaN" must be/],
    ['weaponChance="25" ', "", /:5: this row has no chance .* add weaponChance/],
    ['"959"', '"9243"', /:2: itemId="9243" .* reserved for augmentation/],
    ['"959"', '"1462"', /:2: the item "1462" is already defined, at config\/enchant.lua:\d+/],
    ['"S"', '"S80"', /:2: grade="S80" must be one of NONE, D, C, B, A, S/],
    [' onFail="CRYSTALIZE"', "", /:2: <scroll> lacks onFail/],
    ['increment="1"', 'increment="0"', /:3: increment="0" must be a whole number from 1/],
    ['level="1"', 'level="1-5"', /:5: level 5 is also in the row on line 4/],
    ['level="1"', 'level="2"', /:4: the first row is for level 2, but this scroll can attempt level 1/],
    ['level="16"', 'level="9-6"', /:6: level="9-6" must be the level being attempted/],
    ['level="16" ', 'level="16"\u00a0', /:6: this is not XML: .*; put a plain space/],
    ["  </scroll>\n", "", /:7: this is not XML: .*; close each tag/],
    ["  </scroll>", "  25</scroll>", /:[67]: stray text "25"/],
    [/<list>([^]*)shine/, '<!DOCTYPE list [<!ENTITY x "1">]><list>$1&x;', /:5: .* entities are not expanded/],
    [/<list>([^]*)"25"/, '<!DOCTYPE list SYSTEM "a.dtd"><list>$1"2&x;5"', /:6: .* entities are not expanded/],
    [
      EXAMPLE,
      '<list>\n<enchantScroll id="959" targetGrade="S" />\n</list>',
      /:1: there is no <scroll> that can be read/,
    ],
  ];
  const server = alone(t, EXAMPLE);
  for (const [good, bad, message] of mistakes) {
    server.write({ [FILE]: EXAMPLE.replace(good, bad) });
    const { code, stdout } = await server.run("check");
    assert.equal(code, 1, bad);
    assert.match(stdout, new RegExp(`^${FILE}${message.source}`, "m"));
  }
  server.write({
    [FILE]: mistakes.slice(0, 3).reduce((xml, [good, bad]) => xml.replace(good, bad), EXAMPLE),
    "config/vip/more.xml": '<vip name="GOLD">\n<bonus enchant="120%" /></vip>',
  });
  const places = (await check(server)).problems.map((problem) => problem.split(": ")[0]);
  assert.deepEqual(places.sort(), [
    ...[3, 5, 6].map((line) => `${FILE}:${line}`),
    "config/vip/more.xml:2",
    "config/vip/tiers.xml:12",
  ]);
});

test("check warns of curves that are probably mistakes", async (t) => {
  const server = alone(t, EXAMPLE);
  for (const [good, odd, message] of [
    [/"25"/g, '"85"', /:5: scroll 959: the VIP tier "gold" makes the risky level 5 certain/],
    [/"(25|100)"/g, '"0.25"', /:2: .* write 25 and not 0.25/],
    ['level="16" weaponChance="25"', 'level="16" weaponChance="52"', /:6: .* easier than the level before/],
    ['level="16" weaponChance="25"', 'level="16" weaponChance="0"', /:6: .* level 16 has no chance/],
    ['maxWeapon="0"', 'maxWeapon="10"', /:6: .* never used, since the cap is \+10/],
    ['level="16" weaponChance="25"', 'level="16" weaponChance="0.2"', /:6: .* falls from 25% to 0.2%; .* write 20/],
    ['level="16"', 'level="16" armorChance="60"', /:6: .* armorChance="60" does nothing here; .* takes weaponChance/],
    ['maxWeapon="0"', 'maxArmor="10"', /:3: .* maxArmor="10" does nothing here; .* takes maxWeapon/],
    ['maxWeapon="0"', 'maxWeapon="30"', /:2: .* \+30 is never reached, since enchant.max_level is 25/],
    ['level="16"', 'level="26"', /:6: .* never used, since enchant.max_level is 25/],
    ['minLevel="0"', 'minLevel="4"', /:4: .* never used, since minLevel is 4/],
    ['chanceBonus="0"', 'chanceBonus="0.1"', /:2: .* adds only 0.1 of a point; for 10 points write 10/],
    ['grade="S" target="WEAPON"', 'grade="NONE" target="JEWEL"', /:2: .* it works on nothing/],
    ['minLevel="0"', 'items="dawnbringr"', /:2: .* no gear "dawnbringr" .* did you mean "dawnbringer"/],
  ]) {
    server.write({ [FILE]: EXAMPLE.replace(good, odd) });
    const { ok, warnings } = await check(server);
    assert.ok(ok, odd);
    assert.match(warnings.join("\n"), message);
  }
});

test("a mistake has the same line whichever way lines end", async (t) => {
  const server = alone(t, EXAMPLE);
  for (const [good, bad, message] of [
    ['weaponChance="25"', 'weaponChance="120"', /:5: weaponChance="120" must be/],
    ['level="16"', "level=16", /:6: this is not XML: .* straight quotes/],
  ]) {
    const xml = EXAMPLE.replace(good, bad).replaceAll("\n", "\r");
    for (const bytes of [xml, xml.replaceAll("\r", "\r\n"), Buffer.from(`\ufeff${xml}`, "utf16le")]) {
      server.write({ [FILE]: bytes });
      assert.match((await check(server)).problems[0], message);
    }
  }
});

test("an emptied file does not go live", async (t) => {
  const server = await Server.start(t);
  const version = async () => (await server.admin("server.status")).version;
  const before = await version();
  for (const [file, texts] of [
    ["config/enchant/scrolls.xml", ["", " \r\n", "<list>\n<!-- nothing -->\n</list>"]],
    ["config/vip/tiers.xml", [""]],
  ]) {
    const original = server.read(file);
    for (const text of texts) {
      server.write({ [file]: text });
      await assert.rejects(server.admin("reload"), new RegExp(`${file}:1: this file is empty`));
    }
    server.write({ [file]: original });
  }
  assert.equal(await version(), before);
  server.write({ "config/vip/tiers.xml": "<list />", "config/enchant/cursed.xml": null });
  await server.admin("reload");
});

test("a VIP multiplier that was meant as a share or a percentage is named", async (t) => {
  const server = alone(t, EXAMPLE);
  for (const [value, list, message] of [
    ["0.2", "problems", /cuts every chance to 20% .* for 20% more, write 1.2/],
    ["0,9", "warnings", /cuts every chance to 90%/],
    ["1", "warnings", /changes no chance/],
    ["5", "warnings", /multiplies every chance by 5; for 5% more, write 1.05/],
  ]) {
    server.write({ "config/vip/tiers.xml": `<vip name="gold">\n<bonus enchant="${value}" /></vip>` });
    assert.match(
      (await check(server))[list].join("\n"),
      new RegExp(`^config/vip/tiers.xml:2: .*${message.source}`, "m"),
    );
  }
});

test("check refuses a price at which breaking gear pays for its scrolls", async (t) => {
  const server = alone(t, EXAMPLE);
  // From +4 each attempt breaks it three times in four: 5 1/3 scrolls bring 2442 2/3 crystals, or 458 each.
  server.write({ "config/vip/tiers.xml": '<vip name="plain" />' });
  const at = (price) => server.run("check", "--set", `enchant.grades.S.prices.959=${price}`);
  assert.equal((await at(459)).code, 0);
  const { code, stdout } = await at(457);
  assert.equal(code, 1);
  assert.match(stdout, /price of 457 for scroll 959 .* "dawnbringer" until it breaks returns 5.3 more crystals/);
});

test("the shipped files have every scroll, each with a name and a way to get it", async (t) => {
  const server = await Server.start(t);
  assert.deepEqual((await check(server)).warnings, []);
  assert.deepEqual(await odds(server, "--scroll 956 --level 5 --item jewel"), [25, 5, "destroyed"]);
  assert.deepEqual(await odds(server, "--scroll 6578 --level 9 --item full-armor"), [25, 9, 8]);
  assert.deepEqual(await odds(server, "--scroll 731 --level 5"), [50, 5, 3]);
  assert.deepEqual(await odds(server, "--scroll 13559 --level 5"), [15, 6, "destroyed"]);
  assert.deepEqual(await odds(server, "--scroll 13540 --level 3 --item magic"), [100, 3, 2]);
  assert.deepEqual(await odds(server, "--scroll 13540 --level 4 --item magic"), [66, 4, "destroyed"]);

  const ada = await server.player("Ada");
  const english = (await ada.call("catalog.show")).items;
  await ada.call("player.set_locale", { locale: "pt-BR" });
  const portuguese = (await ada.call("catalog.show")).items;
  const sold = JSON.stringify(await ada.call("screen.open", { name: "enchant.trade" }));
  const weaponScrolls = [955, 951, 947, 729, 959, 6575, 6573, 6571, 6569, 6577, 957, 953, 949, 731, 961];
  for (const id of [...weaponScrolls, 13551, 13553, 13555, 13557, 13559].flatMap((first) => [first, first + 1])) {
    assert.match(english[id].name, /(Weapon|Armor) Scroll \([DCBAS]\)$/);
    assert.match(portuguese[id].name, /^Pergaminho .*de Arma/);
    assert.ok(sold.includes(`"scroll":"${id}"`), `${id} is sold`);
  }
});

test("enchant curve is exact, mixes scrolls, draws a chart and names what is unreachable", async (t) => {
  const server = new Server(t);
  const cost = async (words) => {
    const { expected_scrolls, expected_items_lost } = await tool(server, `curve ${words}`);
    return [expected_scrolls, expected_items_lost].map((number) => Number(number.toPrecision(12)));
  };
  // Each item takes 5 scrolls, and one in four survives.
  assert.deepEqual(await cost("--scroll 959 --to 5"), [20, 3]);
  assert.deepEqual(await cost("--scroll 959 --to 6"), [84, 15]);
  assert.deepEqual(await cost("--scroll 959 --from 4 --to 5"), [16, 3]);
  assert.deepEqual(await cost("--scroll 6577 --from 4 --to 7 --vip gold"), [10, 0]);
  assert.deepEqual(await cost("--plan 959:4,6577 --to 10"), [28, 0]);
  const curve = await tool(server, "curve --scroll 959 --to 5 --svg curve.svg");
  assert.deepEqual([curve.median_scrolls, curve.p90_scrolls, curve.levels.length], [15, 45, 5]);
  assert.match(server.read("curve.svg"), /^<svg [^]*<title>\+5: 45<\/title>[^]*<\/svg>\n$/);

  for (const [words, code, message] of [
    ["--plan 959:4,961 --to 12", 1, /level 11 cannot: scroll 961 stops at \+10/],
    ["--scroll 961 --from 4 --to 6", 1, /level 4 cannot: scroll 961 needs an item of \+4/],
    ["--scroll 959 --to 26", 1, /level 26 cannot/],
    ["--scroll 959 --to 5 --vip glod", 1, /did you mean "gold"/],
    ["--plan 959:x --to 5", 2, /such as 959:4,6577/],
    ["--to 5", 2, /either --scroll or --plan/],
  ]) {
    const ran = await server.run("enchant", "curve", ...words.split(" "));
    assert.equal(ran.code, code, words);
    assert.match(ran.stderr, message);
  }
});
