// A short play-through in the two engines that are not Chromium's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PASSWORD, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { firefox, webkit } from "./engines.mjs";

const [ENTER, ESCAPE] = ["\uE007", "\uE00C"];

function playerAt(browser) {
  const keys = (actions) => browser.act([{ type: "key", id: "keys", actions }]);
  const hands = {
    /** The middle of the first element that matches, has the text, and is in front there. */
    find: (selector, text = "") =>
      until(
        () =>
          browser.run(
            ([selector, text]) => {
              for (const element of document.querySelectorAll(selector)) {
                const { x, y, width, height } = element.getBoundingClientRect();
                const middle = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
                const isInFront =
                  element.closest(".world, .overlays") ||
                  element.contains(document.elementFromPoint(middle.x, middle.y));
                if (width && isInFront && (element.ariaLabel ?? element.textContent).includes(text)) return middle;
              }
            },
            [selector, text],
          ),
        `${selector} ${text}`,
      ),
    clickAt: (place) =>
      browser.act([
        {
          type: "pointer",
          id: "mouse",
          actions: [
            { type: "pointerMove", ...place },
            { type: "pointerDown", button: 0 },
            { type: "pointerUp", button: 0 },
          ],
        },
      ]),
    click: async (selector, text) => hands.clickAt(await hands.find(selector, text)),
    type: (text) => keys([...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })))),
    async hold(value, meanwhile) {
      await keys([{ type: "keyDown", value }]);
      await meanwhile();
      await keys([{ type: "keyUp", value }]);
    },
  };
  return hands;
}

/** Runs in the page. Notes its faults, and how many colours are along the middle of the world as it is drawn. */
function watchPage() {
  window.seen = { faults: [], colours: 0 };
  addEventListener("error", ({ message }) => window.seen.faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.seen.faults.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => window.seen.faults.push(blockedURI));
  const prototype = WebGL2RenderingContext.prototype;
  let isReading = false;
  const watched = (draw) =>
    function (...args) {
      // Once the pixels have been seen, filling in more of them only costs time.
      if (window.seen.colours > 20 && this.canvas.isConnected) return;
      draw.apply(this, args);
      if (isReading || !this.canvas.isConnected) return;
      isReading = true;
      queueMicrotask(() => {
        const row = new Uint8Array(this.drawingBufferWidth * 4);
        this.readPixels(
          0,
          this.drawingBufferHeight >> 1,
          this.drawingBufferWidth,
          1,
          this.RGBA,
          this.UNSIGNED_BYTE,
          row,
        );
        window.seen.colours = new Set(new Uint32Array(row.buffer)).size;
        isReading = false;
      });
    };
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    prototype[name] = watched(prototype[name]);
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`in ${name} a friend joins, sees the town, walks, builds, chats and opens a screen`, async (t) => {
    const [server, browser] = await Promise.all([Server.start(t), launch(t)]);
    t.diagnostic(`${name} ${browser.version}`);
    const bram = await server.player("Bram");
    const { colony } = await bram.call("colony.create", { name: "Oakvale" });
    await server.admin("colony.grant", { colony, stock: { stone: 20 } });
    const { find, click, clickAt, type, hold } = playerAt(browser);

    // Both hide the name of their software renderer, so they would be taken to have a graphics card.
    await browser.open(`${server.url}/favicon.svg`);
    await browser.run(() => localStorage.setItem("gristmill.settings", '{"graphics": "low", "motion": "reduced"}'));
    await browser.open(`${server.url}/#join=${(await bram.call("colony.invite")).code}`);
    await browser.run(watchPage);
    await click("form input");
    await type("ada");
    await click("input[type=password]");
    await type(PASSWORD + ENTER);
    await until(() => browser.run(() => window.seen.colours > 20), "the town to be drawn").catch(async (error) => {
      t.diagnostic(JSON.stringify(await browser.run(() => [window.seen, document.body.innerText])));
      throw error;
    });

    const place = () => browser.run(() => ({ ...document.querySelector(".name-tag[data-name=ada]")?.dataset }));
    const start = await until(async () => (await place()).y && place(), "the avatar");
    const tag = await find(".name-tag[data-name=ada]");
    await clickAt({ x: tag.x + 70, y: tag.y + 95 });
    await until(async () => (await place()).x - start.x > 0.5, "a walk by click");

    await click(".build-choice", "Road");
    await clickAt({ x: tag.x, y: tag.y + 70 });
    await until(async () => (await bram.call("colony.show")).roads.length > 0, "a road");
    const before = await place();
    await hold("s", () => until(async () => (await place()).y - before.y > 0.5, "a walk by key"));
    await type(`${ESCAPE}${ENTER}hello${ENTER}`);
    await bram.event("chat", ({ text }) => text === "hello");

    await click(".menu-bar button", "Backpack");
    await find(".window .item img");
    await click(".window button", "Close");
    await click(".colony-card button", "Invite");
    await find("dialog button", "Copy");
    await server.admin("announce", { text: "Supper is ready" });
    await find(".overlays:popover-open .notice", "Supper is ready");
    assert.deepEqual(await browser.run(() => window.seen.faults), []);
  });
}
