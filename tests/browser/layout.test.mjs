// Every shipped screen and sheet can be read and pressed on a phone, at three sizes and in both languages.
// With SHOTS=FOLDER it also saves a picture of each, and with PIXELS=1 the world is in them.
// ONLY=REGEXP picks among names such as "small pt-BR market".
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { enrich, foundShowTown } from "../support/showcase.mjs";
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
  invite: [".phone-menu", ".colony-card .button"],
  stock: [".stock-strip"],
  build: [".build-button"],
  placing: [".build-button", ".build-offer[aria-disabled=false]"],
  chat: [".chat-button"],
};

/** Runs in the page. Without WebGL each picture is an icon of the same size, and costs nothing. */
function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
  };
}

/** Gives Ada some of everything, and the arguments that only the world or a command would give her. */
async function furnish(server, ada, bram) {
  for (const player of ["Ada", "Bram"]) await server.admin("role.grant", { player, role: "admin" });
  await foundShowTown(ada, 6);
  await bram.call("colony.join", await ada.call("colony.invite"));
  const [golems, [sold]] = [await enrich(ada), await enrich(bram)];
  await bram.call("market.list", { golem: sold, price: 480000 });
  await ada.call("market.list", { golem: golems.at(-1), price: 1250000 });
  await server.admin("clock.advance", { seconds: "8h" });
  const { buildings, colonists, visitors } = await ada.call("colony.show");
  return [
    ...[...new Map(buildings.map(({ kind, x, y }) => [kind, { x, y }])).values()],
    ...visitors.map(({ id }) => ({ visitor: id })),
    { colonist: colonists[0].id },
    { golem: golems[0], price: 125000 },
    { base: 1, pedestal: 1 },
    { player: bram.id },
  ];
}

/** Checks what the page shows, with each of its tabs chosen in turn. Gives the faults. */
async function inspect(page, name) {
  const faults = [];
  const chooseNextTab = () => {
    const tabs = [...document.querySelectorAll("[role=tab]")].filter((tab) => tab.checkVisibility());
    for (const tab of tabs) tab.wasChosen ||= tab.ariaSelected === "true";
    const next = tabs.findLast((tab) => !tab.wasChosen);
    next?.click();
    return !!next;
  };
  for (let tab = 1; tab === 1 || (await page.evaluate(chooseNextTab)); tab++) {
    if (SHOTS) await page.screenshot({ path: path.join(SHOTS, `${name} ${tab}.png`.replaceAll(" ", "_")) });
    faults.push(...(await page.evaluate(findFaults)));
  }
  return [...new Set(faults)].map((fault) => `${name}: ${fault}`);
}

const click = (page, selector) => page.locator(selector).first().dispatchEvent("click");

async function shutAll(page) {
  await page.waitForFunction(() => {
    const cross = [...document.querySelectorAll("button > .lucide-x")].at(-1);
    cross?.parentElement.click();
    return !cross;
  });
}

test(
  "no text is clipped, broken or covered, and no button is small, on any screen of a phone",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: STAGEHAND, set: { "server.requests_per_second": 5000 } });
    const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
    const { found, missed } = await findScreens(ada, await furnish(server, ada, bram));
    const page = await newPage({ ...phone(), pixels: !!process.env.PIXELS });
    if (!SHOTS) await page.addInitScript(withoutWebGl);
    const faults = [];

    async function atEachSize(locale, name, show) {
      const sizes = Object.keys(SIZES).filter((size) => new RegExp(ONLY).test(`${size} ${locale} ${name}`));
      if (sizes.length === 0) return;
      await show?.();
      for (const size of sizes) {
        await page.setViewportSize(SIZES[size]);
        await page.evaluate(async () => {
          for (const tab of document.querySelectorAll("[role=tab]")) tab.wasChosen = false;
          await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        });
        faults.push(...(await inspect(page, `${size} ${locale} ${name}`)));
      }
      await shutAll(page);
    }

    for (const locale of ["en", "pt-BR"]) {
      await page.addInitScript(
        (tag) => Object.defineProperty(navigator, "languages", { value: [tag], configurable: true }),
        locale,
      );
      await page.context().clearCookies();
      await page.goto(server.url);
      await page.evaluate(() => localStorage.clear());
      await atEachSize(locale, "sign-up", () => page.locator("form").waitFor());
      await logIn(page, server, "Ada");
      await page.locator(`html[lang=${locale}] .colonies button`).waitFor();
      await atEachSize(locale, "lobby");
      await click(page, ".colonies button");
      await page.locator(".build-button").waitFor({ state: "attached" });
      await shutAll(page);

      for (const [name, selectors] of Object.entries(SHEETS)) {
        const open = async () => {
          for (const selector of selectors) await click(page, selector);
          if (name === "invite") await page.locator("dialog input").waitFor();
        };
        await atEachSize(locale, name, open);
      }
      for (const { name, args } of found) {
        const open = async () => {
          await bram.call("stage.show", { player: ada.id, screen: name, args });
          await page.waitForFunction(() => document.querySelector(".window .stack[aria-busy=false]"));
        };
        await atEachSize(locale, name, open);
      }
    }
    t.diagnostic(`${found.length} screens`);
    for (const fault of faults) t.diagnostic(fault);
    assert.equal(
      [...faults, ...missed.map((name) => `nothing opens ${name}: add its arguments to furnish`)].join("\n"),
      "",
    );
  }),
);
