// The other tests give scripts far more than their 50 ms, so that a slow machine fails none. This one counts work.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { mod, ROOT, Server } from "../support/server.mjs";

test("the shipped scripts keep well within a call's budget for a player who has much of everything", async (t) => {
  const greedy = `gm.command("heavy.spin", function() for _ = 1, 3000000 do end end)
    gm.command("heavy.ask", function() for _ = 1, 20000 do gm.now() end end)`;
  const spec = fs.readFileSync(path.join(ROOT, "tests/support/spec/heavy_spec.lua"));
  const server = new Server(t, { files: { ...mod("heavy", greedy), "scripts/heavy/spec/heavy_spec.lua": spec } });
  const { code, stdout, stderr } = await server.run("mod", "test", "heavy");
  assert.equal(code, 0, stdout + stderr);
  t.diagnostic(stdout);
});
