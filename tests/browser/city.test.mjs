import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, foundColony, inBrowser, inviteLink, sees, signUp } from "./browser.mjs";
import { cameraOf, spyOnCamera } from "./camera.mjs";
import { fingersOn, logIn, phone } from "./fingers.mjs";
import { findFaults } from "./layout.mjs";
import { drag, hold, placeOf } from "./world.mjs";

const [WEST, EAST] = [220, 500].map((x) => ({ x, y: 330 }));
const LARGE_MILL = { "config/overrides.lua": "return { colony = { storage = { { capacity = 5000 } } } }" };
const PLENTY = { stock: { wood: 5000, stone: 5000, planks: 5000, iron: 5000, tools: 5000, gold: 5000 }, xp: 1_000_000 };

test(
  "a wall is dragged out and stops the player, and a conveyor finds its way from one building to another",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: LARGE_MILL });
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oakvale");
    const scout = await server.player("Scout");
    await scout.call("colony.join", { code: (await inviteLink(page)).split("=")[1] });
    const { colony } = await scout.event("colony.map");
    await server.admin("colony.grant", { colony, ...PLENTY });
    const pick = async (name) => {
      await button(page, name).and(page.locator("[aria-disabled=false]")).click();
    };
    const next = async (field) => (await scout.event("colony.changed", (change) => change[field]?.length))[field];

    await pick("Wall");
    await drag(page, WEST, EAST);
    const walls = await next("walls");
    const [[west, row], [east]] = [walls[0], walls.at(-1)];
    assert.ok(east - west > 5 && walls.length === east - west + 1, JSON.stringify(walls));
    assert.ok((await placeOf(page, "Ada")).y < row - 0.35);
    await until(() => hold(page, "KeyS").then(async () => (await placeOf(page, "Ada")).y > row - 0.35), "the wall");
    await hold(page, "KeyS");
    assert.ok((await placeOf(page, "Ada")).y < row, `she walked through the wall in row ${row}`);

    // She has moved, and the view with her, so a tile of road shows where each pixel is.
    for (const [x, y] of walls) await scout.call("colony.demolish", { x, y });
    await pick("Road");
    await drag(page, WEST, EAST);
    const roads = await next("roads");
    const [[left, y], [right]] = [roads[0], roads.at(-1)];
    await scout.call("colony.place_building", { kind: "camp", x: left - 1, y: y - 1 });
    await scout.call("colony.place_building", { kind: "depot", x: right, y: y - 1 });
    await scout.call("colony.place_wall", { kind: "wall", tiles: [{ x: left + 3, y }] });

    await pick("Conveyor");
    await drag(page, WEST, EAST, () => page.getByText("Camp → Depot").waitFor());
    await button(page.getByRole("dialog"), "Wood").click();
    const [belt] = await next("belts");
    assert.equal(belt.resource, "wood");
    assert.ok(belt.tiles.some((tile) => tile[1] !== y));
  }),
);

test(
  "a finger lays a wall and a conveyor on an upright phone",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: LARGE_MILL });
    const [ada, scout] = [await server.player("Ada"), await server.player("Scout")];
    const { colony } = await ada.call("colony.create", { name: "Oakvale" });
    await scout.call("colony.join", await ada.call("colony.invite"));
    await server.admin("colony.grant", { colony, ...PLENTY });
    const { x, y } = (await scout.call("colony.show")).door;
    await scout.call("colony.place_building", { kind: "camp", x: x - 1, y: y + 3 });
    const next = async (field) => (await scout.event("colony.changed", (change) => change[field]?.length))[field];

    const page = await newPage(phone());
    await page.addInitScript(spyOnCamera);
    await logIn(page, server, "Ada");
    await page.locator(".colonies button").dispatchEvent("click");
    await placeOf(page, "Ada");
    const [fingers, camera] = [await fingersOn(page), await cameraOf(page)];
    const tile = (east, south) => camera.pixelOf({ x: x + east + 0.5, y: y + south + 0.5 });
    async function lay(name, from, to, sign) {
      for (const each of ["Build", name]) await button(page, each).tap();
      await fingers.drag(from, to);
      await sees(page, sign);
      assert.deepEqual(await page.evaluate(findFaults), []);
      await button(page, "Build it").tap();
    }

    await lay("Wall", tile(-1, 2), tile(1, 2), "3 tiles");
    assert.deepEqual(
      (await next("walls")).map((wall) => wall.slice(0, 2)),
      [-1, 0, 1].map((east) => [x + east, y + 2]),
    );
    await button(page, "Stop building").tap();

    await lay("Conveyor", tile(0, 4), tile(1, -1), "Camp → Mill");
    await button(page.getByRole("dialog"), "Stone").tap();
    const [belt] = await next("belts");
    assert.equal(belt.resource, "stone");
    assert.ok(
      belt.tiles.some(([column]) => Math.abs(column - x) > 1),
      "it goes round the wall",
    );
  }),
);
