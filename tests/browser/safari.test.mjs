// Chromium is given the events and states in which Safari and macOS differ from it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { foundColony, inBrowser, signUp } from "./browser.mjs";

test(
  "labels, an input method's Enter, the Cmd key and interrupted sound work as they do in Safari",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await newPage();
    const moves = [];
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => payload.includes("colony.move") && moves.push(JSON.parse(payload).args)),
    );
    await signUp(page, server.url, "Ada");
    await foundColony(page, "Oak");
    await page.locator(".name-tag").waitFor();

    await t.test("each rule against selecting text has Safari's prefix", async () => {
      const styles = await page.evaluate(async () => (await fetch(document.styleSheets[0].href)).text());
      assert.match(styles, /-webkit-user-select:none/);
      assert.equal(styles.match(/[;{]user-select:/g).length, styles.match(/-webkit-user-select:/g).length);
    });

    await t.test("a key that is let go while Cmd is held stops the avatar", async () => {
      await page.keyboard.down("KeyD");
      await until(() => moves.some(({ vx }) => vx), "the avatar to walk");
      await page.keyboard.down("Meta");
      await page.keyboard.up("Meta");
      await page.keyboard.down("KeyA");
      // With D still held, the two would cancel out.
      const { vx } = moves.find((move) => move.vx);
      await until(() => moves.some((move) => move.vx * vx < 0), "the avatar to walk back");
      await page.keyboard.up("KeyA");
    });

    await t.test("the Enter that ends a composition sends nothing", async () => {
      const chat = page.getByLabel("Chat message");
      await chat.fill("にほん");
      await chat.dispatchEvent("keydown", { key: "Enter", keyCode: 229, isComposing: false });
      assert.equal(await chat.inputValue(), "にほん");
    });

    await t.test("a key press resumes sound that was interrupted", async () => {
      await page.evaluate(() => {
        Object.defineProperty(AudioContext.prototype, "state", { value: "interrupted" });
        AudioContext.prototype.resume = async () => (window.resumed = true);
      });
      await page.keyboard.press("Shift");
      assert.equal(await page.evaluate(() => window.resumed), true);
    });
  }),
);
