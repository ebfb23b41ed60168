import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { bazaar, MARKUP } from "./bazaar.mjs";
import { button, hasFocus, inBrowser, press, sees, signUp } from "./browser.mjs";

async function openBazaar(t, newPage) {
  const server = await Server.start(t, { files: bazaar() });
  const page = await signUp(await newPage(), server.url, "Ada");
  await press(page, "z");
  const dialog = page.getByRole("dialog", { name: "Bazaar" });
  await sees(dialog, "Bells rung");
  return { server, page, dialog };
}

test(
  "every widget is drawn, and text is never markup",
  inBrowser(async (t, newPage) => {
    const { page, dialog } = await openBazaar(t, newPage);
    await sees(dialog, MARKUP);
    assert.equal(await dialog.locator("b, img[src=x]").count(), 0);
    await dialog.getByRole("img", { name: "crown" }).waitFor();
    await dialog.getByRole("separator", { name: "Town crier" }).waitFor();
    assert.match(await dialog.getByRole("timer").innerText(), /^\d+d \d+h \d+m$/);
    assert.match(
      await dialog.locator(".item", { hasText: "×1,200" }).locator("img").getAttribute("src"),
      /^data:image/,
    );
    await dialog.locator(".item", { hasText: "Purse" }).locator("svg").waitFor();

    await dialog.getByRole("tab", { name: "Prices" }).click();
    assert.equal(await dialog.getByRole("img", { name: "Chart, Cash" }).locator("polyline").count(), 2);
    assert.deepEqual(await dialog.getByRole("cell").allInnerTexts(), ["Wood", "12", "Stone", "6"]);
    assert.equal(await dialog.getByRole("progressbar", { name: "Stalls let" }).getAttribute("aria-valuenow"), "70");
    await sees(page.locator("[data-slot=right]"), "Rung 0 times");
  }),
);

test(
  "a window works from the keyboard alone",
  inBrowser(async (t, newPage) => {
    const { page, dialog } = await openBazaar(t, newPage);
    await hasFocus(dialog);
    await press(page, "Tab", "Tab", "ArrowRight", "ArrowRight");
    await sees(dialog, "Stall 1");
    await press(page, "Tab", "Tab", "Enter", "Enter", "Enter");
    await sees(dialog, "Page 3 of 3");
    await sees(dialog, "Stall 7");

    await press(page, "Shift+Tab", "Shift+Tab", "Home", "Tab");
    await sees(page.getByRole("tooltip"), "Until dusk");
    await press(page, "Tab", "Enter");
    await sees(page, "Folio 2");
    await press(page, "Tab", "Tab", "Tab", "Tab", "Enter");
    await sees(page, "Folio 3");
    await press(page, "Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter");
    await hasFocus(dialog.getByRole("button", { name: "Dry oak" }));

    await press(page, "Tab", "Tab", "Enter");
    const question = page.getByRole("alertdialog");
    await sees(question, "Wake the town?");
    await press(page, "Tab", "Tab");
    await hasFocus(button(question, "Cancel"));
    await press(page, "Escape");
    await hasFocus(button(dialog, "Ring loudly"));
    await press(page, "Tab", "Enter");
    await sees(page.getByRole("tooltip"), "Not today");
    await press(page, "Shift+Tab", "Enter", "Tab", "Enter");
    await sees(page, "Ding!");
    await button(dialog, "Ring loudly").and(page.locator("[aria-disabled=false]")).waitFor();
    await sees(page, "Rung 1 times");

    await press(page, "Escape");
    await dialog.waitFor({ state: "detached" });
    await button(page, "Bazaar").press("Enter");
    await hasFocus(dialog);
    await press(page, "Escape");
    await hasFocus(button(page, "Bazaar"));
  }),
);

test(
  "a form keeps its text and focus through an update, a reload and a restart, then sends typed values",
  inBrowser(async (t, newPage) => {
    const { server, page, dialog } = await openBazaar(t, newPage);
    await dialog.getByRole("tab", { name: "Order" }).click();
    await dialog.getByLabel("Note").click();
    await page.keyboard.type("bread");

    await (await server.player("Bram")).call("bazaar.ring");
    await sees(dialog, "The bell has rung");
    await page.keyboard.type(" and");

    server.write(bazaar('ui.text("Under new management")'));
    await server.admin("reload");
    await sees(dialog, "Under new management");
    await page.keyboard.type(" butter");

    server.write(bazaar('ui.text("Reopened")'));
    await server.restart();
    await sees(dialog, "Reopened");
    await page.keyboard.type("!");

    await press(page, "Tab", "1", "2", "Tab", "ArrowDown", "Tab", "Space", "Tab", "Enter");
    await dialog.locator("form").getByRole("alert").waitFor();
    await server.admin("grant", { player: "Ada", cash: 12 });
    await button(dialog, "Place order").click();
    await sees(dialog, "Last order: north|bread and butter!|12|3|true");
    await dialog.getByRole("alert").waitFor({ state: "detached" });
    assert.equal(await dialog.getByLabel("Note").inputValue(), "");
  }),
);

