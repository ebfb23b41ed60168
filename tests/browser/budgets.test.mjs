// Short runs of what tests/bench/client.mjs measures at length.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { inBrowser } from "./browser.mjs";
import { BUDGET, drawCalls, objectsAfterTrips, openAs, visitFullTown } from "./gpu.mjs";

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

const SWARM = mod(
  "swarm",
  `local SIDE, rows = 512, {}
  for y = 0, SIDE - 1 do rows[y + 1] = string.rep(y % 8 == 0 and "T#......" or "........", SIDE / 8) end
  local function look(color) return { { shape = "sphere", size = { 0.6, 0.6, 0.6 }, at = { 0, 0.3, 0 }, color = color } } end
  local KINDS = {
    { look = look("#f0715c") },
    { look = look("#6fa9ee"), light = "#6fa9ee" },
    { figure = { look = "goblin.grunt" } },
    { appearance = { skin = "#f8cda4", hair = "#33303f", clothes = "#a479e8", parts = { "hat.wizard" } } },
    {},
  }
  for index, kind in ipairs(KINDS) do
    kind.name, kind.health, kind.bar = "Kind " .. index, 10, "always"
    gm.actor("swarm.k" .. index, kind)
  end
  local plain = gm.place("swarm", {
    map = rows,
    tiles = { ["#"] = { solid = true }, ["."] = {}, T = { solid = true, look = look("#ffcf4d"), light = "#ffb05a" } },
  })
  gm.command("swarm.enter", {}, function(player)
    local room = plain:open("one")
    player:enter(room, { at = { x = 260.5, y = 260.5 } })
    for index = 0, 199 do
      local at = { x = 256.5 + index % 20 * 0.4, y = 257.5 + math.floor(index / 20) * 0.6 }
      room:spawn("swarm.k" .. index % #KINDS + 1, at):wander({ radius = 2, pause = "1ms" })
      room:mark(at, { radius = 1, lasts = "10m" })
    end
  end)`,
);

test(
  "200 moving actors on the largest map keep to the draw calls, and to a few labels",
  inBrowser(async (t, newPage) => {
    const [server, page] = [await Server.start(t, { files: SWARM }), await newPage()];
    await server.signUp("Ada");
    await openAs(server, page, "Ada");
    await page.getByLabel("Colony name").waitFor();
    await page.evaluate(() => window.probe.send("swarm.enter", {}));
    await page.locator(".actor-tag").first().waitFor();
    for (let step = 0; step < 2; step++) await page.keyboard.press("-");
    await drawCalls(page, 30);
    const calls = await drawCalls(page, 5);
    t.diagnostic(`${calls} draw calls`);
    assert.ok(calls > 30 && calls < BUDGET.drawCalls, `${calls} draw calls`);
    assert.equal(await page.locator(".actor-tag").count(), 32);
  }),
);
