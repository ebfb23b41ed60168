// Pictures every scene and screen: node tests/browser/gallery.mjs FOLDER [WIDTHxHEIGHT] [LOCALE] [PART...]
// MODELS may name a folder with a models.lua and its models/, to draw with.
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { mod, PASSWORD, Server } from "../support/server.mjs";
import { enrich, foundShowTown } from "../support/showcase.mjs";
import { until } from "../support/until.mjs";
import { inBrowser, presetSettings, press } from "./browser.mjs";
import { walkTo } from "./world.mjs";

const [folder, size = "1280x720", locale = "en-US", ...wanted] = process.argv.slice(2);
const [width, height] = size.split("x").map(Number);

const STAGEHAND = mod(
  "stagehand",
  `gm.command("stage.show", { player = gm.id(), screen = gm.id(), args = gm.any() }, function(_, args)
    gm.player(args.player):open(args.screen, args.args)
  end)`,
);

const GENEROUS = { "golem.drops.chance": 1, "colony.raids.goblins": 12, "colony.goblins.grunt.health": 90 };

const PARTS = {
  async front({ page, server, shoot }) {
    await page.context().clearCookies();
    await page.goto(server.url);
    await shoot("sign-up");
    await logIn(page, server, "Cleo");
    await shoot("lobby");
    await page.locator("form input").fill("Oakvale");
    await page.keyboard.press("Enter");
    await page.locator(".world canvas").waitFor();
    await shoot("first-minute");
  },

  async town({ page, server, enter, shoot }) {
    await server.admin("role.take", { player: "Ada", role: "admin" });
    await enter("high");
    await shoot("town", 4000);
    await page.keyboard.press("r");
    await shoot("town-turned");
    await page.mouse.move(width / 2, height / 2);
    await page.mouse.wheel(0, -700);
    await shoot("town-near");
    await page.mouse.wheel(0, 1400);
    await press(page, "r", "r", "r");
    await shoot("town-far");
  },

  async screens({ page, server, enter, shoot, show, town, golems, bram }) {
    await server.admin("role.grant", { player: "Ada", role: "admin" });
    await enter();
    const { listing } = await bram.call("market.list", { golem: (await enrich(bram))[0], price: 480000 });
    const [mill] = town.buildings;
    const screens = {
      colony: {},
      "colony.log": {},
      "colony.building": { x: mill.x, y: mill.y },
      "colony.colonist": { colonist: town.colonists[0].id },
      visitors: {},
      quests: {},
      backpack: {},
      mailbox: {},
      gear: {},
      smithy: {},
      golems: {},
      "golems.inspect": { golem: golems[3] },
      "golems.base": {},
      "golems.breeding": { a: golems[0], b: golems[1] },
      dex: {},
      "dex.boards": {},
      market: {},
      "market.listing": { listing },
      "market.listings": {},
      shop: {},
      "shop.product": { product: "hunters_luck" },
      lottery: {},
      admin: {},
      "enchant.admin": {},
    };
    for (const [screen, args] of Object.entries(screens)) {
      await show(screen, args);
      await shoot(screen.replace(".", "-"));
      const tabs = await page.locator(".window:visible [role=tablist]").first().getByRole("tab").all();
      for (const [index, tab] of [...tabs.entries()].slice(1)) {
        await tab.click();
        await shoot(`${screen.replace(".", "-")}-${index + 1}`, 300);
      }
      await page.keyboard.press("Escape");
    }
  },

  async moments({ page, server, enter, shoot, show, golems }) {
    await enter();
    await page.keyboard.press("?");
    await shoot("key-guide");
    await page.keyboard.press("Escape");
    await page.locator(".corner-buttons button").last().click();
    await shoot("settings");
    await page.keyboard.press("Escape");
    const { gear } = await server.admin("player.show", { player: "Ada" });
    await show("gear.piece", { item: gear[0].uid, scroll: "6575" });
    await shoot("anvil");
    await page.locator(".window .button.primary").last().click();
    await shoot("anvil-wait", 0);
    await page.locator(".reveal[data-phase=revealed]").waitFor();
    await shoot("anvil-result", 0);
    await page.keyboard.press("Escape");
    await show("golems.breeding", { a: golems[0], b: golems[5] });
    await page.locator(".window .button.primary").first().click();
    await shoot("egg");
    await server.admin("clock.advance", { seconds: "15m" });
    await page.locator(".reveal[data-phase=revealed]").first().waitFor();
    await shoot("hatching", 0);
  },

  async seasons({ server, enter, shoot, bram, town }) {
    await enter();
    await bram.call("colony.call_raid");
    await server.admin("clock.advance", { seconds: 28 });
    await bram.event("colony.changed", ({ battle }) => battle);
    await shoot("raid-alarm", 300);
    const isNear = ({ x, y }) => Math.hypot(x - town.door.x, y - town.door.y) < 7;
    await bram.event("colony.changed", ({ battle }) => battle?.goblins?.some(isNear));
    await shoot("raid", 0);
    await until(async () => {
      await server.admin("clock.advance", { seconds: "6h" });
      return (await bram.call("colony.show")).winter;
    }, "winter");
    await shoot("winter", 9000);
  },

  async quarry({ page, server, bram, enter, shoot }) {
    await enter();
    await page.keyboard.press("u");
    await page.locator(".window .button.primary").first().click();
    await page.locator(".signpost").first().waitFor();
    await shoot("quarry");
    await walkTo(page, "Ada", { x: 7.5, y: 15.9 });
    await page.keyboard.press("e");
    await shoot("quarry-weak-spot", 300);
    await page.keyboard.down("e");
    await page.locator(".reveal-tag").waitFor();
    await page.keyboard.up("e");
    await shoot("quarry-find", 0);
    await page.locator(".hud-screen .button.primary:visible").last().click();
    await walkTo(page, "Ada", { x: 8.5, y: 20 });
    await walkTo(page, "Ada", { x: 8.5, y: 21.3 });
    await page.keyboard.press("e");
    await walkTo(page, "Ada", { x: 8.5, y: 19.6 });
    await walkTo(page, "Ada", { x: 13, y: 19.6 });
    await page.keyboard.press("-");
    await shoot("quarry-base");
    await bram.call("quarry.enter");
    await server.admin("clock.advance", { seconds: "5m" });
    await walkTo(page, "Ada", { x: 13, y: 29.5 });
    await walkTo(page, "Ada", { x: 21.5, y: 29.5 });
    await shoot("quarry-boulder");
  },
};

