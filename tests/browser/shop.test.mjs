import { test } from "node:test";
import { FakeStripe } from "../support/stripe.mjs";
import { button, inBrowser, sees, signUp } from "./browser.mjs";

test(
  "a player reads the odds, pays on Stripe's page, and comes back to the pass",
  inBrowser(async (t, newPage) => {
    const stripe = await FakeStripe.start(t);
    const page = await signUp(await newPage(), stripe.server.url, "Ada");
    await page.keyboard.press("p");
    await page.getByRole("button", { name: "Hunter's Luck" }).click();
    await sees(page, "7%");
    await button(page, "Buy for USD 5.99").click();
    await page.getByRole("link", { name: "Continue to Stripe" }).click();
    await sees(page, "Pay here");

    await stripe.send("checkout.session.completed", stripe.asPaid([...stripe.sessions.values()][0]));
    await page.goto(stripe.server.url);
    await sees(page, "Paid, and delivered. Thank you!");
    await page.keyboard.press("Escape");
    await button(page, "Shop").click();
    await sees(page, "Yours already");
  }),
);
