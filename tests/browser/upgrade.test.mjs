// A site that a release wrote, with an admin's own edits and mod, is upgraded as the docs say and then played.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { belongings } from "../support/bots.mjs";
import { FAULTY_CLOCK } from "../support/faults.mjs";
import { audited } from "../support/market.mjs";
import { PASSWORD, ROOT, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, card, inBrowser, sees, submitAccount } from "./browser.mjs";
import { placeOf } from "./world.mjs";

const released = (name) => fs.readFileSync(path.join(ROOT, "tests/released", name));
const OLD_BACKUP = "data-backups/main-20261229T060000Z.backup";

async function upgradedSite(t) {
  const site = zlib.brotliDecompressSync(released("site-1.backup.br"));
  const server = new Server(t, {
    // With the system's clock unset, the game's goes on from where the site left it, whatever today is.
    env: FAULTY_CLOCK,
    files: { config: null, scripts: null, [OLD_BACKUP]: site, "clock-in-1970": "" },
    set: { "scripts.call_budget": "5s", "scripts.load_budget": "30s", "scripts.time_per_second": "1s" },
  });
  assert.equal((await server.run("restore", OLD_BACKUP, "--files", ".")).code, 0);
  const { updated } = JSON.parse((await server.run("upgrade", "--json")).stdout);
  assert.ok(updated.includes("scripts/console/init.lua"));
  for (const file of ["config/market.lua", "scripts/lottery/init.lua"]) assert.match(server.read(file), /-- Ours\.\n$/);
  const { code, stdout } = await server.run("check");
  assert.equal(code, 0, stdout);
  await server.start();
  return server;
}

test(
  "a site from the first release upgrades, and its players find everything that they had",
  inBrowser(async (t, newPage) => {
    const { players } = JSON.parse(released("site-1.json"));
    const server = await upgradedSite(t);
    const kept = await belongings(server, Object.keys(players));
    for (const [name, had] of Object.entries(players)) {
      const { id, roles, items, gear, colonies, golemsAndEggs } = kept[name];
      assert.deepEqual({ id, roles, items }, { id: had.id, roles: had.roles, items: had.items });
      assert.deepEqual(
        [gear.map(({ uid, level }) => [uid, level]), colonies.map(({ colony, members }) => [colony, members])],
        [had.gear.map(({ uid, level }) => [uid, level]), had.colonies.map(({ colony, members }) => [colony, members])],
      );
      assert.equal(golemsAndEggs, had.golemsAndEggs);
    }
    const listed = async () => (await server.admin("backup.list")).backups.find(({ file }) => file === OLD_BACKUP);
    assert.equal((await until(listed, "the old backup to be listed")).own, true);
    await server.admin("clock.advance", { seconds: "2d" });
    const logIn = (name) => server.post("/api/logins", { name, password: PASSWORD });
    assert.equal((await logIn("Bot 5")).body.error.code, "banned");
    const muted = await server.connect((await logIn("Bot 2")).body.token);
    await muted.call("colony.enter", { colony: players["Bot 2"].colonies[0].colony });
    assert.equal((await muted.refused("chat.say", { text: "Hello" })).code, "muted");
    assert.equal((await muted.call("catalog.show")).colony.walk_speed, 8);

    const page = await newPage({ viewport: { width: 1024, height: 640 } });
    const dialog = page.getByRole("dialog");
    await page.goto(server.url);
    await page.getByRole("tab", { name: "Log in" }).click();
    await submitAccount(page, "Bot 1");
    await page.locator(".colonies button").first().click();
    await placeOf(page, "Bot 1");
    await placeOf(page, "Bot 2");

    const menu = page.getByRole("navigation");
    const open = async (name) => {
      await button(menu, name).dispatchEvent("click");
      await menu.getByRole("button", { name, exact: true, expanded: true }).waitFor();
      await dialog.locator('.stack[aria-busy="false"]').first().waitFor();
    };
    const names = await menu.getByRole("button").evaluateAll((all) => all.map((one) => one.ariaLabel));
    assert.ok(names.length >= 10, names.join());
    for (const name of names) await open(name);

    await open("Gear");
    await card(page, "+7").waitFor();
    await open("Guestbook");
    await sees(dialog, "Signed 3 times");
    await button(dialog, "Sign").click();
    await sees(dialog, "Signed 4 times");
    await open("Golems");
    await card(page, /power/).click();
    await button(dialog, "Breed").waitFor();
    await open("Quarry");
    await button(page, "Go to the quarry").click();
    await page.getByRole("heading", { name: "Quarry" }).first().waitFor();

    assert.deepEqual((await server.admin("server.status")).faults, []);
    await audited(server);
    await server.admin("backup.now");
  }),
);
