import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Server } from "../support/server.mjs";

const ACIS_SCROLLS = `<list>
  <scroll id="959" grade="S" isWeapon="true" glow="red">
    <chances rateF="100;90;80;" rateM="100;50;40"/>
    <announce message="%s &amp; a \\n%s" enchants="3;20"/>
  </scroll>
  <!-- <scroll id="729" grade="A" isWeapon="true"><chances rate="1"/></scroll> -->
  <scroll id="6578" grade="S" isWeapon="false"><settings crystalize="false" return="2"/><chances rate="100;70;60;50;40"/></scroll>
  <scroll id="961" grade="S" isWeapon="true"><settings crystalize="false" return="-1"/><chances rate="66,5"/></scroll>
  <scroll id="19447" grade="S80" isWeapon="true"><chances rate="100"/></scroll>
</list>`;
const L2J = {
  "theirs/EnchantItemData.xml": `<list><enchant id="959" targetGrade="S" maxEnchant="6"/>
    <enchant id="6578" targetGrade="S" bonusRate="10"/><enchant id="22010" targetGrade="S"/><support id="12362"/></list>`,
  "theirs/EnchantItemGroups.xml": `<list>
    <enchantRateGroup name="PLAIN"><current enchant="0-2" chance="100"/><current enchant="3-65535" chance="60"/></enchantRateGroup>
    <enchantRateGroup name="MAGE"><current enchant="0-2" chance="100"/><current enchant="3" chance="40"/><current enchant="4-65535" chance="20"/></enchantRateGroup>
    <enchantScrollGroup id="0">
      <enchantRate group="MAGE"><item slot="rhand" magicWeapon="true"/><item slot="rear;lear"/></enchantRate>
      <enchantRate group="PLAIN"><item slot="rhand" magicWeapon="false"/><item slot="chest"/><item slot="fullarmor"/></enchantRate>
    </enchantScrollGroup></list>`,
};
const chances = (type, ...values) =>
  `<chances type="${type}">${values.map((value) => `<chance val="${value}"/>`).join("")}</chances>`;
const ACIS_PROPERTIES = `# Enchant
EnchantChanceMagicWeapon = 0.4
EnchantChanceMagicWeapon15Plus = 0.2
EnchantChanceNonMagicWeapon = 0.7
EnchantChanceNonMagicWeapon15Plus = 0.35
EnchantChanceArmor = 0.5
EnchantMaxArmor = 8
EnchantSafeMax = 3
EnchantSafeMaxFull = 4
`;

