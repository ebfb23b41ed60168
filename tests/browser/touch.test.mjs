// The first evening by touch alone, and what a mouse gains from the same code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, PASSWORD, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, inBrowser, sees } from "./browser.mjs";
import { cameraOf, spyOnCamera } from "./camera.mjs";
import { fingersOn, logIn, middleOf, phone, SIZES } from "./fingers.mjs";
import { findFaults } from "./layout.mjs";
import { distance, placeOf } from "./world.mjs";

const middle = ({ x, y, width = 1, height = 1 }) => ({ x: x + width / 2, y: y + height / 2 });

/** Ada's page in a new colony, and Bram, who is there too and sees what the server has. */
async function enterColony(t, page) {
  const server = await Server.start(t);
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  await bram.call("colony.join", await ada.call("colony.invite"));
  await server.admin("colony.grant", { colony, stock: { wood: 60, stone: 60 } });
  await page.addInitScript(spyOnCamera);
  await logIn(page, server, "Ada");
  await page.locator(".colonies button").dispatchEvent("click");
  await placeOf(page, "Ada");
  return { server, bram, map: () => bram.call("colony.show") };
}

const arrives = (page, goal) =>
  until(async () => distance(await placeOf(page, "Ada"), goal) < 0.3, `Ada at ${JSON.stringify(goal)}`);

/** Taps the ground a few tiles at a time until `place` is near, and gives its pixel. */
async function approach(page, place, tap) {
  return until(async () => {
    const [camera, own] = [await cameraOf(page), await placeOf(page, "Ada")];
    const gap = distance(own, place);
    if (gap < 3.2) return camera.pixelOf(place, 0.5);
    const share = Math.min(2.5, gap - 2.8) / gap;
    await tap(camera.pixelOf({ x: own.x + (place.x - own.x) * share, y: own.y + (place.y - own.y) * share }));
  }, "the way there");
}

async function nearestTree(page, map) {
  const own = await placeOf(page, "Ada");
  const trees = (await map()).nodes.filter(({ kind, left, y }) => kind === "tree" && left > 0 && y > own.y - 1);
  return trees.sort((a, b) => distance(a, own) - distance(b, own))[0];
}

test(
  "a friend opens an invite on a phone, signs up, and is told of the stick until they use a key",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const bram = await server.player("Bram");
    await bram.call("colony.create", { name: "Oakvale" });
    const page = await newPage(phone(SIZES.small));
    await page.goto(`${server.url}/#join=${(await bram.call("colony.invite")).code}`);
    await page.getByLabel("Name", { exact: true }).fill("Ada");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Create account").tap();
    await page.getByText("Walk with the stick, and hold the big button").waitFor();
    assert.deepEqual(await page.evaluate(findFaults), []);

    const worldShare = await page.evaluate(() => {
      const steps = Array.from({ length: 40 }, (_, index) => (index + 0.5) / 40);
      const hits = steps.flatMap((x) => steps.map((y) => document.elementFromPoint(x * innerWidth, y * innerHeight)));
      return hits.filter((hit) => hit.matches(".world canvas")).length / hits.length;
    });
    t.diagnostic(`the world has ${Math.round(worldShare * 100)}% of the screen`);
    assert.ok(worldShare > 0.6);

    await page.getByText("Walk with the stick").tap();
    await page.getByRole("button", { name: /^Show: / }).tap();
    await page.keyboard.press("w");
    await page.getByText("Walk with WASD, and hold E").waitFor();
    assert.equal(await page.locator(".stick").count(), 0);
  }),
);