async function logIn(page, server, name) {
  await page.request.post(`${server.url}/api/logins`, { data: { name, password: PASSWORD } });
  await page.goto(server.url);
}

test(
  "the gallery",
  inBrowser(async (t, newPage) => {
    fs.mkdirSync(folder, { recursive: true });
    const server = new Server(t, { files: STAGEHAND, set: GENEROUS });
    if (process.env.MODELS) fs.cpSync(process.env.MODELS, server.path("config"), { recursive: true });
    await server.start();
    const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
    await server.signUp("Cleo");
    for (const player of ["Ada", "Bram"]) await server.admin("role.grant", { player, role: "admin" });
    await foundShowTown(ada, 24);
    const golems = await enrich(ada);
    await bram.call("colony.join", await ada.call("colony.invite"));
    await server.admin("clock.advance", { seconds: 20 * 60 });
    const town = await bram.call("colony.show");
    const page = await newPage({ pixels: true, viewport: { width, height }, locale, reducedMotion: "no-preference" });
    await page.addInitScript(() => localStorage.clear());
    const helpers = {
      // Without a graphics card, high quality takes seconds for a frame.
      async enter(graphics = "low") {
        await presetSettings(page, { graphics });
        await logIn(page, server, "Ada");
        await page.locator(".colonies button").click();
        await page.locator(".name-tag").first().waitFor();
      },
      show: (screen, args) => bram.call("stage.show", { player: ada.id, screen, args }),
      async shoot(name, afterMs = 1000) {
        await sleep(afterMs);
        const blanks = page.locator(".window:visible .picture:empty, .hud .picture:empty");
        const isAnyInView = (all) =>
          all.some((each) => each.checkVisibility() && each.getBoundingClientRect().bottom < innerHeight * 0.9);
        if (afterMs) await until(async () => !(await blanks.evaluateAll(isAnyInView)), "the pictures");
        await page.screenshot({ path: path.join(folder, `${name}.png`) });
      },
    };
    for (const part of wanted.length ? wanted : Object.keys(PARTS))
      await PARTS[part]({ page, server, town, golems, bram, ...helpers });
  }),
);
