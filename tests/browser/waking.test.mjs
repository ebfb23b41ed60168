// A phone that sleeps, changes network, loses its WebGL context or cannot keep up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, inBrowser } from "./browser.mjs";
import { fingersOn, logIn, phone } from "./fingers.mjs";
import { distance, placeOf } from "./world.mjs";

async function enterColony(t, page) {
  const server = await Server.start(t);
  await (await server.player("Ada")).call("colony.create", { name: "Oakvale" });
  await logIn(page, server, "Ada");
  await page.locator(".colonies button").tap();
  await placeOf(page, "Ada");
  return server;
}

async function walkAway(page) {
  const start = await placeOf(page, "Ada");
  const hasGone = async () => distance(await placeOf(page, "Ada"), start) > 1;
  await (await fingersOn(page)).drag({ x: 200, y: 500 }, { x: 200, y: 560 }, () => until(hasGone, "a walk"));
  return placeOf(page, "Ada");
}

/** A headless page is never out of sight, so it is told that it is. */
const setHidden = (page, value) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);

const framesPass = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });

test(
  "after a sleep that took its socket and its context, the game is back in the same place",
  inBrowser(async (t, newPage) => {
    const page = await newPage(phone());
    const links = [];
    // A link that is dead passes nothing on, and neither end is told.
    await page.routeWebSocket(/\/ws$/, (near) => {
      const link = { far: near.connectToServer(), isDead: false, moves: [] };
      links.push(link);
      near.onMessage((text) => link.isDead || (link.far.send(text), text.includes(".move") && link.moves.push(text)));
      link.far.onMessage((text) => link.isDead || near.send(text));
      link.far.onClose(() => {});
    });
    const server = await enterColony(t, page);
    const place = await walkAway(page);
    await until(() => !links[0].moves.at(-1).includes("vx"), "the stop to be reported");

    await setHidden(page, true);
    await page.evaluate(() => {
      window.drawings = 0;
      new MutationObserver(() => window.drawings++).observe(document.querySelector(".name-tag"), { attributes: true });
    });
    await framesPass(page);
    assert.equal(await page.evaluate(() => window.drawings), 0);
    const lost = await page.locator(".world canvas").elementHandle();
    await lost.evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    links[0].isDead = true;

    await setHidden(page, false);
    await until(() => lost.evaluate((canvas) => !canvas.isConnected), "a new canvas");
    await until(() => links.length === 2, "a new socket");
    await page.getByText("Reconnecting…").waitFor({ state: "detached" });
    assert.ok(distance(await placeOf(page, "Ada"), place) < 0.1);
    assert.equal(
      await page.locator(".world canvas").evaluate((each) => each.getContext("webgl2").isContextLost()),
      false,
    );
    await page.getByText("Walk with the stick").waitFor();
    await walkAway(page);

    await t.test("a phone in a pocket does not take the game back from another screen", async () => {
      await page.clock.install();
      await setHidden(page, true);
      links[1].isDead = true;
      await page.evaluate(() => dispatchEvent(new Event("online")));
      const elsewhere = await server.connect((await page.context().cookies())[0].value);
      await page.clock.runFor(3000);
      await page.getByText("Reconnecting…").waitFor();
      await page.clock.fastForward(60_000);
      await elsewhere.call("ping");
      assert.equal(links.length, 2);
      await setHidden(page, false);
      await until(() => links.length === 3, "a socket on waking");
    });
  }),
);

test(
  "a phone draws a million pixels at most, and fewer while its frames are slow",
  inBrowser(async (t, newPage) => {
    const page = await newPage({ ...phone(), deviceScaleFactor: 3 });
    // It is given a graphics card's name, and frames that are as far apart as the test says.
    await page.addInitScript(() => {
      const { getParameter } = WebGL2RenderingContext.prototype;
      const UNMASKED_RENDERER = 0x9246;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === UNMASKED_RENDERER ? "Mali-G57" : getParameter.call(this, name);
      };
      const request = requestAnimationFrame;
      let [told, last] = [performance.now(), 0];
      window.frameMs = 33;
      window.frameCount = 0;
      window.requestAnimationFrame = (draw) =>
        request((now) => {
          if (now !== last) [told, last, window.frameCount] = [told + window.frameMs, now, window.frameCount + 1];
          draw(told);
        });
    });
    await enterColony(t, page);
    const pixels = () => page.locator(".world canvas").evaluate(({ width, height }) => width * height);
    const enteredAt = await page.evaluate(() => window.frameCount);
    await until(async () => (await page.evaluate(() => window.frameCount)) > enteredAt + 35, "frames");
    const steady = await pixels();
    assert.ok(steady > 0.95e6 && steady <= 1e6, `${steady} pixels at 30 frames a second`);
    await page.evaluate(() => (window.frameMs = 60));
    await until(async () => (await pixels()) < 0.75e6, "fewer pixels");
  }),
);

test(
  "Chromium can read the manifest and its icons, and the menu passes on its offer to install",
  inBrowser(async (t, newPage) => {
    const page = await newPage(phone());
    const server = await Server.start(t);
    await server.signUp("Ada");
    await logIn(page, server, "Ada");
    const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    for (const { src, sizes } of JSON.parse(data).icons) {
      const image = await page.evaluate(async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return `${width}x${height}`;
      }, src);
      assert.equal(image, sizes);
    }
    await page.evaluate(() =>
      dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: async () => (window.wasAsked = true) })),
    );
    for (const name of ["Menu", "Settings", "Add to the home screen"]) await button(page, name).tap();
    await page.waitForFunction(() => window.wasAsked);
  }),
);
