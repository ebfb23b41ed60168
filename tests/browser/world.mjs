// Playing in the world with keys and mouse, going by what the page shows.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../support/until.mjs";
import { sees } from "./browser.mjs";

const NEAR = 0.45;
const MS_PER_TILE = 130;
const LONGEST_PRESS_MS = 600;

const tagOf = (page, name) => page.locator(`.name-tag[data-name="${name}"]`);

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Where this page draws a player's avatar, once the frames that were under way have been drawn. */
export function placeOf(page, name) {
  return tagOf(page, name).evaluate(
    (tag) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          resolve({ x: Number(tag.dataset.x), y: Number(tag.dataset.y) });
        });
        observer.observe(tag, { attributeFilter: ["data-y"] });
      }),
  );
}

export function seesAt(page, name, place) {
  return until(async () => distance(await placeOf(page, name), place) < 0.1, `${name} at ${JSON.stringify(place)}`);
}

/** The release is not held up until a busy page has acknowledged the press. */
export async function hold(page, key, ms = LONGEST_PRESS_MS) {
  await Promise.all([page.keyboard.down(key), sleep(ms).then(() => page.keyboard.up(key))]);
}

/** Walks along one axis, looking again after each press, so that a press of the wrong length only costs another. */
export async function walkAlong(page, name, axis, goal) {
  const [less, more] = axis === "x" ? ["KeyA", "KeyD"] : ["KeyW", "KeyS"];
  await until(async () => {
    const gap = goal - (await placeOf(page, name))[axis];
    if (Math.abs(gap) < NEAR) return true;
    await hold(page, gap < 0 ? less : more, Math.min(LONGEST_PRESS_MS, Math.abs(gap) * MS_PER_TILE));
  }, `${name} to reach ${axis} = ${goal}`);
}

export async function walkTo(page, name, { x, y }) {
  await walkAlong(page, name, "y", y);
  await walkAlong(page, name, "x", x);
}

export async function stockOf(page) {
  const entries = await page
    .locator(".stock li")
    .evaluateAll((rows) => rows.map((row) => [row.dataset.item, Number(row.querySelector("data").value)]));
  return Object.fromEntries(entries);
}

/** Points at the ground until the ghost says that the site is `free` or `blocked`, trying each pixel in turn. */
export async function pointAtSite(page, state, pixels) {
  for (const { x, y } of pixels) {
    await page.mouse.move(x, y);
    if ((await page.locator(".world canvas").getAttribute("data-site")) === state) return { x, y };
  }
  throw new Error(`no site is ${state}`);
}

export async function say(page, text) {
  await page.keyboard.press("Enter");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Drags between two pixels, and waits for `meanwhile` before letting go. */
export async function drag(page, from, to, meanwhile) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await meanwhile?.();
  await page.mouse.up();
}

/** Holds E until the page shows `text`. */
export async function holdUntil(page, text) {
  await page.keyboard.down("e");
  await sees(page, text);
  await page.keyboard.up("e");
}

/** The share of the view's pixels that are near to pure magenta, which nothing in the game is. */
export async function magentaShare(page) {
  const picture = (await page.screenshot()).toString("base64");
  return page.evaluate(async (data) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data: bytes } = pen.getImageData(0, 0, image.width, image.height);
    let count = 0;
    for (let at = 0; at < bytes.length; at += 4)
      if (bytes[at] > 150 && bytes[at + 1] < 40 && bytes[at + 2] > 150) count++;
    return count / (bytes.length / 4);
  }, picture);
}
