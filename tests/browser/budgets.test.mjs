// Short runs of what tests/bench/client.mjs measures at length.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { inBrowser } from "./browser.mjs";
import { BUDGET, drawCalls, objectsAfterTrips, visitFullTown } from "./gpu.mjs";

test(
  "a full town keeps to its draw calls, and leaving it frees what it took",
  inBrowser(async (t, newPage) => {
    const page = await newPage();
    const { town } = await visitFullTown(await Server.start(t), page);
    for (let step = 0; step < 2; step++) await page.keyboard.press("-");
    const calls = await drawCalls(page, 10);
    assert.ok(calls > 50 && calls < BUDGET.drawCalls, `${calls} draw calls`);
    const before = await objectsAfterTrips(page, town.colony, 1);
    const after = await objectsAfterTrips(page, town.colony, 2);
    for (const kind of ["Context", "Buffer", "VertexArray", "Framebuffer"])
      assert.equal(after[kind], before[kind], kind);
  }),
);
