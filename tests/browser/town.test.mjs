import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { raidEnds } from "../support/town.mjs";
import { button, foundColony, inBrowser, inviteLink, sees, signUp } from "./browser.mjs";
import { drag, walkTo } from "./world.mjs";

const FIRST_RAID_SECONDS = 40 * 60;

/** Ada's page in a new colony, and a second member with no page, who sets things up and sees what the server does. */
async function settle(t, newPage, options) {
  const server = await Server.start(t, options);
  const page = await signUp(await newPage(), server.url, "Ada");
  await foundColony(page, "Oakvale");
  const scout = await server.player("Scout");
  await scout.call("colony.join", { code: (await inviteLink(page)).split("=")[1] });
  const map = await scout.event("colony.map");
  const admin = (op, args) => server.admin(op, { colony: map.colony, ...args });
  return { server, page, scout, map, admin };
}

test(
  "a colonist says why she is stuck, and goes to work once she can",
  inBrowser(async (t, newPage) => {
    const { page, scout, map, admin } = await settle(t, newPage, { set: { "colony.buildings.farm.work": "3s" } });
    const { x, y } = map.door;
    await admin("colony.grant", { stock: { wood: 100, stone: 50 }, xp: 1000 });
    await scout.call("colony.place_building", { kind: "house", x: x - 4, y: y - 3 });
    await admin("colony.recruit", { name: "Wren" });
    const tag = page.locator(".colonist-tag");
    await sees(tag, "Wren");
    await sees(tag, "No job");

    // So near that her label stays open all the way, and a slow page that misses one trip sees the next.
    await scout.call("colony.place_building", { kind: "farm", x: x + 2, y: y - 1 });
    await sees(tag, "Working: Farm");
    await sees(tag, "Bringing in Food");
  }),
);

test(
  "a road is dragged out, and demolished by the tile and by the area",
  inBrowser(async (t, newPage) => {
    const { page, scout } = await settle(t, newPage);
    const roads = async () => (await scout.event("colony.changed", (change) => change.roads)).roads;
    const [west, east] = [300, 420].map((x) => ({ x, y: 290 }));

    await button(page, "Road").click();
    await drag(page, west, east, () => page.getByText(/^\d+ tiles/).waitFor());
    const laid = await roads();
    assert.ok(laid.length > 2, `laid ${laid.length} tiles`);
    assert.equal(new Set(laid.map(([, y]) => y)).size, 1);

    await button(page, "Demolish").click();
    await page.mouse.move(west.x, west.y);
    await page.locator("canvas[data-site=thing]").waitFor();
    await page.mouse.click(west.x, west.y);
    assert.equal((await roads()).length, laid.length - 1);

    await drag(page, west, east);
    await button(page.getByRole("alertdialog"), "Yes").click();
    assert.deepEqual(await roads(), []);
  }),
);

test(
  "a player who holds E at the Mill's door fights off a raid",
  inBrowser(async (t, newPage) => {
    // One blow fells each, so that the outcome does not hang on the frame rate. An archer would never come in reach.
    const set = { "colony.goblins.grunt.health": 3, "colony.goblins.archer.every": 20 };
    const { server, page, scout, map } = await settle(t, newPage, { set });
    await walkTo(page, "Ada", { x: map.door.x + 0.5, y: map.door.y + 0.8 });
    await page.keyboard.down("KeyE");
    const ageSeconds = Math.ceil((Date.now() - map.founded_ms) / 1000);
    await server.admin("clock.advance", { seconds: FIRST_RAID_SECONDS - ageSeconds });
    const banner = page.getByRole("region", { name: "Goblin raid!" });
    await banner.waitFor();
    await banner.getByRole("meter", { name: "Health" }).waitFor();
    await raidEnds(scout);
    await button(page, "House").waitFor();
    assert.ok((await scout.call("colony.show")).xp > map.xp, "only a win gives XP");
  }),
);

test(
  "a member who is removed is back in the lobby, and is told why",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t);
    const founder = await server.player("Bram");
    await founder.call("colony.create", { name: "Oakvale" });
    const { code } = await founder.call("colony.invite");
    const page = await signUp(await newPage(), `${server.url}/#join=${code}`, "Ada");
    const { members } = await founder.call("colony.show");
    await Promise.all([
      sees(page, "You are no longer a member of Oakvale."),
      founder.call("colony.remove_member", { player: members.find(({ name }) => name === "Ada").id }),
    ]);
    await button(page, "Found a colony").waitFor();
  }),
);
