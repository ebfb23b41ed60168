// The whole game, through the page alone. The command line only gives what would take hours, and moves the clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { model } from "../support/model.mjs";
import { Server } from "../support/server.mjs";
import { raidEnds } from "../support/town.mjs";
import { until } from "../support/until.mjs";
import { button, card, foundColony, inBrowser, inviteLink, sees, signUp } from "./browser.mjs";
import { distance, holdUntil, pointAtSite, walkTo } from "./world.mjs";

const VIEWPORT = { width: 760, height: 600 };
const GROUND = [360, 400, 440, 470].flatMap((y) => [260, 500, 220, 540, 300, 460, 380].map((x) => ({ x, y })));
const SOUTH_OF_MILL = 34;
const ROCK = { x: 7.5, y: 15.9 };
const PRICE = 1e10;
// One blow fells a goblin from afar and each rock has a golem, so that nothing hangs on chance or on the frame rate.
// An archer would never come in reach of players who stand still.
const EASY = {
  "colony.goblins.grunt.health": 3,
  "colony.goblins.archer.every": 20,
  "colony.fight.reach": 5,
  "golem.drops.chance": 1,
  "quarry.swing": "100ms",
};

const closeWindow = (page) => button(page.getByRole("dialog"), "Close").click();

test(
  "two friends gather, build, recruit, craft, enchant, fight, mine, breed, sell and claim a quest",
  inBrowser(async (t, newPage) => {
    const writer = await model(t, "anthropic", [(draft) => ({ ...draft, name: "Orla Reed" })]);
    const server = await Server.start(t, { set: { ...EASY, ...writer.set }, env: writer.env });
    const show = (player) => server.admin("player.show", { player });
    const ada = await signUp(await newPage({ viewport: VIEWPORT }), server.url, "Ada");
    await foundColony(ada, "Oakvale");
    const link = await inviteLink(ada);
    const bram = await signUp(await newPage({ viewport: VIEWPORT }), link, "Bram");
    await sees(ada.getByRole("list", { name: "Members" }), "Bram");
    // She only watches, to know where things are.
    const scout = await server.player("Scout");
    await scout.call("colony.join", { code: link.split("=")[1] });
    const { colony, door, nodes } = await scout.event("colony.map");
    const doorstep = { x: door.x + 0.5, y: door.y + 0.8 };

    async function build(page, name) {
      await button(page, name).click();
      const site = await pointAtSite(page, "free", GROUND);
      await page.mouse.click(site.x, site.y);
      await scout.event("colony.changed", ({ buildings }) =>
        buildings?.some(({ kind }) => kind === name.toLowerCase()),
      );
    }

    await t.test("gather, and claim the quest for it", async () => {
      const near = nodes.filter(({ y }) => y > SOUTH_OF_MILL).sort((a, b) => distance(a, door) - distance(b, door));
      let gathered = 0;
      while (gathered < 20) {
        const { x, y } = near.shift();
        await walkTo(bram, "Bram", { x: x + 0.5, y: y + 0.5 });
        await bram.keyboard.down("e");
        await until(async () => {
          for (const { amount } of await scout.events("colony.gathered")) gathered += amount;
          return gathered >= 20 || (await bram.locator(".prompt").isHidden());
        }, "the node to be spent");
        await bram.keyboard.up("e");
      }
      const step = bram.locator(".hud .row", { hasText: "Gather 20 wood, stone or berries" });
      await button(step, "Claim").click();
      await until(async () => (await show("Bram")).cash === 50, "the reward");
      await walkTo(bram, "Bram", doorstep);
    });

    await t.test("build and recruit", async () => {
      await server.admin("colony.grant", { colony, stock: { wood: 150, stone: 150, food: 100, planks: 60 }, xp: 250 });
      await build(ada, "House");
      await build(ada, "Tavern");
      await until(async () => (await server.admin("visitor.queue", { colony })).ready.length, "the visitor");
      await server.admin("clock.advance", { seconds: 60 });
      await bram.keyboard.press("v");
      await button(bram, "Orla Reed").click();
      await card(bram, /^Hand over/).click();
      await sees(bram, "Orla Reed has moved in!");
      await closeWindow(bram);
    });

    await t.test("craft and enchant", async () => {
      await build(ada, "Smithy");
      await server.admin("grant", { player: "Ada", item: "955" });
      await ada.keyboard.press("x");
      await card(ada, "Smithy").click();
      await button(ada, "Make").first().click();
      await button(ada, "Back").click();
      await card(ada, /^Iron Sword/).click();
      await button(ada, "Equip").click();
      await card(ada, /^Weapon Scroll/).click();
      await button(ada, "Enchant").click();
      await sees(ada, "Success! It is now +1.");
      await closeWindow(ada);
    });

    await t.test("fight a raid", async () => {
      await ada.keyboard.press("c");
      await ada.getByRole("tab", { name: "Members" }).click();
      await button(ada, "Call the raid").click();
      await button(ada, "Yes").click();
      await closeWindow(ada);
      for (const page of [ada, bram]) await page.keyboard.down("e");
      await server.admin("clock.advance", { seconds: 25 });
      await bram.getByRole("region", { name: "Goblin raid!" }).waitFor();
      await raidEnds(scout);
      for (const page of [ada, bram]) await page.keyboard.up("e");
      assert.equal((await scout.call("colony.show")).raids_won, 1);
      assert.notEqual((await scout.events("colony.struck")).length, 0);
    });

    await t.test("mine and breed", async () => {
      await bram.keyboard.press("u");
      await button(bram, "Go to the quarry").click();
      await bram.getByRole("heading", { name: "Quarry" }).waitFor();
      await walkTo(bram, "Bram", ROCK);
      await holdUntil(bram, "You found a golem!");
      await bram.keyboard.down("e");
      await until(async () => (await show("Bram")).golems.length > 1, "a second golem");
      await bram.keyboard.up("e");
      await server.admin("grant", { player: "Bram", cash: 1e9 });
      await bram.keyboard.press("g");
      await card(bram, /power/).click();
      await button(bram, "Breed").click();
      await button(bram, "Choose a parent").click();
      await card(bram, /power/).click();
      await button(bram, "Breed").click();
      await sees(bram, "Eggs: 1 of 1");
      await server.admin("clock.advance", { seconds: "4h" });
      await bram.getByRole("dialog").locator(".reveal button.item-face").click();
    });

    await t.test("sell the child", async () => {
      await button(bram, "Sell").click();
      await bram.getByLabel("Price", { exact: true }).fill(String(PRICE));
      await button(bram, "Continue").click();
      await button(bram, "List it").click();
      await button(bram, "Take back").waitFor();
      await server.admin("grant", { player: "Ada", cash: PRICE });
      await ada.keyboard.press("k");
      await card(ada, /power/).click();
      await button(ada, "Buy").click();
      await button(ada, "Yes").click();
      await until(async () => (await show("Ada")).golems[0]?.origin === "breed", "the golem");
      await until(async () => (await show("Bram")).cash > PRICE * 0.9, "the money");
    });

    assert.equal((await server.run("audit")).code, 0);
  }),
);
