import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { button, foundColony, inBrowser, sees, signUp } from "./browser.mjs";
import { say } from "./world.mjs";

const USHER = mod(
  "usher",
  `gm.channel("all", { label = "Everyone", chat = "/e" }, function() return gm.online() end)
  gm.screen("foyer", function() return gm.ui.button({ label = "Go in", screen = "hall" }) end)
  gm.screen("hall", function() return gm.ui.text("The hall") end)
  gm.command("usher.open", function() gm.player("Ada"):open("foyer") end)
  gm.command("usher.close", { screen = gm.id({ optional = true }) }, function(_, args) gm.player("Ada"):close(args.screen) end)`,
);

test(
  "a channel's line has its label and no speech bubble, and a mod can close a screen",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: USHER });
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oakvale");
    await say(page, "Aloud");
    await page.getByText("Aloud").nth(1).waitFor();
    await say(page, "/e Quietly");
    await page.getByRole("log").getByText("[Everyone] Ada: Quietly").waitFor();
    assert.equal(await page.getByText("Quietly").count(), 1);

    const bram = await server.player("Bram");
    await bram.call("usher.open");
    await button(page, "Go in").click();
    await sees(page, "The hall");
    await bram.call("usher.close", { screen: "backpack" });
    await bram.call("usher.close", { screen: "hall" });
    await button(page, "Go in").waitFor();
    await bram.call("usher.close");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
  }),
);
