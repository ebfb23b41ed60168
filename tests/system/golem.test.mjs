import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";

async function json(server, ...args) {
  const { code, stdout, stderr } = await server.run(...args, "--json");
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

const grant = async (server, golem) => (await server.admin("grant", { player: "Ada", golem, cash: 1e9 })).uids[0];

test("the tools value a golem, and repeat their drops and breeds from a seed", async (t) => {
  const server = new Server(t);
  const { power, finish } = await json(server, "golem", "value", "stone:legendary:0.95");
  assert.deepEqual([power, finish], [1356.5625, "flawless"]);

  const rocks = ["golem", "drops", "--rocks", "500000", "--zone", "3", "--seed", "4"];
  const drops = await json(server, ...rocks);
  assert.deepEqual(await json(server, ...rocks), drops);
  assert.ok(Math.abs(drops.drops - 20000) < 560 && Math.abs(drops.mean_float - 0.25) < 0.006);
  assert.deepEqual(Object.keys(drops.rarity), ["common", "uncommon", "rare", "epic", "legendary"]);
  assert.equal(Object.keys(drops.species).length, 18);

  const brood = await json(server, "golem", "breed", "magma:rare:0.5", "tide:rare:0.5", "--count", "20000");
  assert.deepEqual([brood.cost, brood.seconds, brood.species.steam], [191607, 600, brood.mutations]);
  assert.ok(Math.abs(brood.mutations - 1500) < 150);

  for (const [golem, message] of [
    ["ston:rare:0.5", /no species "ston"; did you mean "stone"/],
    ["stone:rear:0.5", /no rarity "rear"/],
    ["stone:rare:95", /a float is from 0 to 1/],
    ["stone", /SPECIES:RARITY:FLOAT/],
  ]) {
    const { code, stderr } = await server.run("golem", "value", golem);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

test("the economy simulator shows what slower breeding does, and never sinks more than it minted", async (t) => {
  const server = new Server(t);
  const play = (...more) => json(server, "golem", "economy", "--days", "6", "--players", "5", ...more);
  const [usual, slow] = [await play(), await play("--set", "golem.breeding.time_scale=10")];
  assert.ok(usual.tireless.days.celestial < 3);
  assert.ok((slow.tireless.days.celestial ?? Infinity) > 2 * usual.tireless.days.celestial);
  const sum = (flows) => Object.values(flows).reduce((a, b) => a + b);
  for (const { faucets, sinks } of Object.values(usual)) {
    assert.ok(sum(sinks) <= sum(faucets));
    assert.ok(Math.abs(sinks.upkeep / faucets.income - 0.08) < 1e-4);
  }
});

test("a bad save is refused whole with its cause, and a good one is imported once however it is laid out", async (t) => {
  const server = await Server.start(t);
  await server.signUp("Ada");
  function load(text) {
    server.write({ "save.json": text });
    return server.run("golem", "import", "Ada", "save.json");
  }
  const save = (fields) => JSON.stringify({ saveVersion: 1, cash: 1200, monsters: [1, 1, 3, 5], ...fields });
  for (const [text, cause] of [
    [save({ saveVersion: 2 }), /saveVersion is 2/],
    [save({ saveVersion: undefined }), /saveVersion/],
    [save({ cash: -1 }), /cash/],
    [save({ cash: 0.5 }), /cash/],
    [save({ cash: "1200" }), /cash/],
    [save({ cash: 2 ** 63 }), /cash/],
    [save({ monsters: [1, 6] }), /monsters\[2\]/],
    [save({ monsters: [1, null] }), /monsters\[2\]/],
    [save({ monsters: Array(2001).fill(1) }), /monsters.*2000/],
    [save({ monster: [1] }), /did you mean "monsters"/],
    [save().slice(0, -3), /not valid JSON.*line 1/],
    ["", /not valid JSON/],
    [Buffer.from(`\ufeff${save()}`, "utf16le"), /not UTF-8/],
  ]) {
    const { code, stderr } = await load(text);
    assert.equal(code, 1, text);
    assert.match(stderr, cause);
  }
  const holdings = async () => {
    const { cash, golems } = await server.admin("player.show", { player: "Ada" });
    return [cash, golems.map(({ power }) => power).sort((a, b) => a - b)];
  };
  assert.deepEqual(await holdings(), [0, []]);
  await load(`\ufeff${JSON.stringify(JSON.parse(save()), null, 2).replaceAll("\n", "\r\n")}`);
  assert.deepEqual(await holdings(), [1200, [1, 1, 30, 750]]);
  await server.restart();
  await server.admin("golem.import", { player: "ada", save: JSON.parse(save({ monsters: [5, 3, 1, 1] })) });
  assert.deepEqual(await holdings(), [1200, [1, 1, 30, 750]]);
});

test("no seed, unhatched child, undiscovered recipe or price anchor reaches a client", async (t) => {
  const set = { "golem.mutation.base": 1, "golem.drops.chance": 1, "quarry.bare_damage": 99, "quarry.reach": 100 };
  const server = await Server.start(t, { set });
  const ada = await server.player("Ada");
  let heard = JSON.stringify(await ada.call("catalog.show"));
  ada.socket.on("message", (text) => (heard += text));
  const [a, b] = [await grant(server, "magma:rare:0.5"), await grant(server, "tide:rare:0.5")];
  const { quarry } = await ada.call("quarry.enter");
  const { golem: mined } = await ada.call("quarry.mine", { rock: "0" });
  await ada.call("quarry.mount", { golem: a, pedestal: 1 });
  const screens = {
    "golems.breeding": { a, b },
    "golems.inspect": { golem: a },
    "golems.parents": { side: "a" },
    "golems.pedestal": { base: 1, pedestal: 1 },
  };
  for (const name of ["golems", "golems.base", "golems.status", "golems.moment", ...Object.keys(screens)])
    await ada.call("screen.open", { name, args: screens[name] });
  await ada.call("breed.start", { a, b });
  await ada.call("screen.open", { name: "golems.breeding", args: { a, b } });
  await ada.call("golem.list");

  const { price_anchor } = await json(server, "golem", "value", "magma:rare:0.5");
  assert.doesNotMatch(heard, new RegExp(`steam|seed|anchor|[^\\w.]${price_anchor}\\b`, "i"));
  // A seed looks like any id, so each id that was sent must be accounted for.
  const ids = heard.replaceAll(/"actor":"\w+"|"id":"\w+","kind":"quarry\./g, "").match(/[0-9a-f]{32}/g);
  assert.deepEqual(new Set(ids), new Set([ada.id, quarry, a, b, mined]));

  await server.kill();
  await server.start();
  await server.admin("clock.advance", { seconds: 600 });
  const { golems } = await server.admin("player.show", { player: "Ada" });
  assert.equal(golems.find(({ origin }) => origin === "breed").species, "steam");
});

test("a mod's species is inert while the mod is gone, and its egg still hatches", async (t) => {
  const source = `gm.species("moss", { name = "Moss", multiplier = 2 })
    gm.recipe({ makes = "moss", parents = { "magma", "tide" } })`;
  const files = mod("moss", source);
  const server = await Server.start(t, { files, set: { "golem.mutation.base": 1, "quarry.reach": 100 } });
  const ada = await server.player("Ada");
  await ada.call("quarry.enter");
  const moss = await grant(server, "moss:rare:0.4");
  await ada.call("quarry.mount", { golem: moss, pedestal: 1 });
  const [a, b] = [await grant(server, "magma:rare:0.5"), await grant(server, "tide:rare:0.5")];
  await ada.call("breed.start", { a, b });

  server.write({ "scripts/moss": null });
  assert.match(JSON.stringify(await server.admin("reload")), /nothing defines the species \\"moss\\", so the 1 /);
  await server.admin("clock.advance", { seconds: 3600 });
  const { income, golems } = await ada.call("golem.list");
  assert.deepEqual([income, golems.filter(({ species }) => species === "moss").length], [0, 2]);
  assert.equal((await ada.refused("breed.start", { a: moss, b })).code, "golem_inert");
  assert.match(JSON.stringify(await ada.call("screen.open", { name: "golems" })), /Inert/);

  server.write(files);
  await server.admin("reload");
  assert.equal((await ada.call("golem.list")).income, 55.752);
  assert.equal((await json(server, "audit")).ok, true);
});

test("check names the line of a bad recipe or drop event", async (t) => {
  const source = `gm.recipe({ makes = "stem", parents = { "magma", "tide" } })
    gm.drop_event("x", { name = "X", rarities = { relic = 1 }, species = { genesis = 1 } })`;
  const { code, stdout } = await new Server(t, { files: mod("bad", source) }).run("check");
  assert.equal(code, 1);
  assert.match(stdout, /init.lua:2: there is no species "stem"; did you mean "steam"/);
  assert.match(stdout, /init.lua:3: "genesis" has a min_rarity, so it cannot drop/);
  assert.match(stdout, /init.lua:3: "relic" is not a rarity that can drop/);
});

test("the weekend example puts mythics in the first zone, on weekends alone", async (t) => {
  const server = new Server(t, { examples: ["weekend"] });
  const mythicsOn = async (day) =>
    (await json(server, "golem", "drops", "--at", String(Date.parse(day) / 1000))).rarity.mythic ?? 0;
  assert.equal(await mythicsOn("2026-01-09T23:59:59Z"), 0);
  assert.ok(Math.abs((await mythicsOn("2026-01-10T00:00:00Z")) - (1e6 * 0.05 * 4) / 1636) < 45);
  assert.equal(await mythicsOn("2026-01-12T00:00:00Z"), 0);
});

test("a mod can close the trail, and the colony runs with golems switched off", async (t) => {
  const files = mod("curfew", `gm.before("quarry.enter", function() gm.refuse("closed") end)`);
  const closed = await Server.start(t, { files, set: { "colony.reach": 64 } });
  const ada = await closed.player("Ada");
  await ada.call("colony.create", { name: "Oakvale" });
  const { props } = await ada.event("props", (event) => event.props.length);
  assert.equal((await ada.refused("prop.use", { prop: props[0].id })).code, "closed");

  const off = await Server.start(t, { files: { "config/server.lua": 'return { systems_off = { "golem" } }' } });
  const bram = await off.player("Bram");
  await bram.call("colony.create", { name: "Elmstead" });
  assert.equal((await bram.refused("quarry.enter")).code, "system_off");
});
