import assert from "node:assert/strict";
import fs from "node:fs";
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
    await sees(page, "Someone already has that name, or one that looks like it.");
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
  "the front page knows a link before sign-up, and says why a login has ended",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const bram = await server.player("Bram");
    await bram.call("colony.create", { name: "Elmstead" });
    const revoked = await bram.call("colony.invite");
    await bram.call("colony.revoke_invite");
    const { code } = await bram.call("colony.invite");
    server.options.set = { "server.sign_ups": "invite", "server.members_invite": true };
    await server.restart();

    const page = await newPage();
    await page.goto(`${server.url}/#join=${revoked.code}`);
    await sees(page, "That invite link is no longer good. Ask for a new one.");
    await page.getByLabel("Invite code").waitFor();
    await page.goto(`${server.url}/#join=${code}`);
    await sees(page, "You have been invited to Elmstead! Sign up or log in to join.");
    await submitAccount(page, "  ");
    await sees(page, "Type a name.");
    await submitAccount(page, "W".repeat(40));
    await sees(page, "That name has 40 characters, and the most is 32.");
    await submitAccount(page, "Ada");
    await page.getByRole("heading", { name: "Elmstead" }).waitFor();

    await server.admin("player.ban", { player: "Ada", duration: "2d", reason: "Spam" });
    await button(page, "Leave").click();
    await sees(page, "This account is banned (time left: 2d). Spam");
    await server.admin("player.delete", { player: "Ada" });
    await page.reload();
    await sees(page, "An admin has deleted this account.");
  }),
);

test(
  "a player downloads their data, is told of a reset, and deletes the account",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage(), server.url, "Ada");
    const { password } = await server.admin("player.password", { player: "Ada" });
    await sees(page, "An admin has reset your password. Ask them for the new one.");
    await submitAccount(page, "Ada", password);

    await button(page, "Menu").click();
    await button(page, "Account").click();
    await page.getByRole("tab", { name: "My data" }).click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download my data").click()]);
    assert.equal(download.suggestedFilename(), "gristmill-Ada.json");
    assert.equal(JSON.parse(fs.readFileSync(await download.path(), "utf8")).account.name, "Ada");

    await page.getByRole("tab", { name: "Delete" }).click();
    await page.getByLabel("Current password").fill(PASSWORD);
    await press(page, "Enter");
    await sees(page, "That is not your current password.");
    await page.getByLabel("Current password").fill(password);
    await press(page, "Enter");
    await sees(page, "This account has been deleted.");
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
