// The example game, on a site that has nothing else.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, inBrowser, sees, signUp } from "./browser.mjs";
import { hold, holdUntil, placeOf } from "./world.mjs";

/** Spares the test the long walks and the long fights. */
const SHORTCUTS = mod(
  "shortcuts",
  `local function beside(player, actor)
    player:set_health(1000, 1000)
    player:move_to(actor.x, actor.y)
  end
  gm.command("shortcuts.rat", { player = gm.id() }, function(_, args)
    local player = gm.player(args.player)
    beside(player, player:room():actors("crypt.rat")[1])
  end)
  gm.command("shortcuts.stairs", { player = gm.id() }, function(_, args)
    local player = gm.player(args.player)
    local grate = player:room():markers("grate")[1]
    player:room():set_tile(grate.x, grate.y, ">")
    player:move_to(grate.x, grate.y)
  end)
  gm.command("shortcuts.king", { player = gm.id() }, function(_, args)
    local player = gm.player(args.player)
    local king = player:room():actors("crypt.king")[1]
    king:set_health(6)
    beside(player, king)
  end)`,
);

async function mentionsNoColony(page) {
  assert.doesNotMatch(await page.locator("body").evaluate((body) => body.outerHTML), /colon(y|ies)|town|quarry/i);
}

test(
  "a player comes in at the crypt's own door, fights down to the king, and is on its leaderboard",
  inBrowser(async (t, newPage) => {
    const server = new Server(t);
    for (const folder of ["config", "scripts"]) fs.rmSync(server.path(folder), { recursive: true, force: true });
    assert.equal((await server.run("init", ".", "--example", "crypt")).code, 0);
    server.write(SHORTCUTS);
    await server.start();
    const page = await signUp(await newPage({ viewport: { width: 960, height: 640 } }), server.url, "Ada");
    const { player } = await (await page.request.get(`${server.url}/api/me`)).json();
    const stagehand = await server.player("Bram");
    const skipTo = (what) => stagehand.call(`shortcuts.${what}`, { player: player.id });

    await page.getByRole("heading", { name: "The Crypt" }).waitFor();
    await mentionsNoColony(page);
    await button(page, "Enter the crypt").click();
    await sees(page, "Old Marrow");
    for (const dialog of ["Controls", "Menu"]) {
      await button(page, dialog).click();
      await page.getByRole("heading", { name: dialog }).waitFor();
      await mentionsNoColony(page);
      await page.keyboard.press("Escape");
    }

    await until(async () => {
      await hold(page, "KeyW");
      return (await placeOf(page, "Ada")).y < 4;
    }, "Ada at the way down");
    await sees(page.locator(".prompt"), "Go down");
    await page.keyboard.press("e");
    await button(page, "Go alone").click();
    await sees(page, "40 / 40");

    await skipTo("rat");
    await page.keyboard.down("e");
    await page.getByText(/^Silver [1-9]/).waitFor();
    await page.keyboard.up("e");
    for (const next of [/^Floor 2/, /^Floor 3/, /^Floor 4/, "Slay the Bone King"]) {
      await skipTo("stairs");
      await page.getByText(next).waitFor();
    }
    await page.getByRole("meter", { name: "The Bone King" }).waitFor();
    await skipTo("king");
    await holdUntil(page, /^The king is dust/);

    await button(page, "Leave").click();
    await page.getByRole("cell", { name: "Ada" }).waitFor();
  }),
);
