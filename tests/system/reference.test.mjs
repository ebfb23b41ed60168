import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { binaryGem, MAGENTA } from "../support/gltf.mjs";
import { mod, ROOT, Server } from "../support/server.mjs";

const FOLDER = path.join(ROOT, "sdk/api_examples");
const read = (name) => fs.readFileSync(path.join(FOLDER, name), "utf8");

/** The pages about the shipped game, where only the functions that define something need an example. */
const OUR_GAME = ["colony", "enchanting", "golems", "market", "shop"];
/** Only one mod may call the first, and scripts/visitors does. The others feed the console. */
const EXCUSED = ["gm.visitor_author", "gm.discord.trouble", "gm.ai.usage"];

const EXAMPLES = fs
  .readdirSync(FOLDER)
  .filter((file) => file.endsWith(".lua"))
  .flatMap((file) =>
    [...read(file).matchAll(/^-- Example of ((?:.*,\n)*.*)\n([^]*?)(?=\n-- Example of |(?![^]))/gm)].map(
      ([, names, code]) => ({ names: names.split(/,[\s-]*/), code }),
    ),
  );

/** Each example is a file of its own, so it can lean on no other's variables. Each block notes that it has been entered. */
function examplesAsMod() {
  const blocks = [];
  const files = EXAMPLES.map(({ names, code }, i) => {
    const noting = code.replace(/^.*(\bfunction[ \w]*\(.*\)|\bthen|\belse|\bdo)$/gm, (line) => {
      blocks.push(JSON.stringify(`${names[0]}: ${line.trim()}\n`));
      return `${line} unrun[${blocks.length}] = "";`;
    });
    return [`example${i}.lua`, `local gm, unrun = require("gristmill"), require("unrun") local ui = gm.ui ${noting}`];
  });
  const start = `${EXAMPLES.map((_, i) => `require("example${i}")`).join("\n")}
    gm.command("examples.unrun", function() return { lines = table.concat(require("unrun")) } end)`;
  files.push(
    ["unrun.lua", `return { ${blocks.join(", ")} }`],
    ["spec/examples_spec.lua", read("spec/examples_spec.lua")],
    ["locales/en.lua", 'return { caught = "A fish of {grams} g." }'],
    ["images/pearl.png", MAGENTA],
    ["models/pearl.glb", binaryGem()],
    ["sounds/splash.wav", "RIFF\0\0\0\0WAVEfmt "],
    [
      "scrolls/ember.xml",
      `<scroll itemId="9001" grade="D" target="WEAPON" onFail="KEEP">
        <enchant level="1-16" weaponChance="50" magicWeaponChance="50" /></scroll>`,
    ],
  );
  return {
    ...mod("examples", start, 'requires = { "lottery", "golems" }, optional = { "console" }'),
    ...Object.fromEntries(files.map(([name, text]) => [`scripts/examples/${name}`, text])),
  };
}

test("every example in the reference runs, and does what it says", async (t) => {
  const { code, stdout, stderr } = await new Server(t, { files: examplesAsMod() }).run("mod", "test", "examples");
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /\d\d successes \/ 0 failures \/ 0 errors/);
});

test("each main function has an example that calls it, on its page and in the stubs", async (t) => {
  const server = new Server(t);
  assert.equal((await server.run("reference", "--to", server.path("docs"))).code, 0);
  const functions = fs.readdirSync(server.path("docs/reference")).flatMap((file) =>
    server
      .read(`docs/reference/${file}`)
      .split(/^#+ /m)
      .map((text) => ({ text, page: path.basename(file, ".md"), name: text.match(/^`(.*)`\n\n`\1\(/)?.[1] }))
      .filter(({ name }) => name),
  );
  const isMain = ({ name, text, page }) =>
    text.includes("\n*load* ") || (!OUR_GAME.includes(page) && (name.startsWith("gm.") || text.includes("\n*write* ")));
  const lacking = functions.filter((each) => isMain(each) && !/```lua|See the example/.test(each.text));
  assert.deepEqual(
    lacking.map(({ name }) => name).sort(),
    [...EXCUSED].sort(),
    `each of ${lacking.map(({ name }) => name).filter((name) => !EXCUSED.includes(name))} needs an example: see sdk/api_examples/README.md`,
  );

  const stubs = (await server.run("reference", "--format", "luals")).stdout;
  const whole = (await server.run("reference", "--format", "markdown")).stdout;
  for (const { names, code } of EXAMPLES) {
    assert.ok(whole.includes(code) && stubs.includes(code.replace(/^(?=[^])/gm, "---")), `${names[0]} is not shown`);
    for (const name of names) {
      assert.ok(
        functions.some((each) => each.name === name),
        `there is no function ${name}`,
      );
      assert.ok(code.includes(`${name.replace(/^gm\.(?=ui\.)|^\w+(?=:)/, "")}(`), `its example does not call ${name}`);
    }
  }
});

test("no two types of the editor's stubs have one name, which would merge them", async (t) => {
  const stubs = (await new Server(t).run("reference", "--format", "luals")).stdout;
  const names = [...stubs.matchAll(/^---@(?:class|alias) ([^\s:]+)/gm)].map(([, name]) => name);
  assert.ok(names.includes("Player"));
  assert.deepEqual(
    names.filter((name, at) => names.indexOf(name) !== at),
    [],
  );
});
