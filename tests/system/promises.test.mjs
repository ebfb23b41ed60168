// What was released keeps working. tests/released/ is only ever added to.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { belongings } from "../support/bots.mjs";
import { FAULTY_CLOCK } from "../support/faults.mjs";
import { audited } from "../support/market.mjs";
import { PASSWORD, ROOT, Server } from "../support/server.mjs";

const RELEASED = path.join(ROOT, "tests/released");
const read = (name) => fs.readFileSync(path.join(RELEASED, name));
const formats = fs.readdirSync(RELEASED).flatMap((name) => /^store-(\d+)\.json$/.exec(name)?.[1] ?? []);

test("no public name has gone, and each new one is on the list", async (t) => {
  const now = (await new Server(t).run("reference", "--format", "names")).stdout.trim().split("\n");
  const listed = String(read("names.txt")).trim().split("\n");
  assert.deepEqual(
    listed.filter((name) => !now.includes(name)),
    [],
    "these have gone",
  );
  assert.deepEqual(
    now.filter((name) => !listed.includes(name)),
    [],
    "run ./dev format to list these",
  );
});

test("there is a store in the current format", async (t) => {
  const { format } = JSON.parse((await (await Server.start(t)).run("audit", "--json")).stdout);
  assert.ok(formats.includes(String(format)), "run node tests/released/record-store.mjs");
});

for (const format of formats) {
  test(`a store of format ${format} opens whole, under today's files and under its own`, async (t) => {
    const { books, players } = JSON.parse(read(`store-${format}.json`));
    const store = zlib.brotliDecompressSync(read(`store-${format}.backup.br`));
    // With the system's clock far behind, the game's goes on from where the store left it.
    const server = new Server(t, { env: FAULTY_CLOCK, files: { store, "clock-in-1970": "" } });
    assert.equal((await server.run("restore", "store", "--files", "then")).code, 0);
    const then = await server.run("check", "--config", "then/config", "--scripts", "then/scripts");
    assert.equal(then.code, 0, then.stdout);

    await server.start();
    assert.deepEqual(await belongings(server, Object.keys(players)), players);
    const now = await audited(server);
    for (const [asset, { held }] of Object.entries(books))
      assert.ok(asset === "cash" ? BigInt(now.cash.held) >= BigInt(held) : now[asset].held === held, asset);
    for (const [name, { colonies }] of Object.entries(players)) {
      const player = await server.connect((await server.post("/api/logins", { name, password: PASSWORD })).body.token);
      await player.call("colony.enter", { colony: colonies[0].colony });
      await player.call("quests.list");
      assert.equal((await server.run("colony", "replay", colonies[0].colony)).code, 0);
    }
    assert.deepEqual((await server.admin("server.status")).faults, []);
  });
}
