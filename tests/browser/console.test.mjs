import assert from "node:assert/strict";
import { test } from "node:test";
import { PASSWORD, Server } from "../support/server.mjs";
import { button, inBrowser, sees, signUp, submitAccount } from "./browser.mjs";

const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

test(
  "an admin invites a player, pays them once, kicks them, resets their password and bans them",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { set: { "server.sign_ups": "invite" } });
    const { password } = await server.admin("player.create", { name: "Ada", role: "admin" });
    const [ada, bram] = [await newPage(), await newPage()];
    await ada.goto(server.url);
    await tab(ada, "Log in");
    await submitAccount(ada, "Ada", password);
    await button(ada, "Admin").click();
    await button(ada, "Invites").click();
    await button(ada, "Make a code").click();
    const copied = async () => {
      const text = await ada.getByLabel("Result").inputValue();
      await ada.keyboard.press("Escape");
      return text;
    };
    await bram.goto(server.url);
    await bram.getByLabel("Invite code").fill(await copied());
    await submitAccount(bram, "Bram");

    await button(ada, "Players").click();
    await button(ada, "Bram").click();
    await ada.getByLabel("What to give").selectOption({ label: "Weapon Scroll (D)" });
    await button(ada, "Give").dblclick();
    await sees(ada, "You gave Bram 1 × Weapon Scroll (D).");
    await sees(bram, "An admin gave you 1 × Weapon Scroll (D).");
    await tab(ada, "Moderate");
    await ada.getByRole("textbox", { name: "Reason" }).first().fill("<b>Cool off</b>");
    await button(ada, "Kick").click();
    await sees(bram, "<b>Cool off</b>");
    await button(bram, "Come back").click();
    await sees(ada, "Online");

    await tab(ada, "Account");
    await button(ada, "Reset the password").click();
    await button(ada, "Yes").click();
    await tab(bram, "Log in");
    await submitAccount(bram, "Bram", await copied());
    await sees(bram, "Welcome, Bram!");

    await tab(ada, "Moderate");
    await button(ada, "Ban").click();
    await button(ada, "Yes").click();
    await sees(bram, "You have been banned");
    await button(bram, "Leave").click();
    await button(bram, "Play").waitFor();
    assert.deepEqual((await server.admin("player.show", { player: "Bram" })).items, { 955: 1 });
  }),
);

test(
  "a player changes their password and plays on, then deletes their account",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const page = await signUp(await newPage(), server.url, "Ada");
    const openAccount = async () => {
      await button(page, "Menu").click();
      await button(page, "Account").click();
    };
    await openAccount();
    await page.getByLabel("Current password").fill(PASSWORD);
    await page.getByLabel("New password").fill("a newer password");
    await button(page, "Change the password").click();
    await sees(page, "Your password is changed, and other devices are logged out.");
    await page.getByLabel("Colony name").fill("Oakvale");
    await button(page, "Found a colony").click();
    await page.getByRole("heading", { name: "Oakvale" }).waitFor();

    await openAccount();
    await tab(page, "Delete");
    await page.getByLabel("Current password").fill("a newer password");
    await button(page, "Delete my account for good").click();
    await button(page, "Create account").waitFor();
    assert.deepEqual((await server.admin("player.search", { name: "Ada" })).players, []);
  }),
);
