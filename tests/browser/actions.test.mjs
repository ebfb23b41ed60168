// What the screen system promises for every mod: see docs/screens.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, foundColony, inBrowser, sees, signUp } from "./browser.mjs";

const SHED = `local ui, gone, state = gm.ui, gm.store("gone"), gm.store("state")
local function price() return 100 * (1 + (state:get("bought") or 0)) end
gm.command("shed.scrap", { tools = gm.list(gm.integer()) }, function(_, args)
  for _, tool in ipairs(args.tools) do gone:set(tool, true) end
end)
gm.command("shed.buy", { price = gm.integer() }, function(_, args)
  gm.check_price(args.price, price())
  state:add("bought", 1)
end)
gm.command("shed.sweep", {}, function() state:add("swept", 1) end)
gm.command("shed.name", { name = gm.text(40), worth = gm.integer(1, 1000000) }, function(_, args) state:set("name", args.name) end)
gm.command("shed.alarm", {}, function(player)
  player:toast("Fire!", "urgent")
  for i = 1, 5 do player:toast("Gossip " .. i) end
end)
gm.command("shed.tally", {}, function() return { swept = state:get("swept"), bought = state:get("bought"), gone = #gone:scan() } end)

local ARGS = { kind = gm.choice({ "any", "odd" }, { default = "any" }), page = gm.integer(1, nil, { default = 1 }) }
gm.screen("shed", { menu = { label = "Shed" }, args = ARGS }, function(_, args)
  local tools = {}
  for tool = 1, 90 do
    if not gone:get(tool) and (args.kind == "any" or tool % 2 == 1) then tools[#tools + 1] = tool end
  end
  local page = gm.page(#tools, args.page, 15)
  local list = { page = page.number, pages = page.count }
  for i = page.first, page.last do
    list[#list + 1] = ui.row({ key = tostring(tools[i]),
      ui.button({ label = "Scrap", tooltip = "No. " .. tools[i], command = "shed.scrap", args = { tools = { tools[i] } } }),
      ui.button({ label = "Tool " .. tools[i], screen = "shed.tool", args = { tool = tools[i] } }) })
  end
  local kinds = { { value = "any", label = "Any" }, { value = "odd", label = "Odd" } }
  return ui.panel({ title = "Shed",
    ui.form({ screen = "shed", submit = "Apply", ui.select({ name = "kind", label = "Kind", options = kinds, value = args.kind }) }),
    ui.button({ label = "Show all", screen = "shed" }),
    ui.list(list), ui.text(#tools .. " tools") })
end)
gm.screen("shed.tool", { args = { tool = gm.integer() } }, function(_, args)
  return ui.button({ label = "Melt", command = "shed.scrap", args = { tools = { args.tool } }, screen = "shed", done = "Melted." })
end)
gm.screen("desk", { menu = { label = "Desk" } }, function()
  local sign = (state:get("name") or "?"):rep(2)
  return ui.panel({ title = state:get("name") or "Desk",
    ui.row({ ui.button({ label = "Sweep", command = "shed.sweep" }),
      ui.button({ label = "Buy", command = "shed.buy", args = { price = price() } }),
      ui.button({ label = "Ask", command = "shed.buy", args = { price = price() }, confirm = "Pay " .. price() .. "?" }),
      ui.button({ label = "Alarm", command = "shed.alarm" }) }),
    ui.form({ command = "shed.name", submit = "Save",
      ui.input({ name = "name", label = "Sign", value = state:get("name") }), ui.number({ name = "worth", label = "Worth", value = 5 }) }),
    ui.panel({ title = state:get("name"), ui.row({ ui.badge(sign), ui.text(sign), ui.button({ label = sign }) }),
      ui.progress({ label = sign, value = 1 }), ui.grid({ ui.item({ item = "cash", label = sign, count = 9007199254740991 }) }) }),
    ui.countdown({ to = gm.now() + 86400 + 44 * 60 + 59 }) })
end)
gm.screen("ledger", { menu = { label = "Ledger" }, args = { word = gm.text(20, { optional = true }) } }, function(_, args)
  local lines = {}
  for i = 1, 60 do lines[i] = ui.text((args.word or "Line") .. " " .. i) end
  return ui.panel({ title = "Ledger", ui.panel({ title = "Unsaved", pinned = true }),
    ui.form({ screen = "ledger", submit = "Search", ui.input({ name = "word", label = "Word" }) }), ui.column(lines) })
end)
gm.screen("shed.card", { hud = "left" }, function()
  return ui.panel({ title = "Next", ui.text("A long line, which fills all the width that a card at the side may have.") })
end)`;