test(
  "fingers walk, gather, and move the camera",
  inBrowser(async (t, newPage) => {
    const page = await newPage(phone());
    const { map } = await enterColony(t, page);
    const fingers = await fingersOn(page);
    const tap = ({ x, y }) => page.touchscreen.tap(x, y);

    const start = await placeOf(page, "Ada");
    const stick = await middleOf(page.locator(".stick"));
    const hasGone = (way, from) => until(async () => ((await placeOf(page, "Ada")).x - from.x) * way > 0.5, "a walk");
    await fingers.drag(stick, { x: stick.x + 40, y: stick.y }, () => hasGone(1, start));
    const stopped = await placeOf(page, "Ada");
    assert.deepEqual(await placeOf(page, "Ada"), stopped);
    await fingers.drag({ x: 250, y: 600 }, { x: 200, y: 600 }, () => hasGone(-1, stopped));

    const goal = { x: start.x, y: start.y + 1.5 };
    await approach(page, goal, tap);
    await tap((await cameraOf(page)).pixelOf(goal));
    await arrives(page, goal);

    const wood = async () => (await map()).stock.wood;
    const before = await wood();
    await tap(await approach(page, middle(await nearestTree(page, map)), tap));
    await until(async () => (await wood()) > before, "wood from a tap");
    await fingers.drag(stick, { x: stick.x, y: stick.y + 9 });
    const tapped = await map();
    const left = ({ nodes }) => nodes.reduce((sum, node) => sum + node.left, 0);
    await fingers.down(await middleOf(button(page, "Tree")));
    await until(async () => left(await map()) <= left(tapped) - 2, "two swings from one press");
    await fingers.lift();

    const [first, here] = [await cameraOf(page), await placeOf(page, "Ada")];
    const pair = (radius, angle) =>
      [1, -1].map((side) => ({ x: 195 + side * radius * Math.cos(angle), y: 480 + side * radius * Math.sin(angle) }));
    await fingers.trace((share) => pair(50 + 50 * share, 0.1 * share));
    const zoomed = await cameraOf(page);
    assert.ok(Math.abs(zoomed.height / first.height - 0.5) < 0.05, "fingers twice as far apart halve the distance");
    assert.ok(Math.abs(zoomed.turn) < 0.01, "a pinch that twists a little turns nothing");
    await fingers.trace((share) => pair(80, share));
    const { turn } = await cameraOf(page);
    assert.ok(turn > 0.6 && turn <= 1, `the world turns with the fingers, and has turned ${turn}`);
    assert.deepEqual(await placeOf(page, "Ada"), here);
  }),
);

test(
  "a finger drags a ghost or a road, and nothing is built until it is confirmed",
  inBrowser(async (t, newPage) => {
    const page = await newPage(phone(SIZES.sideways));
    const { map } = await enterColony(t, page);
    const fingers = await fingersOn(page);
    const camera = await cameraOf(page);
    const { buildings, door } = await map();
    const confirm = button(page, "Build it");
    const pick = async (name) => {
      await button(page, "Build").tap();
      await button(page, name).tap();
    };

    await pick("House");
    await page.locator("[aria-label='Build it'][aria-disabled=false]").waitFor();
    const mill = camera.pixelOf(middle(buildings[0]));
    await page.touchscreen.tap(mill.x, mill.y);
    await sees(page, "That does not fit there.");
    const origin = { x: door.x - 3, y: door.y + 1 };
    const site = { x: door.x + 4, y: door.y };
    const shift = { x: site.x - middle(buildings[0]).x, y: site.y - middle(buildings[0]).y };
    await fingers.drag(camera.pixelOf(origin), camera.pixelOf({ x: origin.x + shift.x, y: origin.y + shift.y }));
    await sees(page, "Drag it into place");
    assert.deepEqual(await page.evaluate(findFaults), []);
    assert.equal((await map()).buildings.length, buildings.length);
    await confirm.tap();
    const house = await until(async () => (await map()).buildings.find(({ kind }) => kind === "house"), "a house");
    assert.deepEqual(middle(house), site);

    await pick("Road");
    const [from, to] = [-2, 1].map((east) => camera.pixelOf(middle({ x: door.x + east, y: door.y + 1 })));
    await fingers.drag(from, to);
    await sees(page, "4 tiles");
    await fingers.trace((share) => [from, { x: to.x + share, y: to.y }]);
    await sees(page, "4 tiles");
    assert.deepEqual((await map()).roads, []);
    await confirm.tap();
    await until(async () => (await map()).roads.length === 4, "a road");
    await button(page, "Stop building").tap();

    const roof = (await cameraOf(page)).pixelOf(site, 0.5);
    await page.touchscreen.tap(roof.x, roof.y);
    await page.getByRole("dialog", { name: "House" }).waitFor();
  }),
);

