import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { caughtUp } from "../support/backups.mjs";
import { FAULTY_CLOCK, setClockAhead } from "../support/faults.mjs";
import { textsOf } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const GUIDE = fs.readFileSync(new URL("../../docs/console.md", import.meta.url), "utf8");
const EXAMPLE = GUIDE.match(/```lua\n(.*?)```/s)[1];

const shown = async (player, args) => textsOf((await player.call("screen.open", { name: "admin", args })).view);

test("a mod adds a page, an alert and a profile section to the console, as its guide shows", async (t) => {
  const source = `${EXAMPLE}
    gm.command("complain", function(player) complaints:set(player.id, "Too many goblins") end)
    console.section({ id = "broken", label = "Broken", draw = function() error("a typo") end })`;
  const server = await Server.start(t, { files: mod("gripes", source, 'optional = { "console" }') });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  await server.admin("role.grant", { player: "Bram", role: "moderator" });
  assert.ok(!(await shown(ada, {})).includes("A complaint is waiting."));

  await bram.call("complain");
  assert.ok((await shown(ada, {})).includes("A complaint is waiting."));
  assert.deepEqual(await shown(bram, { page: "complaints" }), ["Too many goblins"]);
  const profile = await shown(ada, { player: bram.id });
  assert.ok(profile.includes("Too many goblins"));
  assert.match(profile.join("\n"), /could not be drawn: scripts\/gripes\/init.lua:\d+: a typo/);
  assert.ok(!(await shown(bram, { player: bram.id })).includes("Too many goblins"));
});

test("a broken enchant file is shown in the console and in the editor, where it blocks saving", async (t) => {
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  const which = { scroll: "959", target: "WEAPON" };
  await ada.call("enchant.draft_row", { ...which, was: "5", level: "5", weaponChance: "50" });
  const file = "config/enchant/scrolls.xml";
  server.write({ [file]: server.read(file).replace('safeMax="3"', 'safemx="3"') });
  await assert.rejects(server.admin("reload"));

  assert.ok((await shown(ada, {})).includes("The files on disk have a mistake, so they are not in force."));
  const { view } = await ada.call("screen.open", { name: "enchant.scroll", args: which });
  assert.match(textsOf(view).join("\n"), /Mend the file first[^]*scrolls.xml:\d+: unknown attribute "safemx"/);
  assert.match(JSON.stringify(view), /"disabled":true/);
});

test("a failed backup and a jump of the clock are shown above every page", async (t) => {
  const server = await Server.start(t, { env: FAULTY_CLOCK });
  const ada = await server.player("Ada");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  const page = async (name) => (await shown(ada, { page: name })).join("\n");
  await caughtUp(server);
  server.write({ "data-backups": null });
  server.write({ "data-backups": "not a folder" });
  await assert.rejects(server.admin("backup.now"));
  assert.match(await page("invites"), /The last backup failed: /);

  setClockAhead(server, 73);
  await until(async () => /clock has jumped 3 days ahead/.test(await page("invites")), "the alert");
  assert.match(await page("server"), /If it lasts, the game follows it in \d+ (s|min)/);
  await server.admin("clock.trust");
  // The game closes every connection while it catches up.
  const again = await until(() => server.connect(ada.token).catch(() => null), "the game to catch up");
  assert.match((await shown(again, { page: "server" })).join("\n"), /last jumped by 3 days, and the game followed it/);
});
