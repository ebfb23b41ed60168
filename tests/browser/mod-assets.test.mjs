import assert from "node:assert/strict";
import { test } from "node:test";
import { binaryGem, MAGENTA } from "../support/gltf.mjs";
import { mod, Server } from "../support/server.mjs";
import { foundColony, inBrowser, signUp } from "./browser.mjs";

/** A quarter of a second of silence: 8-bit mono at 8 kHz. */
const WAV = Buffer.concat([
  Buffer.from(
    "RIFF\xf4\x07\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\xd0\x07\0\0",
    "latin1",
  ),
  Buffer.alloc(2000, 128),
]);

const SOURCE = `local ui = gm.ui
  local logo, ding = gm.image("art.logo", "logo.png"), gm.sound("art.ding", "ding.wav")
  gm.item("art.gem", { name = "Gem" })
  gm.model("item.art.gem", { file = "gem.glb" })
  gm.command("art.ring", function(player) player:play(ding) end)
  gm.screen("art", { menu = { key = "z" } }, function()
    return ui.panel({ title = "Art", ui.image(logo, { label = "Logo", height = 3 }), ui.item({ item = "art.gem" }),
      ui.button({ label = "Ring", icon = logo, command = "art.ring" }) })
  end)`;

test(
  "a mod's image is shown, its model pictures an item, and its sound is played",
  inBrowser(async (t, newPage) => {
    const files = { "scripts/art/logo.png": MAGENTA, "scripts/art/ding.wav": WAV, "scripts/art/gem.glb": binaryGem() };
    const server = await Server.start(t, { files: { ...files, ...mod("art", SOURCE) } });
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oakvale");
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      window.played = [];
      AudioBufferSourceNode.prototype.start = function (...args) {
        window.played.push(this.buffer.duration);
        start.apply(this, args);
      };
    });
    await page.keyboard.press("z");
    const ring = page.getByRole("button", { name: "Ring" });
    for (const image of [page.getByAltText("Logo"), ring.locator("img")])
      assert.ok(await image.evaluate((element) => element.decode().then(() => element.clientHeight > 10)));
    await page.locator('.item:has-text("Gem") img[src^="data:"]').waitFor();
    await ring.click();
    await page.waitForFunction(() => window.played.some((seconds) => Math.abs(seconds - 0.25) < 0.001));
  }),
);
