import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { Server } from "../support/server.mjs";

test("a listener's refusal is logged and shown once, with its place", async (t) => {
  const { files } = commands(
    { ring: `gm.emit("t.rung", { player = player })` },
    `gm.on("t.rung", function(event) event.player:spend("cash", 5) end)`,
  );
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  await ada.call("t.ring");
  await ada.call("t.ring");
  const warning = /scripts\/t\/init.lua:2: this listener for t.rung refused with not_enough/;
  const shown = await ada.events("script.error");
  assert.equal(shown.length, 1);
  assert.match(shown[0].message, warning);
  await server.logged(warning);
});

for (const dev of [true, false])
  test(`server.stopping is emitted once with nobody to warn, and its writes are kept (dev: ${dev})`, async (t) => {
    const { files } = commands(
      { heard: `return store:get("heard")` },
      `gm.on("server.stopping", function(event) store:set("heard", { store:add("times", 1), event.seconds }) end)`,
    );
    const server = await Server.start(t, { files, dev, set: { "server.stop_warning": "1m" } });
    if (dev) await server.player("Bram");
    await server.restart();
    assert.deepEqual(await (await server.player("Ada")).call("t.heard"), [1, 0]);
  });
