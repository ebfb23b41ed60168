// The quarry as a mod: what other mods and admins can do to it, and that sites from before it was one keep it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { mod, ROOT, Server } from "../support/server.mjs";

const AT_ONCE = {
  "quarry.reach": 100,
  "quarry.theft.speed": 1000,
  "quarry.theft.protection": 0,
  "quarry.theft.tag_reach": 100,
};

/** Bia has lifted Ada's golem. */
async function getaway(t, files) {
  const server = await Server.start(t, { set: AT_ONCE, files });
  const [ada, bia] = [await server.player("Ada"), await server.player("Bia")];
  const [golem] = (await server.admin("grant", { player: "Ada", golem: "stone:rare:0.4" })).uids;
  await ada.call("quarry.enter");
  await ada.call("quarry.mount", { golem, pedestal: 1 });
  const { doormat } = (await bia.call("quarry.enter")).bases[1];
  await bia.call("quarry.steal", { base: 1, pedestal: 1 });
  await server.admin("clock.advance", { seconds: 3 });
  const placesOf = async (player) => (await server.admin("player.show", { player })).golems.map(({ place }) => place);
  const places = async () => [await placesOf("Ada"), await placesOf("Bia")];
  assert.deepEqual(await places(), [["stolen_out"], []]);
  const runHome = () => bia.call("quarry.move", { x: doormat.x + 1, y: doormat.y + 1 });
  return { server, ada, bia, places, runHome };
}

test("a theft goes on through a reload that changes the quarry's rules", async (t) => {
  const { server, bia, places, runHome } = await getaway(t);
  server.write({
    "scripts/quarry/thefts.lua": `-- Edited.\n${server.read("scripts/quarry/thefts.lua")}`,
    "config/quarry.lua": server.read("config/quarry.lua").replace("health = 16", "health = 20"),
  });
  await server.admin("reload");
  assert.equal((await bia.call("quarry.show")).rocks[0].health, 20);
  assert.equal((await bia.refused("quarry.deliver")).code, "not_at_base");
  await runHome();
  await bia.event("toast", ({ style }) => style === "good");
  assert.deepEqual(await places(), [[], ["carrying"]]);
});

test("a hook sees the end of a theft, and can forbid it", async (t) => {
  const files = mod("warden", `gm.before("quarry.deliver", function() gm.refuse("halt") end)`);
  const { server, ada, bia, places, runHome } = await getaway(t, files);
  await runHome();
  assert.equal((await bia.refused("quarry.deliver")).code, "halt");
  assert.deepEqual(await places(), [["stolen_out"], []]);
  await ada.call("quarry.tag", { thief: bia.id });
  assert.deepEqual(await places(), [["mounted"], []]);
  assert.deepEqual((await server.admin("server.status")).faults, []);
});

test("a golem goes back, and a base is freed, even if the mod fails as a thief leaves", async (t) => {
  const visits = fs.readFileSync(path.join(ROOT, "scripts/quarry/visits.lua"), "utf8");
  const broken = visits.replace("on_leave = see_off_the_absent", 'on_leave = function() error("oops") end');
  const { server, bia, places } = await getaway(t, { "scripts/quarry/visits.lua": broken });
  await bia.call("room.leave");
  await server.logged(/oops/);
  assert.deepEqual(await places(), [["mounted"], []]);
  const { bases, thefts } = await (await server.player("Cid")).call("quarry.enter");
  assert.deepEqual([bases[1].owner.name, thefts], ["Cid", []]);
});

test("a site from before the quarry was a mod keeps its edits, and its quarry whether it upgrades or not", async (t) => {
  const store = zlib.brotliDecompressSync(fs.readFileSync(path.join(ROOT, "tests/released/site-1.backup.br")));
  const server = new Server(t, { set: { "quarry.reach": 100 }, files: { store, config: null, scripts: null } });
  assert.equal((await server.run("restore", "store", "--files", ".")).code, 0);
  for (const file of ["hud", "news", "trail", "looks/fixtures", "locales/pt-BR"]) {
    const name = `scripts/golems/${file}.lua`;
    server.write({ [name]: `-- Ours.\n${server.read(name)}` });
  }
  server.write({ "config/quarry.lua": server.read("config/quarry.lua").replace("bare_damage = 4", "bare_damage = 7") });

  for (const name of ["Before", "After"]) {
    assert.equal(fs.existsSync(server.path("scripts/quarry")), name === "After");
    const { code, stdout } = await server.run("check");
    assert.equal(code, 0, stdout);
    await server.start();
    const player = await server.player(name);
    await player.call("quarry.enter");
    for (const screen of ["golems.status", "golems.moment", "golems.base"])
      await player.call("screen.open", { name: screen });
    assert.deepEqual(await player.call("quarry.mine", { rock: "0" }), { damage: 7, health: 9 });
    assert.deepEqual((await server.admin("server.status")).faults, []);
    await server.stop();
    assert.equal((await server.run("upgrade")).code, 0);
  }
  assert.match(server.read("scripts/golems/hud.lua"), /^-- Ours/);
});
