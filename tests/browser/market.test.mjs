import { test } from "node:test";
import { comesTo, grantGolem, join } from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { button, card, foundColony, inBrowser, sees, signUp } from "./browser.mjs";

test(
  "a player buys from an offline seller on another server, who finds the sale on their return",
  inBrowser(async (t, newPage) => {
    const database = await Postgres.start(t);
    const [north, south] = await Promise.all(["north", "south"].map((id) => join(t, database, id)));
    async function arrive(server, id) {
      const page = await signUp(await newPage({ viewport: { width: 760, height: 600 } }), server.url, id);
      await foundColony(page, "Oakvale");
      return { server, id, page };
    }

    const ada = await arrive(north, "Ada");
    const golem = await grantGolem(ada, "magma:common:0.9137");
    await ada.page.keyboard.press("k");
    await button(ada.page, "Sell").click();
    await card(ada.page, "Common Magma").click();
    await ada.page.getByLabel("Price", { exact: true }).fill("100000");
    await button(ada.page, "Continue").click();
    await sees(ada.page, "90,000 cash");
    await button(ada.page, "List it").click();
    await button(ada.page, "Take back").waitFor();
    await ada.page.goto("about:blank");

    const bia = await arrive(south, "Bia");
    await south.admin("grant", { player: "Bia", cash: 120_000 });
    await bia.page.keyboard.press("k");
    await card(bia.page, "Common Magma").click();
    await sees(bia.page, "Sold by Ada of north");
    await button(bia.page, "Buy").click();
    await sees(bia.page, "Buy Common Magma for 100,000 cash?");
    await button(bia.page, "Yes").click();
    await sees(bia.page, "Common Magma is yours.");
    await sees(bia.page, "Nothing like that is for sale.");
    await comesTo(bia, 20_000, { [golem]: "wallet" });
    await bia.page.close();
    await comesTo(ada, 90_000);

    await north.admin("clock.advance", { seconds: "1h" });
    await ada.page.goto(north.url);
    await sees(ada.page, "A golem of yours sold. You got 90,000 cash.");
    await button(ada.page, "See what sold").click();
    await ada.page.getByText(/^To Bia of south on .*, for 100,000 cash$/).waitFor();
  }),
);