// Each check is [scroll, item, level attempted, chance, what a failure leaves], or with no chance a refusal.
const FORMATS = {
  "aCis's scrolls": {
    files: { "theirs/enchants.xml": ACIS_SCROLLS },
    odds: [
      [959, "weapon", 2, 90, "destroyed"],
      [959, "magic", 3, 40, "destroyed"],
      [959, "weapon", 4],
      [6578, "jewel", 5, 40, 2],
      [6578, "full-armor", 4, 100, 2],
      [961, "magic", 1, 66.5, 0],
    ],
    notes: [
      /:2: the attribute glow/,
      /:9: scroll 19447.*no grade S80/,
      /commented out on line 6/,
      /above its cap of \+3/,
    ],
  },
  "aCis's enchants": {
    files: {
      "theirs/enchants.xml": `<list><enchant id="956" grade="1" weapon="False" break="False" maintain="False" chance="100;80;60"/>
        <enchant id="30001" grade="5" weapon="True" break="False" maintain="True" chance="100;30"/></list>`,
    },
    odds: [
      [956, "armor", 3, 60, 0],
      [956, "full-armor", 3, 80, 0],
      [30001, "weapon", 2, 30, 1],
    ],
    notes: [/one level later/],
  },
  "aCis's properties": {
    files: { "theirs/players.properties": ACIS_PROPERTIES },
    odds: [
      [955, "weapon", 3, 100, "destroyed"],
      [955, "weapon", 15, 70, "destroyed"],
      [6577, "magic", 16, 20, 0],
      [730, "armor", 5, 25, "destroyed"],
      [730, "full-armor", 4, 100, "destroyed"],
      [730, "jewel", 9],
    ],
    notes: [/thirty well-known/],
  },
  "L2J's two files": {
    files: L2J,
    odds: [
      [959, "weapon", 3, 100, "destroyed"],
      [959, "weapon", 4, 60, "destroyed"],
      [959, "magic", 4, 40, "destroyed"],
      [959, "weapon", 7],
      [6578, "jewel", 5, 30, 0],
    ],
    notes: [/scroll 22010.*not a well-known/, /<support>/],
  },
  "Lucera's items": {
    files: {
      "theirs/enchant_items.xml": `<!DOCTYPE list SYSTEM "enchant_items.dtd"><list>
        <scroll id="6576" infallible="false" on_fail="RESET" reset_lvl="1" chance_bonus="0.1" grade="D"><levels min="2" max="4"/>
          <items_restrict type="ARMOR"/>${chances("ARMOR", 100, 80, 50)}${chances("JEWELRY", 100, 20, 10)}</scroll>
        <scroll id="957" infallible="true" on_fail="NONE" grade="D"><levels min="0" max="9"/><items_restrict type="WEAPON"/></scroll>
        <scroll id="955" on_fail="NONE" grade="D"><items_restrict type="WEAPON"/></scroll></list>`,
    },
    odds: [
      [6576, "armor", 1],
      [6576, "armor", 4, 55, 1],
      [6576, "jewel", 2, 22, 1],
      [957, "weapon", 9, 100, 8],
    ],
    notes: [/chance_bonus multiplies/, /no chances for FULL_ARMOR/, /scroll 955.*not in this file/],
  },
  "old Lucera's lists": {
    files: {
      "theirs/enchant.properties": `NormalWeaponEnchantLevel = 1,100;2,80;\\\n  3,60;\nBlessWeaponEnchantLevel = 1,100;2,90
        NormalArmorEnchantLevel = 1,100;2,50\nNormalJewelryEnchantLevel = 1,100;2,40\nEnchantWeaponMax = 5`,
    },
    odds: [
      [959, "weapon", 2, 80, "destroyed"],
      [959, "weapon", 5, 60, "destroyed"],
      [959, "weapon", 6],
      [6577, "magic", 3, 90, 0],
    ],
    notes: [/no BlessArmorEnchantLevel/],
  },
  "L2jBrasil's properties": {
    files: {
      "theirs/enchant.properties": `EnchantChanceWeapon = 68\nEnchantChanceArmor = 52\nEnchantChanceJewelry = 54
        EnchantChanceWeaponBlessed = 85\nEnableEnchantChanceScrollWeapon = True\nChanceScrollWeaponList = 3,66;4,63
        EnchantSafeMax = 3\nEnchantSafeMaxFull = 3\nEnableDwarfEnchantBonus = True`,
    },
    odds: [
      [959, "weapon", 4, 66, "destroyed"],
      [959, "weapon", 6, 68, "destroyed"],
      [6577, "weapon", 4, 85, 0],
      [960, "jewel", 4, 54, "destroyed"],
    ],
    notes: [/no counterpart here: EnableDwarfEnchantBonus/],
  },
};

async function imported(server, from = "theirs", to = "imported") {
  const { code, stdout, stderr } = await server.run("enchant", "import", from, "--to", to, "--json");
  assert.equal(code, 0, stdout + stderr);
  return JSON.parse(stdout);
}

