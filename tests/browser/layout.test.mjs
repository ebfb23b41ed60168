// Every screen of the shipped mods and the examples, and every sheet, can be read and pressed on a phone, at three sizes and in both languages.
// With SHOTS=FOLDER it also saves a picture of each, and with PIXELS=1 the world is in them.
// ONLY=REGEXP picks among names such as "small pt-BR market".
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { mod, ROOT, Server } from "../support/server.mjs";
import { enrich } from "../support/showcase.mjs";
import { inBrowser } from "./browser.mjs";
import { logIn, phone, SIZES } from "./fingers.mjs";
import { findFaults } from "./layout.mjs";
import { findScreens } from "./screen-finder.mjs";

const { SHOTS, ONLY = "" } = process.env;

const STAGEHAND = mod(
  "stagehand",
  `gm.command("stage.show", { player = gm.id(), screen = gm.id(), args = gm.any() }, function(_, args)
    gm.player(args.player):open(args.screen, args.args)
  end)`,
);

/** The client's own sheets, by what is pressed to reach each. */
const SHEETS = {
  hud: [],
  menu: [".phone-menu"],
  controls: [".phone-menu", ".own-buttons > :nth-child(1)"],
  settings: [".phone-menu", ".own-buttons > :nth-child(3)"],
  account: [".phone-menu", ".own-buttons > :nth-child(3)", "dialog .lucide-key-round"],
  invite: [".phone-menu", ".colony-card .button", "dialog input"],
  stock: [".stock-strip"],
  build: [".build-button"],
  placing: [".build-button", ".build-offer[aria-disabled=false]"],
  chat: [".chat-button"],
};

/** Runs in the page. All is laid out and nothing is painted. Without WebGL each picture is an icon of the same size. */
function withoutPixels() {
  addEventListener("DOMContentLoaded", () => (document.body.style.opacity = "0"));
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
  };
}

/** Gives Ada some of everything, and the arguments that only the world or a command would give her. */
async function furnish(server, ada, bram) {
  for (const player of ["Ada", "Bram"]) await server.admin("role.grant", { player, role: "admin" });
  const { colony } = await ada.call("colony.create", { name: "Willowbrook" });
  await server.admin("colony.set_up", { colony, preset: "city" });
  await bram.call("colony.join", await ada.call("colony.invite"));
  const [golems, [sold]] = [await enrich(ada), await enrich(bram)];
  await bram.call("market.list", { golem: sold, price: 480000 });
  await ada.call("market.list", { golem: golems.at(-1), price: 1250000 });
  const [piece] = (await bram.call("grant", { player: "Bram", item: "iron_sword" })).uids;
  await bram.call("auction.sell", { piece, price: 125000, hours: 24 });
  await ada.call("guilds.found", { name: "The Millers" });
  await server.admin("clock.advance", { seconds: "8h" });
  const { buildings, belts, colonists, visitors } = await ada.call("colony.show");
  return [
    ...[...new Map(buildings.map(({ kind, x, y }) => [kind, { x, y }])).values()],
    ...visitors.map(({ id }) => ({ visitor: id })),
    { belt: belts[0].id },
    { colonist: colonists[0].id },
    { golem: golems[0], price: 125000 },
    { base: 1, pedestal: 1 },
    { player: bram.id },
  ];
}

/** Runs in the page. Chooses a tab that has not been looked at, and says whether there was one. */
function chooseNextTab(label) {
  const tabs = [...document.querySelectorAll("[role=tab]")].filter((tab) => tab.checkVisibility());
  for (const tab of tabs) if (tab.ariaSelected === "true") tab.lookedAtFor = label;
  const next = tabs.findLast((tab) => tab.lookedAtFor !== label);
  next?.click();
  return !!next;
}

/** The faults of what the page shows, with each of its tabs chosen in turn. */
async function inspect(page, label) {
  const faults = [];
  for (let tab = 1; tab === 1 || (await page.evaluate(chooseNextTab, label)); tab++) {
    if (SHOTS) await page.screenshot({ path: path.join(SHOTS, `${label} ${tab}.png`.replaceAll(" ", "_")) });
    faults.push(...(await page.evaluate(findFaults)));
  }
  return [...new Set(faults)].map((fault) => `${label}: ${fault}`);
}

const click = (page, selector) => page.locator(selector).first().dispatchEvent("click");

const shutAll = (page) =>
  page.evaluate(async () => {
    for (
      let cross;
      (cross = [...document.querySelectorAll(":is(header, .touch-hint, .chat-entry) > button > .lucide-x")].at(-1));
    ) {
      cross.parentElement.click();
      await new Promise((resolve) => setTimeout(resolve));
    }
  });

/** The longer language at the narrowest size is the worst case, so only that has every form of each screen. */
const isWorst = (size, locale) => size === "small" && locale === "pt-BR";

test(
  "no text is clipped, broken or covered, and no button is small, on any screen of a phone",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, {
      files: STAGEHAND,
      examples: fs.readdirSync(path.join(ROOT, "examples")),
      set: { "server.requests_per_second": 5000 },
    });
    const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
    const { found, missed } = await findScreens(ada, await furnish(server, ada, bram));
    const faults = missed.map((name) => `nothing opens ${name}: add its arguments to furnish`);

    for (const locale of ["en", "pt-BR"]) {
      const page = await newPage({ ...phone(), locale, pixels: !!process.env.PIXELS });
      if (!SHOTS) await page.addInitScript(withoutPixels);

      /** A resize costs more than opening a screen, so each size is gone through whole. */
      async function atEachSize(views) {
        for (const [size, viewport] of Object.entries(SIZES)) {
          await page.setViewportSize(viewport);
          for (const { name, open, isFullest = true } of views) {
            const label = `${size} ${locale} ${name}`;
            if (!new RegExp(ONLY).test(label) || !(isFullest || isWorst(size, locale))) continue;
            await open?.();
            faults.push(...(await inspect(page, label)));
            await shutAll(page);
          }
        }
      }

      await page.goto(server.url);
      await page.locator("form").waitFor();
      await atEachSize([{ name: "sign-up" }]);
      const lobbyist = await server.connect(ada.token);
      await lobbyist.call("player.set_locale", { locale });
      await lobbyist.call("room.leave");
      await logIn(page, server, "Ada");
      await page.locator(`html[lang=${locale}] .colonies button`).waitFor();
      await atEachSize([{ name: "lobby" }]);
      await click(page, ".colonies button");
      await page.locator(".build-button").waitFor({ state: "attached" });
      await shutAll(page);

      const sheets = Object.entries(SHEETS).map(([name, selectors]) => ({
        name,
        async open() {
          for (const selector of selectors) await click(page, selector);
        },
      }));
      const screens = found.map(({ name, args, isFullest }, index) => ({
        name: isFullest ? name : `${name}-${index}`,
        isFullest,
        async open() {
          await bram.call("stage.show", { player: ada.id, screen: name, args });
          await page.waitForFunction(() => document.querySelector(".window .stack[aria-busy=false]"), null, {
            polling: 5,
          });
        },
      }));
      await atEachSize([...sheets, ...screens]);
      await page.close();
    }
    t.diagnostic(`${found.length} forms of ${found.filter(({ isFullest }) => isFullest).length} screens`);
    for (const fault of faults) t.diagnostic(fault);
    assert.equal(faults.length, 0);
  }),
);