test(
  "a mod's place gets a button for each verb and fits a phone or a tablet, with no work of its own",
  inBrowser(async (t, newPage) => {
    const files = mod(
      "ways",
      `gm.screen("ways", { menu = { label = "Ways" } }, function()
        local function way(label, command) return gm.ui.button({ label = label, command = command }) end
        return gm.ui.row({ way("Dig", "quarry.enter"), way("Hall", "crypt.enter"), way("Down", "crypt.descend") })
      end)`,
    );
    const server = await Server.start(t, { files, examples: ["crypt"] });
    await server.signUp("Ada");
    const page = await newPage({ ...phone(), pixels: !!process.env.SHOTS });
    const sent = [];
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
    await logIn(page, server, "Ada");

    async function go(way, sign) {
      await page.setViewportSize(SIZES.upright);
      for (const name of ["Menu", "Ways", way]) await button(page, name).tap();
      await sign.waitFor({ state: "attached" });
      if (await button(page, "Close").isVisible()) await button(page, "Close").tap();
      for (const [size, viewport] of Object.entries({ ...SIZES, tablet: { width: 820, height: 1180 } })) {
        await page.setViewportSize(viewport);
        await page.locator(size === "tablet" ? ".corner" : ".phone-menu").waitFor();
        assert.deepEqual(await page.evaluate(findFaults), [], `${way}, ${size}`);
        if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${size}_${way}.png` });
      }
    }

    await go("Dig", page.locator(".stick"));
    await go("Hall", page.locator(".place-name[data-text*=all]"));
    await go("Down", page.locator(".verb-button[aria-label=Whirl]"));
    await button(page, "Whirl").tap();
    await until(() => sent.some((text) => text.includes("crypt.whirl")), "a whirl");
  }),
);

test(
  "chat and a sheet's fields stay above the keyboard",
  inBrowser(async (t, newPage) => {
    const page = await newPage(phone());
    const { bram } = await enterColony(t, page);
    // Chromium has no keyboard to show here, so the page is told of one as a phone tells it.
    const raiseKeyboard = () =>
      page.evaluate(() => {
        Object.defineProperty(visualViewport, "height", { value: 480, configurable: true });
        visualViewport.dispatchEvent(new Event("resize"));
      });
    const bottomOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().bottom);

    await button(page, "Chat").tap();
    await raiseKeyboard();
    await page.keyboard.type("Hello");
    assert.ok((await bottomOf(page.getByLabel("Chat message"))) <= 480);
    await button(page, "Send").tap();
    await bram.event("chat", ({ text }) => text === "Hello");
    assert.ok(await page.getByLabel("Chat message").evaluate((field) => field === document.activeElement));
    await button(page, "Close").tap();

    await button(page, "Menu").tap();
    await button(page, "Market").tap();
    assert.ok((await bottomOf(page.getByRole("dialog", { name: "Market" }))) <= 480);
  }),
);

test(
  "a click walks round the Mill, and gathers from a tree",
  inBrowser(async (t, newPage) => {
    const page = await newPage({ viewport: { width: 1024, height: 640 } });
    const { map } = await enterColony(t, page);
    const click = ({ x, y }) => page.mouse.click(x, y);
    const { buildings, stock } = await map();
    const [mill] = buildings;
    const start = await placeOf(page, "Ada");
    for (const goal of [-1.5, mill.width + 1.5]
      .map((east) => ({ x: mill.x + east, y: middle(mill).y }))
      .concat(start)) {
      await click((await cameraOf(page)).pixelOf(goal));
      await arrives(page, goal);
    }
    await click(await approach(page, middle(await nearestTree(page, map)), click));
    await until(async () => (await map()).stock.wood > stock.wood, "wood");

    await t.test("the tallest window covers none of the HUD's corner", async () => {
      await button(page, "Backpack").click();
      const covered = await page.locator(".window").evaluate((window) => {
        window.style.height = "100vh";
        const { right } = window.getBoundingClientRect();
        const buttons = [...document.querySelectorAll(".corner button")];
        return buttons.filter((each) => each.getBoundingClientRect().left < right).map(({ ariaLabel }) => ariaLabel);
      });
      assert.deepEqual(covered, []);
    });
  }),
);