async function open(t, newPage, screen, prepare = () => {}) {
  const server = await Server.start(t, { files: mod("shed", SHED) });
  const page = await newPage({ viewport: { width: 1024, height: 640 } });
  await prepare(page);
  await signUp(page, server.url, "Ada");
  await button(page, screen).click();
  return { server, page, bram: await server.player("Bram") };
}

const scrolled = (page) => page.locator(".window:visible .frame-body").evaluate((body) => body.scrollTop);
const scrapButton = (page, tool) => page.locator(`[data-tooltip="No. ${tool}"]`);

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Stops the page's timers, so that however slow the machine is, no pause ends until the test says so. */
async function stopTime(page) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
}

test(
  "a screen keeps its filter, page and scroll through an action, a restart and a refresh, and a field shows what applies",
  inBrowser(async (t, newPage) => {
    const { server, page } = await open(t, newPage, "Shed");
    await page.getByLabel("Kind").selectOption("Odd");
    await sees(page, "45 tools");
    await button(page, "Page 2").click();
    await sees(page, "Page 2 of 3");
    const first = await button(page, "Tool 31").boundingBox();
    assert.ok(first.y > (await page.locator(".window .frame-body").boundingBox()).y, "the page's first row is in view");

    await button(page, "Tool 59").scrollIntoViewIfNeeded();
    const place = await scrolled(page);
    assert.ok(place > 0);
    await button(page, "Tool 57").click();
    await button(page, "Melt").click();
    await sees(page, "Melted.");
    await sees(page, "44 tools");
    await server.restart();
    await (await server.player("Cleo")).call("shed.scrap", { tools: [89] });
    await sees(page, "43 tools");
    await sees(page, "Page 2 of 3");
    assert.equal(await scrolled(page), place);
    assert.equal(await page.getByLabel("Kind").inputValue(), '"odd"');

    await page.reload();
    await sees(page, "43 tools");
    await sees(page, "Page 2 of 3");

    await button(page, "Show all").click();
    await sees(page, "88 tools");
    assert.equal(await page.getByLabel("Kind").inputValue(), '"any"');
  }),
);

test(
  "a button acts once for one intent, whatever comes under the pointer",
  inBrowser(async (t, newPage) => {
    const { page, bram } = await open(t, newPage, "Shed");
    const spot = await middleOf(scrapButton(page, 1));
    await scrapButton(page, 1).click();
    await sees(page, "89 tools");
    await page.locator('[data-tooltip="No. 2"][aria-disabled=false]').waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });

    await stopTime(page);
    await bram.call("shed.scrap", { tools: [2] });
    await sees(page, "88 tools");
    await page.mouse.click(...spot);
    await sees(page, "That has just changed. Have a look, then press again.");
    assert.equal((await bram.call("shed.tally")).gone, 2);
    await page.clock.resume();
    await scrapButton(page, 3).click();
    await sees(page, "87 tools");

    await button(page, "Desk").click();
    await button(page, "Buy").dblclick({ delay: 100 });
    await button(page, "Buy").click();
    await button(page, "Ask").click();
    await sees(page, "Pay 300?");
    await bram.call("shed.buy", { price: 300 });
    await button(page, "Yes").click();
    await sees(page, "The price has changed to 400, so nothing was spent.");
    assert.equal((await bram.call("shed.tally")).bought, 3);
  }),
);

