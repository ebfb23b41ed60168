// The camera, the minimap, the menu, the key guide, sound, and reduced motion.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, foundColony, inBrowser, press, sees, signUp } from "./browser.mjs";
import { distance, hold, placeOf, say, walkAlong } from "./world.mjs";

async function settle(t, page) {
  const server = await Server.start(t);
  await foundColony(await signUp(page, server.url, "Ada"), "Oakvale");
  return server;
}

async function choose(page, setting, option) {
  await button(page, "Menu").click();
  await page.getByLabel(setting).selectOption({ label: option });
  await press(page, "Escape");
}

test(
  "W walks away from the camera however it is turned, and the minimap turns with it",
  inBrowser(async (t, newPage) => {
    const page = await newPage({ viewport: { width: 1020, height: 620 } });
    await settle(t, page);
    await walkAlong(page, "Ada", "y", 38);
    const [map, north] = [page.getByRole("img", { name: "Minimap" }), page.locator(".minimap .north")];
    const drawing = () => map.evaluate((canvas) => canvas.toDataURL());
    const [start, northUp, first] = [await placeOf(page, "Ada"), await north.boundingBox(), await drawing()];

    await press(page, "r");
    await button(page, "Turn right").click();
    await until(() => hold(page, "KeyW").then(async () => (await placeOf(page, "Ada")).x < start.x - 1), "a walk west");
    assert.equal((await placeOf(page, "Ada")).y, start.y);
    assert.ok((await north.boundingBox()).x > northUp.x + 40, "north is now on the right");
    await until(async () => (await drawing()) !== first, "the minimap to change");

    const place = await placeOf(page, "Ada");
    await choose(page, "Graphics", "Fast");
    assert.ok(distance(await placeOf(page, "Ada"), place) < 0.1, "other graphics leave her where she was");

    await press(page, "?");
    const guide = page.getByRole("dialog", { name: "Controls" });
    await sees(guide, "Turn the camera");
    assert.equal(await guide.locator("dl > div", { hasText: "Backpack" }).locator("kbd").innerText(), "I");
  }),
);

test(
  "news is heard until it is muted, which outlasts a reload",
  inBrowser(async (t, newPage) => {
    const page = await newPage();
    await page.addInitScript(() => {
      const { start } = AudioScheduledSourceNode.prototype;
      window.voices = 0;
      AudioScheduledSourceNode.prototype.start = function (when) {
        window.voices++;
        start.call(this, when);
      };
    });
    await settle(t, page);
    const voices = () => page.evaluate(() => window.voices);
    async function voicesFor(text) {
      const before = await voices();
      await say(page, text);
      await sees(page.getByRole("log"), `Ada: ${text}`);
      return (await voices()) - before;
    }

    await until(voices, "the click of a button");
    assert.ok((await voicesFor("one")) > 0);
    await button(page, "Mute").click();
    assert.equal(await voicesFor("two"), 0);
    await page.reload();
    await page.getByRole("button", { name: "Mute", pressed: true }).waitFor();
    assert.equal(await voicesFor("three"), 0);
  }),
);

test(
  "with reduced motion an empty town stands still, and the setting overrules the device",
  inBrowser(async (t, newPage) => {
    const page = await newPage({ pixels: true });
    await settle(t, page);
    const sails = { x: 290, y: 80, width: 140, height: 130 };
    async function moves() {
      const before = await page.screenshot({ clip: sails });
      for (let frame = 0; frame < 3; frame++) await placeOf(page, "Ada");
      return !before.equals(await page.screenshot({ clip: sails }));
    }
    await until(async () => !(await moves()), "the camera to settle");
    assert.equal(await moves(), false);
    await choose(page, "Motion", "Full");
    await placeOf(page, "Ada");
    assert.equal(await moves(), true);
  }),
);

test(
  "a page that is reloaded in the quarry comes back to the quarry, and a button leads home",
  inBrowser(async (t, newPage) => {
    const page = await newPage();
    await settle(t, page);
    await press(page, "u");
    await button(page, "Go to the quarry").click();
    await page.getByRole("heading", { name: "Quarry" }).waitFor();
    await page.reload();
    await button(page, "Back to the colony").click();
    await page.getByRole("heading", { name: "Oakvale" }).waitFor();
  }),
);

test(
  "a drag with the right button keeps the tool in hand, and a click puts it away",
  inBrowser(async (t, newPage) => {
    const page = await newPage();
    await settle(t, page);
    const road = button(page, "Road");
    await road.click();
    await page.mouse.move(300, 300);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(400, 300, { steps: 2 });
    await page.mouse.up({ button: "right" });
    await placeOf(page, "Ada");
    assert.equal(await road.getAttribute("aria-pressed"), "true");
    await page.mouse.click(400, 300, { button: "right" });
    await road.and(page.locator("[aria-pressed=false]")).waitFor();
  }),
);

test(
  "every label in the menu can be read whole, in both languages",
  inBrowser(async (t, newPage) => {
    const page = await newPage({ viewport: { width: 1280, height: 720 } });
    const server = await settle(t, page);
    await server.admin("role.grant", { player: "Ada", role: "admin" });
    const labels = page.locator(".menu-bar small");
    const cutShort = (all) =>
      all
        .filter((label) => label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight + 2)
        .map((label) => label.textContent);
    await labels.getByText("Enchant odds").waitFor();
    assert.deepEqual(await labels.evaluateAll(cutShort), []);
    await choose(page, "Language", "Português (Brasil)");
    await labels.getByText("Chances").waitFor();
    assert.deepEqual(await labels.evaluateAll(cutShort), []);
  }),
);
