import assert from "node:assert/strict";
import { test } from "node:test";
import { model } from "../support/model.mjs";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, foundColony, inBrowser, inviteLink, sees, signUp } from "./browser.mjs";
import { pointAtSite, walkTo } from "./world.mjs";

const NAME = "<b>Orla</b> Reed";
const LORE = 'I kept bees until they learned to write <img src="x" onerror="alert(1)">.';
const GROUND = [300, 330, 360].flatMap((y) => [360, 280, 440, 200, 520].map((x) => ({ x, y })));

test(
  "a tavern brings a visitor, whose words stay text, and who goes to work once her quest is done",
  inBrowser(async (t, newPage) => {
    const { set, env } = await model(t, "anthropic", [(draft) => ({ ...draft, name: NAME, lore: LORE })]);
    const server = await Server.start(t, { set: { ...set, "colony.buildings.farm.work": "3s" }, env });
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oakvale");
    const scout = await server.player("Scout");
    await scout.call("colony.join", { code: (await inviteLink(page)).split("=")[1] });
    const { colony, door } = await scout.call("colony.show");
    await server.admin("colony.grant", { colony, stock: { wood: 150, stone: 100, food: 50 } });
    await scout.call("colony.place_building", { kind: "house", x: door.x - 4, y: door.y - 3 });
    await scout.call("colony.place_building", { kind: "farm", x: door.x + 2, y: door.y - 3 });

    await page.getByRole("button", { name: "Tavern" }).click();
    const site = await pointAtSite(page, "free", GROUND);
    await page.mouse.click(site.x, site.y);
    await until(async () => (await server.admin("visitor.queue", { colony })).ready.length, "the model's visitor");
    await server.admin("clock.advance", { seconds: 60 });
    await page.locator(".visitor-tag").waitFor();

    await page.keyboard.press("Escape");
    await page.keyboard.press("v");
    await button(page, NAME).click();
    await sees(page, LORE);
    await sees(page, "Swift");
    await page
      .getByText(/Leaves in/)
      .last()
      .waitFor();
    assert.equal(await page.getByRole("dialog").locator("img[src=x]").count(), 0);
    await page.getByRole("button", { name: /^Hand over/ }).click();
    await sees(page, `${NAME} has moved in!`);

    while (await page.getByRole("dialog").count()) await page.keyboard.press("Escape");
    await walkTo(page, "Ada", { x: door.x + 1.5, y: door.y + 0.5 });
    const tag = page.locator(".colonist-tag");
    await sees(tag, NAME);
    await sees(tag, "Working: Farm");
  }),
);

/** How many pixels of the page are the silhouettes' yellow. */
async function silhouettePixels(page) {
  return page.evaluate(
    async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      return pixels.filter((abgr) => abgr === 0xff7ae2ff).length;
    },
    (await page.screenshot()).toString("base64"),
  );
}

test(
  "a visitor who stands behind the Mill shows through it",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { set: { "colony.visitors.first": "10m" } });
    const scout = await server.player("Scout");
    const { colony } = await scout.call("colony.create", { name: "Oakvale" });
    await server.admin("colony.grant", { colony, stock: { wood: 50 } });
    await scout.call("colony.place_building", { kind: "tavern", x: 30, y: 25 });
    await server.admin("clock.advance", { seconds: "10m" });
    const { code } = await scout.call("colony.invite");
    const page = await signUp(await newPage({ pixels: true }), `${server.url}/#join=${code}`, "Ada");
    await page.locator(".visitor-tag").waitFor();
    await until(async () => (await silhouettePixels(page)) > 100, "the silhouette");
  }),
);