test(
  "every action answers in a player's words, and long names fit",
  inBrowser(async (t, newPage) => {
    const held = [];
    const { page, bram } = await open(t, newPage, "Desk", async (page) => {
      await page.clock.install();
      await page.routeWebSocket("**/ws", (toPage) => {
        const toServer = toPage.connectToServer();
        toPage.onMessage((text) =>
          text.includes("shed.sweep") ? held.push(() => toServer.send(text)) : toServer.send(text),
        );
      });
    });
    assert.match(await page.getByRole("timer").innerText(), /^1d 0h 4\dm$/);
    await button(page, "Sweep").click();
    await button(page, "Sweep").and(page.locator("[aria-busy=true]")).waitFor();
    await until(() => held.length, "the command");
    await page.clock.fastForward(4000);
    await sees(page, "Still waiting for the server. There is no need to press again.");
    held.pop()();
    await page.locator(".notice.good", { hasText: "Done" }).waitFor();
    assert.equal(await page.getByText("Still waiting").count(), 0);

    async function save(sign, worth, answer) {
      await page.getByLabel("Sign").fill(sign);
      await page.getByLabel("Worth").fill(worth);
      await button(page, "Save").click();
      await sees(page, answer);
    }
    const widest = "W".repeat(40);
    await save("   ", "5", "Sign: This cannot be left blank.");
    await save(`${widest}W`, "5", "Sign: That is too long. Use at most 40 characters.");
    await save(widest, "9".repeat(25), "Worth: That is too much. The most is 1,000,000.");
    await save(widest, "5", widest);
    const spills = (part) => part.scrollWidth > part.clientWidth;
    for (const part of await page.locator(".window > *, .window :is(.panel, .item)").all())
      assert.equal(await part.evaluate(spills), false);
    await bram.call("shed.name", { name: "Bram's", worth: 1 });
    await until(async () => (await page.getByLabel("Sign").inputValue()) === "Bram's", "the field to follow");

    await button(page, "Menu").click();
    await page.getByLabel("Language").selectOption("pt-BR");
    await sees(page, "Seu idioma foi salvo.");
    await page.keyboard.press("Escape");
    await save("x", "9".repeat(25), "Worth: Isso é demais. O máximo é 1.000.000.");
  }),
);

test(
  "a search says when it is not applied yet, and a pinned panel stays in view",
  inBrowser(async (t, newPage) => {
    const { page } = await open(t, newPage, "Ledger");
    const mark = () => button(page, /^Search/).evaluate((search) => getComputedStyle(search, "::before").content);
    await page.getByLabel("Word").fill("Entry");
    assert.match(await mark(), /Not applied yet/);
    await page.keyboard.press("Enter");
    await sees(page, "Entry 1");
    assert.equal(await mark(), "none");

    await page.getByText("Entry 60").scrollIntoViewIfNeeded();
    assert.ok((await scrolled(page)) > 500);
    const heading = await page.getByText("Unsaved").boundingBox();
    assert.ok(heading.y >= (await page.locator(".window .frame-body").boundingBox()).y);
  }),
);

test(
  "urgent news is in front of a dialog and is heard, and a window leaves the cards at the side in view",
  inBrowser(async (t, newPage) => {
    const { page } = await open(t, newPage, "Desk", (page) =>
      page.addInitScript(() => {
        const { start } = OscillatorNode.prototype;
        window.waves = [];
        OscillatorNode.prototype.start = function (at) {
          window.waves.push(this.type);
          start.call(this, at);
        };
      }),
    );
    const [card, frame] = [page.getByRole("region", { name: "Next" }), page.locator(".window")];
    await frame.waitFor();
    for (const width of [720, 1024]) {
      await page.setViewportSize({ width, height: 640 });
      const side = await card.boundingBox();
      assert.ok(side.x + side.width <= (await frame.boundingBox()).x, `at ${width} pixels`);
    }

    const menu = await page.locator(".menu-bar").boundingBox();
    const [x, width] = await frame.boundingBox().then((box) => [box.x, box.width]);
    assert.ok(x + width <= menu.x, "the menu is clear of the window");

    await button(page, "Sweep").click();
    const toast = await page.locator(".notice.good").boundingBox();
    assert.ok(toast.y + toast.height <= (await page.locator(".window .frame-body").boundingBox()).y);

    await button(page, "Alarm").click();
    await sees(page, "Gossip 5");
    await stopTime(page);
    await button(page, "Ask").click();
    await page.getByRole("alertdialog").waitFor();
    // The dialog's backdrop would dim an alarm that was behind it.
    const clip = await page.locator(".notice.urgent", { hasText: "Fire!" }).locator("svg").boundingBox();
    const withDialog = await page.screenshot({ clip });
    await page.keyboard.press("Escape");
    assert.ok(withDialog.equals(await page.screenshot({ clip })));
    assert.equal(await page.evaluate(() => window.waves.filter((wave) => wave === "square").length), 6);
  }),
);

test(
  "a pointer to something out of view is in front of a window",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage(), server.url, "Ada");
    await foundColony(page, "Oak");
    await button(page, "Backpack").click();
    const spot = await middleOf(page.locator(".window"));
    const isInFront = await page
      .locator(".lookout")
      .first()
      .evaluate((unused, [x, y]) => {
        const pointer = unused.parentElement.appendChild(unused.cloneNode());
        pointer.hidden = false;
        Object.assign(pointer.style, { translate: `${x}px ${y}px`, pointerEvents: "auto" });
        return document.elementFromPoint(x, y) === pointer;
      }, spot);
    assert.ok(isInFront);
  }),
);
