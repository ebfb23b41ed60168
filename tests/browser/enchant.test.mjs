import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, card, foundColony, inBrowser, sees, signUp } from "./browser.mjs";

test(
  "a sword is made and enchanted until another player hears of it, and then at odds that an admin has changed",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const viewport = { width: 760, height: 640 };
    const ada = await signUp(await newPage({ viewport }), server.url, "Ada");
    await foundColony(ada, "Oakvale");
    const [{ colony }] = (await server.admin("player.show", { player: "Ada" })).colonies;
    const mason = await server.player("Mason");
    await button(ada, "Invite").click();
    await mason.call("colony.join", { code: (await ada.getByLabel("Invite link").inputValue()).split("=")[1] });
    await ada.keyboard.press("Escape");
    await server.admin("colony.grant", { colony, stock: { planks: 40, stone: 65 }, xp: 250 });
    await mason.call("colony.place_building", { kind: "smithy", x: 25, y: 25 });
    const bram = await signUp(await newPage({ viewport }), server.url, "Bram");
    const attempts = async () => (await server.admin("enchant.log", { player: "Ada" })).attempts;

    async function enchant() {
      const before = (await attempts()).length;
      await button(ada, "Enchant").click();
      return until(async () => (await attempts()).at(-before - 1), "the roll");
    }

    await ada.keyboard.press("x");
    await button(ada.getByRole("dialog"), "Smithy").click();
    await button(ada, "Make").first().click();
    await button(ada, "Back").click();
    await card(ada, /^Iron Sword/).click();
    await button(ada, "Equip").click();
    await server.admin("grant", { player: "Ada", item: "6575", count: 100 });
    await card(ada, /^Blessed Weapon Scroll/).click();
    for (let level = 1; level <= 3; level++) {
      await enchant();
      await sees(ada, `Success! It is now +${level}.`);
    }
    await enchant();
    await sees(ada, "Failure: only the scroll is lost.");
    const heard = sees(bram, "Ada made +5 Iron Sword shine");
    heard.catch(() => {});
    // A tier that makes +5 certain keeps the number of attempts fixed.
    server.write({ "config/vip/lucky.xml": '<vip name="lucky"><bonus enchant="4" /></vip>' });
    await server.admin("reload");
    await server.admin("vip.grant", { player: "Ada", tier: "lucky", duration: "1h" });
    await sees(ada, "With VIP lucky");
    await enchant();
    await heard;
    await server.admin("vip.revoke", { player: "Ada" });
    await sees(ada, "25% chance");

    await server.admin("role.grant", { player: "Bram", role: "admin" });
    await foundColony(bram, "Elmstead");
    await button(bram, "Enchant odds").click();
    await card(bram, /^Blessed Weapon Scroll \(D\)/).click();
    await button(bram, "Edit").nth(1).click();
    await bram.getByLabel("weaponChance", { exact: true }).fill("62,5");
    await button(bram, "Preview").click();
    await sees(bram, "With your changes");
    await button(bram, "Add a row").scrollIntoViewIfNeeded();
    const isInSight = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    assert.ok(await button(bram, "Save and apply").evaluate(isInSight));
    await sees(ada, "25% chance");
    await button(bram, "Save and apply").click();

    await sees(ada, "62.5% chance");
    const { before, chance, shown_chance } = await enchant();
    assert.deepEqual([before, chance, shown_chance], [5, 62.5, 62.5]);
    assert.match(server.read("config/enchant/blessed.xml"), /<!-- Grade D -->[^]*level="5" weaponChance="62,5"/);
  }),
);
