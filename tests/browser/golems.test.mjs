import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, card, foundColony, inBrowser, sees, signUp } from "./browser.mjs";
import { holdUntil, walkAlong, walkTo } from "./world.mjs";

// The first two bases, and the rock that is nearest to the first.
const ROCK = { x: 7.5, y: 15.9 };
const ADAS_PEDESTAL = { x: 8.5, y: 21.3 };
const BRAMS_DOORMAT = { x: 18.5, y: 28 };
const LANE = 20;

test(
  "a golem is mined, mounted and stolen, and its child hatches across a restart",
  inBrowser(async (t, newPage) => {
    const set = { "golem.drops.chance": 1, "quarry.theft.protection": 0, "quarry.theft.escape": "10m" };
    const server = await Server.start(t, { set });
    const show = (player) => server.admin("player.show", { player });
    const viewport = { width: 760, height: 600 };

    async function arrive(name, found) {
      const page = await signUp(await newPage({ viewport }), server.url, name);
      if (found) await foundColony(page, found);
      await page.keyboard.press("g");
      await button(page, "Base").click();
      await button(page, "Go to the quarry").click();
      await page.getByRole("heading", { name: "Quarry" }).waitFor();
      return page;
    }

    const ada = await arrive("Ada", "Oakvale");
    await walkTo(ada, "Ada", ROCK);
    await sees(ada.locator(".prompt"), "Mine");
    const found = ada.locator(".reveal-tag").waitFor();
    await holdUntil(ada, "You found a golem!");
    await found;
    await button(ada, "Carry").click();
    await walkTo(ada, "Ada", { x: ADAS_PEDESTAL.x, y: LANE });
    await walkAlong(ada, "Ada", "y", ADAS_PEDESTAL.y);
    await sees(ada.locator(".prompt"), "Mount");
    await ada.keyboard.press("e");
    await ada.locator(".actor-tag", { hasText: "/s" }).waitFor();
    const { cash, golems } = await show("Ada");
    const [{ uid, place }] = golems;
    assert.equal(place, "mounted");
    const purse = async () => Number((await ada.locator(".hud .item-count").innerText()).replace(/\D/g, ""));
    await until(async () => (await purse()) > cash, "the purse to grow");

    const bram = await arrive("Bram");
    await walkTo(bram, "Bram", { x: ADAS_PEDESTAL.x, y: LANE });
    await walkAlong(bram, "Bram", "y", ADAS_PEDESTAL.y);
    await sees(bram.locator(".prompt"), "Hold to steal");
    await holdUntil(bram, "Run to your base's doormat!");
    await sees(ada.locator(".prompt"), "Catch the thief");
    await ada.keyboard.press("e");
    await sees(bram, "Ada caught you.");
    await sees(bram.locator(".prompt"), "Hold to steal");
    await holdUntil(bram, "Run to your base's doormat!");
    await sees(ada, "Bram has your golem! Catch them and press E.");
    await walkTo(bram, "Bram", { x: 13, y: LANE });
    await walkTo(bram, "Bram", BRAMS_DOORMAT);
    await button(bram, "Put away").click();
    assert.deepEqual((await show("Ada")).golems, []);

    await walkTo(ada, "Ada", { x: 13, y: LANE });
    await walkTo(ada, "Ada", { x: 24, y: 42.3 });
    await sees(ada.locator(".prompt"), "Back to the colony");
    await ada.keyboard.press("e");
    await ada.getByRole("heading", { name: "Oakvale" }).waitFor();
    await ada.close();

    await server.admin("grant", { player: "Bram", golem: "steam:mythic:0.5", cash: 1e8 });
    await bram.keyboard.press("g");
    await card(bram, /^Mythic Steam/).click();
    await button(bram, "Breed").click();
    await button(bram, "Choose a parent").click();
    await card(bram, /power/).click();
    await button(bram, "Breed").click();
    await sees(bram, "Eggs: 1 of 1");

    await server.kill();
    await sees(bram, "Reconnecting…");
    await server.start();
    await bram.getByText("Reconnecting…").waitFor({ state: "hidden" });
    await bram.getByRole("heading", { name: "Quarry" }).waitFor();
    await server.admin("clock.advance", { seconds: 35 * 60 });
    await sees(bram.getByRole("dialog"), "Your egg has hatched!");
    await bram.getByRole("dialog").locator(".reveal button.item-face").click();
    await sees(bram, "Float 0.5000");
    const brood = (await show("Bram")).golems.map((golem) => (golem.uid === uid ? "stolen" : golem.origin));
    assert.deepEqual(brood.sort(), ["breed", "grant", "stolen"]);
    assert.equal((await server.run("audit")).code, 0);
  }),
);

