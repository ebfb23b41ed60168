import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { button, inBrowser, signUp } from "./browser.mjs";

test(
  "the console leads to the server's own manual, whose search finds a method with nothing from the network",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const game = await newPage();
    await signUp(game, server.url, "Ada");
    await server.admin("role.grant", { player: "Ada", role: "admin" });
    await button(game, "Admin").click();
    const opened = game.context().waitForEvent("page");
    await game.getByRole("link", { name: "Manual" }).click();
    await (await opened).getByRole("heading", { name: "The console" }).waitFor();

    const page = await newPage({ viewport: { width: 1280, height: 720 } });
    const hosts = new Set();
    page.context().on("request", (request) => hosts.add(new URL(request.url()).origin));
    await page.goto(`${server.url}/manual`);
    await page.getByRole("textbox", { name: "Search" }).pressSequentially("Player:give_unique");
    await page.locator('.md-search-result a[href$="items.html#playergive_unique"]').click();
    await page.getByRole("heading", { name: "Player:give_unique" }).waitFor();
    assert.deepEqual([...hosts], [server.url]);
  }),
);