test(
  "a script error shows its file and line, and the screen recovers once it is fixed",
  inBrowser(async (t, newPage) => {
    const { server, page, dialog } = await openBazaar(t, newPage);
    await dialog.getByRole("tab", { name: "Order" }).click();
    await dialog.getByLabel("Note").fill("bread");

    server.write(bazaar('error("the stall fell over")'));
    const line = server.read("scripts/bazaar/init.lua").split("the stall fell over")[0].split("\n").length;
    await server.admin("reload");
    const overlay = page.getByRole("alert", { name: "Script error" });
    await overlay.getByText(`bazaar/init.lua:${line}`).waitFor();
    await overlay.getByText("the stall fell over").waitFor();
    await dialog.getByRole("alert").waitFor();

    server.write(bazaar());
    await server.admin("reload");
    await overlay.waitFor({ state: "detached" });
    await dialog.getByRole("alert").waitFor({ state: "detached" });
    assert.equal(await dialog.getByLabel("Note").inputValue(), "bread");
  }),
);

test(
  "a widget from a newer server still shows what is inside it",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: bazaar() });
    const page = await newPage();
    await page.routeWebSocket("**/ws", (toPage) => {
      toPage.connectToServer().onMessage((text) => toPage.send(text.replaceAll('"column"', '"hologram"')));
    });
    await signUp(page, server.url, "Ada");
    await button(page, "Bazaar").click();
    await sees(page, "Bells rung");
    assert.equal(await page.locator(".column").count(), 0);
  }),
);

const STALL = `local ui, sold = gm.ui, gm.store("sold")
gm.command("stall.sell", { what = gm.id() }, function(_, args) sold:set(args.what, true) end)
gm.screen("stall", { menu = { key = "z" } }, function()
  local options, rows = {}, {}
  for _, what in ipairs({ "hat", "mug", "pot" }) do
    if not sold:get(what) then
      options[#options + 1] = { value = what, label = what }
      rows[#rows + 1] = ui.button({ key = what, label = "Sell " .. what, command = "stall.sell", args = { what = what } })
    end
  end
  return ui.panel({ title = "Stall", ui.column(rows),
    ui.form({ command = "stall.sell", submit = "Sell it", ui.select({ name = "what", label = "What", options = options }) }) })
end)`;

test(
  "when what was chosen goes, nothing else is sent in its place, and the focus stays in the window",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: mod("stall", STALL) });
    const page = await signUp(await newPage(), server.url, "Ada");
    await button(page, "Stall").waitFor();
    await press(page, "z");
    await page.getByLabel("What").selectOption("mug");
    await button(page, "Sell mug").press("Enter");
    await hasFocus(page.getByRole("dialog", { name: "Stall" }));
    await button(page, "Sell it").click();
    await hasFocus(page.getByLabel("What"));
    await button(page, "Sell pot").click();
    await button(page, "Sell pot").waitFor({ state: "detached" });
    assert.equal(await button(page, "Sell hat").count(), 1);
  }),
);

const RAFFLE = `local tickets = gm.store("tickets")
gm.command("raffle.draw", {}, function() return { ticket = tickets:add("drawn", 1) == 2 and "No. 7" or nil } end)
gm.screen("raffle", { menu = { key = "z" } }, function()
  local draw = gm.ui.button({ label = "Draw", command = "raffle.draw", shows = "ticket" })
  return gm.ui.panel({ title = "Raffle", draw, gm.ui.text("Drawn: " .. (tickets:get("drawn") or 0)) })
end)`;

test(
  "a button shows a field of its result to copy, and nothing when the result has none",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: mod("raffle", RAFFLE) });
    const page = await signUp(await newPage(), server.url, "Ada");
    await button(page, "Raffle").click();
    await button(page, "Draw").click();
    await sees(page, "Drawn: 1");
    await button(page, "Draw").click();
    assert.equal(await page.getByRole("dialog", { name: "Done" }).getByRole("textbox").inputValue(), "No. 7");
  }),
);