test(
  "a new player is told that stealing ends their protection",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { set: { "quarry.reach": 100 } });
    const bram = await server.player("Bram");
    await bram.call("quarry.enter");
    const [golem] = (await server.admin("grant", { player: "Bram", golem: "stone:common:0.5" })).uids;
    await bram.call("quarry.mount", { golem, pedestal: 3 });
    await server.admin("clock.advance", { seconds: "31m" });

    const ada = await signUp(await newPage(), server.url, "Ada");
    await ada.keyboard.press("u");
    await button(ada, "Go to the quarry").click();
    await walkTo(ada, "Ada", { x: ADAS_PEDESTAL.x, y: LANE });
    await sees(ada.locator(".prompt"), "Hold to steal: it ends your own protection");
    await server.admin("clock.advance", { seconds: "31m" });
    await sees(ada.locator(".prompt"), "Hold to steal");
  }),
);

test(
  "a filter outlasts a dissolve, a double click buys once, and a theft raises the alarm while the Dex is open",
  inBrowser(async (t, newPage) => {
    const set = { "quarry.theft.protection": 0, "quarry.reach": 100 };
    const server = await Server.start(t, { set });
    const grant = async (player, gift) => (await server.admin("grant", { player, ...gift })).uids?.[0];
    const show = () => server.admin("player.show", { player: "Ada" });
    const ada = await signUp(await newPage({ viewport: { width: 1024, height: 640 } }), server.url, "Ada");
    await grant("Ada", { golem: "magma:legendary:0.5", cash: 100_000 });
    await grant("Ada", { golem: "sand:common:0.5", count: 3 });
    await grant("Ada", { item: "dust", count: 100 });

    await ada.keyboard.press("g");
    await ada.getByLabel("Rarity").selectOption({ label: "Common" });
    await card(ada, /^Legendary Magma/).waitFor({ state: "hidden" });
    await card(ada, /^Common Sand/).click();
    await button(ada, "Dissolve").click();
    await button(ada, "Yes").click();
    await button(ada, "Dissolve these (2)").click();
    await button(ada, "Yes").click();
    await sees(ada, "2 golems dissolved, for 2 dust.");
    assert.deepEqual(
      (await show()).golems.map(({ species }) => species),
      ["magma"],
    );

    await button(ada, "Base").click();
    await button(ada, "Add one").dblclick();
    await sees(ada, "Pedestals: 5");
    await button(ada, "Go to the quarry").click();
    await ada.getByRole("heading", { name: "Quarry" }).waitFor();
    assert.equal((await show()).cash, 98_000);

    const bram = await server.player("Bram");
    await bram.call("quarry.enter");
    await bram.call("market.list", { golem: await grant("Bram", { golem: "steam:rare:0.5" }), price: 1e7 });
    await ada.keyboard.press("k");
    await card(ada, /^Rare Steam/)
      .locator("img")
      .waitFor();
    await ada.keyboard.press("Escape");

    await ada.keyboard.press("e");
    await card(ada, /^Legendary Magma/).click();
    await sees(ada, "It is on its pedestal, and earning.");
    await ada.keyboard.press("n");
    await ada.getByRole("heading", { name: "Golem-Dex" }).waitFor();
    await bram.call("quarry.steal", { base: 1, pedestal: (await show()).golems[0].pedestal });
    await ada.locator(".notice.urgent", { hasText: "Bram has your golem!" }).waitFor();
  }),
);