for (const [name, { files, odds, notes }] of Object.entries(FORMATS)) {
  test(`${name} become files that check takes, with the same odds`, async (t) => {
    const server = new Server(t, { files });
    const report = await imported(server);
    for (const note of notes) assert.match([...report.assumed, ...report.left_out].join("\n"), note);
    fs.cpSync(server.path("imported"), server.path("config/enchant"), { recursive: true });
    assert.deepEqual([report.problems, (await server.run("check")).code], [[], 0]);
    for (const [scroll, item, level, chance, failure] of odds) {
      const run = await server.run(
        "enchant",
        "odds",
        "--scroll",
        `${scroll}`,
        "--item",
        item,
        "--level",
        `${level}`,
        "--json",
      );
      const shown = run.code ? {} : JSON.parse(run.stdout);
      assert.deepEqual([scroll, level, shown.chance, shown.on_failure], [scroll, level, chance, failure]);
    }
  });
}

test("an import shows the odds before and after, and replaces nothing", async (t) => {
  const server = new Server(t, { files: { "theirs/enchants.xml": ACIS_SCROLLS } });
  const { stdout } = await server.run("enchant", "import", "theirs/enchants.xml", "--to", "imported");
  assert.match(stdout, /Scroll 959, on weapon\n.*\n.*\n {2}2 +90% +90%, or breaks +100%/);
  assert.match(server.read("imported/scrolls.xml"), /announce="%s &#38; a %s"/);
  const shipped = server.read("config/enchant/blessed.xml");
  fs.rmSync(server.path("config/enchant/scrolls.xml"));
  assert.match(
    (await server.run("enchant", "import", "theirs", "--to", "config/enchant")).stderr,
    /blessed.xml is there already/,
  );
  assert.deepEqual(
    [server.read("config/enchant/blessed.xml"), fs.existsSync(server.path("config/enchant/scrolls.xml"))],
    [shipped, false],
  );
});

test("a file reads the same however it was saved, and one that cannot be read says why", async (t) => {
  const files = {
    clean: ACIS_PROPERTIES,
    windows: `\uFEFF${ACIS_PROPERTIES.replaceAll("\n", " \r\n").replaceAll("0.", "0,")}`,
    latin: Buffer.from(`# Configuração\n${ACIS_PROPERTIES.replaceAll(" = ", ":")}`, "latin1"),
    wide: Buffer.from(`\uFEFF${ACIS_PROPERTIES}`, "utf16le"),
    typo: ACIS_PROPERTIES.replace("0.35", "O.35"),
    other: "Hello",
    "half/EnchantItemData.xml": L2J["theirs/EnchantItemData.xml"],
    "both/players.properties": ACIS_PROPERTIES,
    "both/enchants.xml": ACIS_SCROLLS,
  };
  const server = new Server(t, { files });
  const { odds } = await imported(server, "clean", "from-clean");
  for (const name of ["windows", "latin"]) assert.deepEqual((await imported(server, name, `from-${name}`)).odds, odds);
  const causes = {
    wide: /UTF-16/,
    typo: /typo:5: "O.35"/,
    other: /format that is known/,
    half: /needs the EnchantItemGroups/,
    both: /several/,
  };
  for (const [name, cause] of Object.entries(causes))
    assert.match((await server.run("enchant", "import", name, "--to", "never")).stderr, cause);
  assert.equal(fs.existsSync(server.path("never")), false);
});

test("check says in a line what another server's file is, and which command converts it", async (t) => {
  const files = { "config/enchant/enchants.xml": ACIS_SCROLLS, "config/enchant/players.properties": ACIS_PROPERTIES };
  const server = new Server(t, { files });
  const { stdout, stderr } = await server.run("check");
  const lines = `${stdout}${stderr}`.trim().split("\n");
  assert.ok(lines.length <= 4, lines.join("\n"));
  assert.match(
    lines.join("\n"),
    /enchants.xml:1: this is an aCis .*gristmill enchant import config\/enchant\/enchants.xml --to/,
  );
  assert.match(lines.join("\n"), /players.properties:1: .*gristmill enchant import/);
  assert.equal((await imported(server, "config/enchant/enchants.xml")).scrolls, 3);
});
