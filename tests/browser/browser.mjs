// Chromium, and the steps that most tests start with.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { PASSWORD } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--enable-unsafe-swiftshader",
];

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const onPath = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error("no chromium on PATH; install it, or set CHROMIUM");
  return found;
}

/** Runs in the page. Everything is still laid out, compiled and sent to WebGL, but the world's canvas stays blank. */
function skipDrawingTheWorld() {
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const real = gl[name];
    gl[name] = function (...args) {
      if (!this.canvas.isConnected) real.apply(this, args);
    };
  }
}

/**
 * A test body that is given `newPage(options)`, each page with cookies of its own. An uncaught error or a breach of
 * the content security policy on any page fails the test. With no graphics card, filling in the world's pixels takes
 * most of the machine, so that is done only for a page with `{ pixels: true }`.
 */
export function inBrowser(body) {
  return async (t) => {
    const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
    const problems = [];
    async function newPage({ pixels = false, ...options } = {}) {
      const viewport = { width: 720, height: 480 };
      const context = await browser.newContext({ viewport, locale: "en-US", reducedMotion: "reduce", ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      if (!pixels) await context.addInitScript(skipDrawingTheWorld);
      const page = await context.newPage();
      page.on("pageerror", (error) => problems.push(error.stack));
      page.on("console", (message) => {
        if (/Content.Security.Policy/i.test(message.text())) problems.push(message.text());
      });
      return page;
    }
    try {
      await body(t, newPage);
    } finally {
      await browser.close();
      for (const problem of problems) t.diagnostic(problem);
    }
    assert.deepEqual(problems, []);
  };
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const sees = (scope, text) => scope.getByText(text, { exact: true }).filter({ visible: true }).first().waitFor();

export function hasFocus(locator) {
  return until(() => locator.evaluate((element) => element === document.activeElement), `the focus on ${locator}`);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function submitAccount(page, name, password = PASSWORD) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

/** Signs up at `url`, and waits until the player is in the lobby or a colony. */
export async function signUp(page, url, name) {
  await page.goto(url);
  await submitAccount(page, name);
  await button(page, "Menu").waitFor();
  return page;
}

export async function foundColony(page, name) {
  await page.getByLabel("Colony name").fill(name);
  await button(page, "Found a colony").click();
  await page.getByRole("heading", { name }).waitFor();
}

export async function inviteLink(page) {
  await button(page, "Invite").click();
  const link = await page.getByLabel("Invite link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** A card or a button in the window, by part of its name. */
export const card = (page, name) =>
  page.getByRole("dialog").getByRole("button", { name }).filter({ visible: true }).first();

/** What the browser has saved as the player's settings, before the page first loads. */
export function presetSettings(page, settings) {
  return page.addInitScript((text) => localStorage.setItem("gristmill.settings", text), JSON.stringify(settings));
}
