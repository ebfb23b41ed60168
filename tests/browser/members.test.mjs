import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, foundColony, inBrowser, inviteLink, sees, signUp } from "./browser.mjs";

test(
  "a colony needs a name, gives eight members eight colours, and can be renamed and deleted",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage({ viewport: { width: 1024, height: 640 } }), server.url, "Ada");
    await page.getByLabel("Colony name").fill("   ");
    await button(page, "Found a colony").click();
    await sees(page, "Give the colony a name.");
    await foundColony(page, "Okavale");

    const code = (await inviteLink(page)).split("=")[1];
    for (const name of ["Bram", "Cleo", "Dov", "Edda", "Finn", "Gus", "Hana"])
      await (await server.player(name)).call("colony.join", { code });
    const accents = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map(({ style }) => style.getPropertyValue("--accent")).sort());
    await until(async () => (await accents(".name-tag")).length === 8, "eight avatars");
    assert.equal(new Set(await accents(".name-tag")).size, 8);
    assert.deepEqual(await accents(".colony-card li"), await accents(".name-tag"));

    await page.keyboard.press("c");
    await page.getByRole("tab", { name: "Members" }).click();
    await page.getByLabel("The colony's name").fill("Oakvale");
    await button(page, "Rename").click();
    await page.locator(".colony-card h1", { hasText: "Oakvale" }).waitFor();
    await button(page, "Delete the colony").click();
    await page.getByLabel("Type its name to be sure").fill("Oakvale");
    await button(page, "Delete for good").click();
    await page.getByText("You have no colony yet.").waitFor();
  }),
);
