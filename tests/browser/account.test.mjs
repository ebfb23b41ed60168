import assert from "node:assert/strict";
import { test } from "node:test";
import { PASSWORD, Server } from "../support/server.mjs";
import { button, foundColony, inBrowser, press, sees, signUp, submitAccount } from "./browser.mjs";

test(
  "a player logs in, switches colony, follows an invite and logs out",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    await server.signUp("Ada");
    const page = await newPage();
    await page.goto(server.url);
    await submitAccount(page, "Ada");
    await sees(page, "Someone already has that name.");
    await page.getByRole("tab", { name: "Log in" }).click();
    await submitAccount(page, "Ada", "not the password");
    await sees(page, "That name and password do not match.");
    await submitAccount(page, "Ada");
    await foundColony(page, "Oakvale");

    const bram = await server.player("Bram");
    await bram.call("colony.create", { name: "Elmstead" });
    await page.goto(`${server.url}/#join=${(await bram.call("colony.invite")).code}`);
    await page.getByRole("heading", { name: "Elmstead" }).waitFor();
    await page.locator('.name-tag[data-name="Bram"]').waitFor();

    await button(page, "Menu").click();
    await button(page, "Switch colony").click();
    await button(page, "Elmstead 2 members").waitFor();
    await button(page, "Oakvale 1 member").click();
    await page.locator('.name-tag[data-name="Ada"]').waitFor();
    assert.equal(await page.locator(".name-tag").count(), 1);

    await button(page, "Menu").click();
    await button(page, "Log out").click();
    await button(page, "Create account").waitFor();
    await page.reload();
    await button(page, "Create account").waitFor();
  }),
);

test(
  "a page asks before taking the account back, and notices when its login has gone",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage(), server.url, "Ada");
    const { body } = await server.post("/api/logins", { name: "Ada", password: PASSWORD });
    const elsewhere = await server.connect(body.token);
    await button(page, "Play here").click();
    assert.equal(await elsewhere.closed, 4001);

    await page.context().clearCookies();
    await server.restart();
    await sees(page, "Your login has expired. Log in again.");
    await submitAccount(page, "Ada");
    await sees(page, "Welcome, Ada!");
  }),
);

test(
  "the menu switches to Portuguese, and the choice outlasts the page",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage(), server.url, "Ada");
    await button(page, "Menu").click();
    await page.getByLabel("Language").selectOption("pt-BR");
    await sees(page, "Olá, Ada!");
    await page.reload();
    await page.getByLabel("Nome da colônia").fill("Vale Verde");
    await press(page, "Enter");
    await page
      .getByRole("list", { name: "Estoque" })
      .getByRole("meter", { name: /^Madeira/ })
      .waitFor();
    assert.equal(await page.locator("html").getAttribute("lang"), "pt-BR");
  }),
);

test(
  "a Portuguese browser gets Portuguese from the client and from the server",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await newPage({ locale: "pt-PT" });
    await page.goto(server.url);
    await page.getByLabel("Nome").fill("Inês");
    await page.getByLabel("Senha").fill("curta");
    await press(page, "Enter");
    await sees(page, "A senha deve ter de 8 a 256 caracteres.");
    await page.getByLabel("Senha").fill(PASSWORD);
    await press(page, "Enter");
    await page.getByLabel("Nome da colônia").fill("Vale Verde");
    await press(page, "Enter");
    await page
      .getByRole("list", { name: "Estoque" })
      .getByRole("meter", { name: /^Madeira/ })
      .waitFor();
  }),
);
