import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, foundColony, inBrowser, inviteLink, signUp } from "./browser.mjs";
import { drag, hold, placeOf } from "./world.mjs";

const [WEST, EAST] = [220, 500].map((x) => ({ x, y: 330 }));

test(
  "a wall is dragged out and stops the player, and a conveyor finds its way from one building to another",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oakvale");
    const scout = await server.player("Scout");
    await scout.call("colony.join", { code: (await inviteLink(page)).split("=")[1] });
    const { colony } = await scout.event("colony.map");
    const stock = { wood: 500, stone: 500, planks: 500, iron: 500 };
    await server.admin("colony.grant", { colony, stock, xp: 1_000_000 });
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
