import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, foundColony, inBrowser, inviteLink, press, sees, signUp } from "./browser.mjs";
import { distance, hold, placeOf, pointAtSite, say, seesAt, stockOf, walkAlong, walkTo } from "./world.mjs";

const SOUTH_OF_MILL = 34;
const HOUSE_TILES = 2;

/** Pixels from the middle of the view down, which is the ground around and south of the avatar. */
const GROUND = [270, 300, 330].flatMap((y) => [360, 320, 400, 280, 440, 240, 480].map((x) => ({ x, y })));
const MILL = [{ x: 360, y: 205 }];

const held = (stock) => Object.entries(stock).filter(([, amount]) => amount > 0);
const showsStock = (page, stock) =>
  until(async () => isDeepStrictEqual(held(await stockOf(page)), held(stock)), "the stock");

test(
  "two players join, walk, chat, gather and build, and it is all there after a restart",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const ada = await signUp(await newPage(), server.url, "Ada");
    await foundColony(ada, "Oakvale");
    const link = await inviteLink(ada);
    const bram = await signUp(await newPage(), link, "Bram");
    await bram.getByRole("heading", { name: "Oakvale" }).waitFor();
    assert.equal(new URL(bram.url()).hash, "");
    await sees(ada.getByRole("list", { name: "Members" }), "Bram");

    const scout = await server.player("Scout");
    await scout.call("colony.join", { code: link.split("=")[1] });
    const map = await scout.event("colony.map");

    await say(ada, "was sad <b>");
    await sees(bram.getByRole("log"), "Ada: was sad <b>");

    const spawn = await placeOf(bram, "Bram");
    const [node] = map.nodes
      .filter(({ y }) => y > SOUTH_OF_MILL)
      .sort((a, b) => distance(a, spawn) - distance(b, spawn));
    await walkTo(bram, "Bram", { x: node.x + 0.5, y: node.y + 0.5 });
    await seesAt(ada, "Bram", await placeOf(bram, "Bram"));

    await bram.locator(".prompt").waitFor();
    await bram.keyboard.down("KeyE");
    const { resource, amount } = await scout.event("colony.gathered");
    await scout.event("colony.gathered");
    await bram.keyboard.up("KeyE");
    await until(async () => (await stockOf(ada))[resource] >= (map.stock[resource] ?? 0) + 2 * amount, "the harvest");

    await button(ada, "House").click();
    await pointAtSite(ada, "blocked", MILL);
    const site = await pointAtSite(ada, "free", GROUND);
    await ada.mouse.click(site.x, site.y);
    const { buildings } = await scout.event("colony.changed", (change) => change.buildings);
    const house = buildings.find(({ kind }) => kind === "house");

    // The house may well be on top of her, and must let her out.
    const doorstep = { x: house.x + 1, y: house.y + HOUSE_TILES + 1 };
    await walkTo(ada, "Ada", doorstep);
    await seesAt(bram, "Ada", await placeOf(ada, "Ada"));
    const { stock } = await scout.call("colony.show");
    for (const page of [ada, bram]) await showsStock(page, stock);

    await server.stop();
    for (const page of [ada, bram]) await sees(page, "Reconnecting…");
    await server.start();
    for (const page of [ada, bram]) await page.getByText("Reconnecting…").waitFor({ state: "hidden" });
    await say(bram, "back again");
    await sees(ada.getByRole("log"), "Bram: back again");

    await bram.reload();
    await bram.getByRole("heading", { name: "Oakvale" }).waitFor();
    for (const page of [ada, bram]) await showsStock(page, stock);

    // The house is there too, since its wall stops her. She may have come back north of it, so she goes round.
    if ((await placeOf(ada, "Ada")).y < house.y) await walkAlong(ada, "Ada", "x", house.x - 1);
    await walkTo(ada, "Ada", doorstep);
    const wall = house.y + HOUSE_TILES;
    await until(() => hold(ada, "ArrowUp").then(async () => (await placeOf(ada, "Ada")).y < wall + 0.35), "the wall");
    await hold(ada, "ArrowUp");
    const stopped = await placeOf(ada, "Ada");
    assert.ok(stopped.y > wall, `walked through the wall to ${stopped.y}`);
    await seesAt(bram, "Ada", stopped);
  }),
);

const WELL = `
gm.prop("well", { label = "Wishing well", size = 1 }, function(player)
  player:open("well")
end)
gm.screen("well", { menu = false }, function()
  return gm.ui.panel({ title = "Make a wish" })
end)
gm.screen("well.tools", { hud = "left" }, function()
  return gm.ui.button({ label = "Dig", command = "well.dig" })
end)
gm.command("well.dig", {}, function(player)
  player:room():place("well", { x = 31, y = 35 })
end)`;

test(
  "E uses a prop that a mod has placed",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: mod("well", WELL) });
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oakvale");
    await button(page, "Dig").click();
    await walkTo(page, "Ada", { x: 31.5, y: 35.5 });
    await sees(page, "Wishing well");
    await press(page, "KeyE");
    await page.getByRole("dialog", { name: "Make a wish" }).waitFor();
  }),
);

test(
  "a reload changes the looks in an open page",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oakvale");
    const picture = (item) => page.locator(`.stock [data-item=${item}] .picture > *`);
    const before = await picture("wood").getAttribute("src");
    server.write({
      "config/looks.lua": 'return { ["item.wood"] = { { shape = "box", size = { 1, 1, 1 }, color = "#ff0000" } } }',
    });
    await server.admin("reload");
    await until(async () => ![before, null].includes(await picture("wood").getAttribute("src")), "the new picture");
    await walkAlong(page, "Ada", "y", 37);
  }),
);
