import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, Server } from "../support/server.mjs";

const read = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");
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
