import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { button, inBrowser, sees, signUp } from "./browser.mjs";

const GALLERY = mod(
  "gallery",
  `
local ui = gm.ui
local state = gm.store("state")

gm.look("toy.top", { { shape = "cone", size = { 1, 1, 1 }, color = "#ffffff", accent = true } })

gm.screen("gallery", { menu = { label = "Gallery" } }, function()
  local cards = { columns = 2 }
  for i = 1, 300 do
    cards[i] = ui.item({ label = "Top " .. i, figure = { look = "toy.top", accent = i % 2 == 0 and "#ff0000" or "#0000ff" } })
  end
  local person = { skin = "#00ff00", hair = "#000000", clothes = "#000000", parts = { "hair.bun", "hat.unknown" } }
  return ui.panel({ title = "Gallery", ui.figure({ person = person }), ui.grid(cards) })
end)

gm.command("gallery.spin", {}, function()
  state:set("spins", (state:get("spins") or 0) + 1)
end)

gm.screen("spinner", { menu = { label = "Spinner" } }, function()
  local spins = state:get("spins")
  return ui.panel({
    title = "Spinner",
    ui.button({ label = "Spin", command = "gallery.spin" }),
    spins and ui.reveal({ key = tostring(spins), seconds = 10, label = "Spinning", ui.text("Result " .. spins) }),
  })
end)`,
);

/** Which of red, green and blue a picture has most of. */
function mainChannel(image) {
  return image.evaluate(async (element) => {
    await element.decode();
    const context = new OffscreenCanvas(16, 16).getContext("2d");
    context.drawImage(element, 0, 0, 16, 16);
    const sums = [0, 0, 0, 0];
    context.getImageData(0, 0, 16, 16).data.forEach((value, index) => (sums[index % 4] += value));
    return ["red", "green", "blue"][sums.indexOf(Math.max(...sums.slice(0, 3)))];
  });
}

async function open(t, newPage, screen) {
  const server = await Server.start(t, { files: GALLERY });
  const page = await signUp(await newPage(), server.url, "Ada");
  await button(page, screen).click();
  return page;
}

test(
  "figures take their accents, and are pictured only once they are in view",
  inBrowser(async (t, newPage) => {
    const page = await open(t, newPage, "Gallery");
    const card = (index) => page.locator(".window .item").nth(index);
    assert.equal(await mainChannel(page.locator(".figure img")), "green");
    assert.equal(await mainChannel(card(0).locator("img")), "blue");
    assert.equal(await mainChannel(card(1).locator("img")), "red");
    assert.equal(await card(299).locator("img").count(), 0);
    await card(299).scrollIntoViewIfNeeded();
    assert.equal(await mainChannel(card(299).locator("img")), "red");
  }),
);

test(
  "a reveal keeps its result back, once for each key",
  inBrowser(async (t, newPage) => {
    const page = await open(t, newPage, "Spinner");
    await page.clock.install();
    for (const result of ["Result 1", "Result 2"]) {
      await button(page, "Spin").click();
      await sees(page, "Spinning");
      assert.equal(await page.getByText(/Result/).count(), 0);
      await page.clock.fastForward(10_000);
      await sees(page, result);
    }
    await page.keyboard.press("Escape");
    await button(page, "Spinner").click();
    assert.equal(await page.locator(".reveal").innerText(), "Result 2");
  }),
);
