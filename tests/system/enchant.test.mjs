import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { FAULTY_DISK } from "../support/faults.mjs";
import { IMPATIENT, mod, Server } from "../support/server.mjs";
import { service } from "../support/service.mjs";
import { until } from "../support/until.mjs";
import { walkInColony } from "../support/walk.mjs";

const FILE = "config/enchant/test.xml";
const SHIPPED = "config/enchant/scrolls.xml";
const [SURE, DOOMED, RESETTING] = ["1", "2", "3"];

const scroll = (id, attributes, chance, row = "") => `<scroll itemId="${id}" grade="S" target="WEAPON" ${attributes}>
  <enchant level="1-25" weaponChance="${chance}" ${row} />
</scroll>`;
const SCROLLS = `<list>${scroll(SURE, 'onFail="KEEP"', 100)}
${scroll(DOOMED, 'onFail="CRYSTALIZE"', 0)}
${scroll(RESETTING, 'onFail="RESET" resetLevel="8"', 0)}</list>`;

/** Ada has an S weapon at +4. */
async function begin(t, options = {}) {
  const server = await Server.start(t, { ...options, files: { [FILE]: SCROLLS, ...options.files } });
  const ada = await server.player("Ada");
  const grant = async (item, more) => (await server.admin("grant", { player: "Ada", item, ...more })).uids?.[0];
  const held = async (player = "Ada") => {
    const { items, gear } = await server.admin("player.show", { player });
    return { items, levels: gear.map(({ level }) => level) };
  };
  const sword = await grant("dawnbringer", { level: 4 });
  const using = (id, more) => ({ item: sword, scroll: id, level: 4, ...more });
  return { server, ada, grant, held, sword, using };
}

async function refusedAdmin(server, op, args) {
  return JSON.parse((await server.run("admin", op, JSON.stringify(args), "--json")).stdout).error;
}

const balances = async (server) => assert.equal((await server.run("audit")).code, 0);

test("a wrong attempt is refused with its reason, and spends nothing", async (t) => {
  const { server, ada, grant, held, using } = await begin(t, { set: { "enchant.gear_limit": 4 } });
  const bram = await server.player("Bram");
  const [vest, capped, fresh] = [
    await grant("dawn_cuirass", { level: 4 }),
    await grant("dawnbringer", { level: 25 }),
    await grant("dawnbringer"),
  ];
  const mailed = await grant("dawnbringer", { level: 4 });
  for (const id of [955, 959, 961]) await grant(id);
  const before = await held();
  for (const [code, args] of [
    ["wrong_grade", using("955")],
    ["wrong_target", using("959", { item: vest })],
    ["not_gear", using("959", { item: "959" })],
    ["not_a_scroll", using("cash")],
    ["not_in_hand", using("959", { item: mailed })],
    ["at_cap", using("959", { item: capped, level: 25 })],
    ["below_min_level", using("961", { item: fresh, level: 0 })],
    ["stale_terms", using(959, { terms: "5_4_0" })],
    ["stale_level", using("959", { level: 3 })],
    ["stale_chance", using(959, { chance: 25.01 })],
    ["no_scroll", using("6577")],
  ]) {
    await ada.call("player.set_locale", { locale: "en" });
    const english = await ada.refused("enchant.attempt", args);
    assert.equal(english.code, code);
    await ada.call("player.set_locale", { locale: "pt-BR" });
    assert.notEqual((await ada.refused("enchant.attempt", args)).message, english.message);
  }
  assert.equal((await bram.refused("enchant.attempt", using("959"))).code, "not_owned");
  assert.deepEqual(await held(), before);
  assert.deepEqual((await server.admin("enchant.log")).attempts, []);
});

test("one scroll and two requests without waiting make one attempt", async (t) => {
  const { server, ada, grant, held, using } = await begin(t);
  await grant(RESETTING);
  const replies = await Promise.all([1, 2].map(() => ada.request("enchant.attempt", using(RESETTING))));
  assert.deepEqual([replies[0].result.outcome, replies[1].error.code], ["kept", "no_scroll"]);
  // A reset to +8 never raises it.
  assert.deepEqual(await held(), { items: {}, levels: [4] });
  assert.equal((await server.admin("enchant.log")).attempts.length, 1);
});

test("a broken item stays broken after a disconnect or a kill, and pays once", async (t) => {
  const { server, ada, grant, held, using } = await begin(t, { env: FAULTY_DISK });
  await grant(DOOMED, { count: 3 });
  const other = await grant("dawnbringer", { level: 4 });
  server.write({ "disk-slow": "" });
  const unanswered = ada.request("enchant.attempt", using(DOOMED), "first");
  ada.socket.close();
  await unanswered;
  const again = await server.connect(ada.token);
  assert.equal((await again.refused("enchant.attempt", using(DOOMED))).code, "not_owned");
  assert.equal((await again.call("enchant.attempt", using(DOOMED), "first")).outcome, "destroyed");

  const result = await again.call("enchant.attempt", using(DOOMED, { item: other }), "second");
  await server.kill();
  server.write({ "disk-slow": null });
  await server.start();
  assert.deepEqual(await held(), { items: { [DOOMED]: 1, 1462: 2 * 2276 }, levels: [] });
  const back = await server.connect(ada.token);
  assert.deepEqual(await back.call("enchant.attempt", using(DOOMED, { item: other }), "second"), result);
  assert.equal((await held()).items[1462], 2 * 2276);
  await balances(server);
});

test("a mod can forbid or queue an attempt, but cannot take back a roll", async (t) => {
  const files = {
    ...mod(
      "undo",
      `local flags = gm.store("flags")
      gm.on("enchant.attempted", function() gm.refuse("no") end)
      gm.on("enchant.attempted", function() error("no") end)
      gm.on("enchant.attempted", function() while true do end end)
      gm.before("enchant.attempt", function() return not flags:get("closed") end)
      gm.on("enchant.refused", function(event) event.player:tell(event.code) end)
      local fields = { item = gm.id(), scroll = gm.id(), level = gm.integer(), regret = gm.boolean(), closed = gm.boolean() }
      gm.command("wrap", fields, function(player, args)
        flags:set("closed", args.closed)
        player:enchant({ item = args.item, scroll = args.scroll, level = args.level })
        if args.regret then gm.refuse("regret") end
        return { pieces = #player:gear(), scrolls = player:count(args.scroll) }
      end)`,
    ),
  };
  const { server, ada, grant, held, using } = await begin(t, { files, set: IMPATIENT });
  await grant(DOOMED, { count: 2 });
  assert.equal((await ada.refused("wrap", using(DOOMED, { regret: true, closed: false }))).code, "regret");
  await ada.call("wrap", using(DOOMED, { regret: false, closed: true }));
  assert.equal((await ada.event("chat")).text, "not_allowed");
  assert.deepEqual(await held(), { items: { [DOOMED]: 2 }, levels: [4] });

  // The handler that asks sees nothing of the result.
  assert.deepEqual(await ada.call("wrap", using(DOOMED, { regret: false, closed: false })), { pieces: 1, scrolls: 2 });
  await until(async () => (await held()).levels.length === 0, "the queued attempt");
  assert.deepEqual((await held()).items, { [DOOMED]: 1, 1462: 2276 });
  await server.logged(/a listener for enchant.attempted/);
  await balances(server);
});

test("a saved file applies at once, and a bad one never replaces the table, even at a restart", async (t) => {
  const { server, ada, grant, using } = await begin(t, { watch: true });
  const pattern = "%n%d 100% {what} %s: %s! %s";
  server.write({ "config/enchant/new.xml": scroll(70001, 'onFail="KEEP"', 100, `announce="${pattern}"`) });
  await ada.event("catalog.changed");
  assert.equal((await ada.call("catalog.show")).items[70001].name, "Scroll 70001");
  await grant(70001, { count: 3 });
  assert.equal((await ada.call("enchant.attempt", using(70001, { chance: 100 }))).level, 5);
  assert.deepEqual(await ada.events("announcement"), [{ text: "%n%d 100% {what} Ada: +5 Dawnbringer! %s" }]);

  server.write({ "config/enchant/twin.xml": `\n${scroll(70001, 'onFail="CRYSTALIZE"', 0)}` });
  const { message } = await refusedAdmin(server, "reload", {});
  assert.match(
    message,
    /twin.xml:2: scroll 70001 for WEAPON is also at config\/enchant\/new.xml:1; .* replace the <scroll>/,
  );
  assert.equal((await ada.call("enchant.attempt", using(70001, { level: 5 }))).level, 6);
  await server.restart();
  assert.equal((await (await server.connect(ada.token)).call("enchant.attempt", using(70001, { level: 6 }))).level, 7);
});

test("the log has all that a dispute needs, with the tier while it lasts", async (t) => {
  const { server, ada, grant, sword, using } = await begin(t);
  await grant(6577, { count: 2 });
  await server.admin("vip.grant", { player: "Ada", tier: "Gold", duration: "1d" });
  const { level, attempt } = await ada.call("enchant.attempt", using("6577", { chance: 30 }));
  await server.admin("clock.advance", { seconds: "25h" });
  assert.equal((await ada.refused("enchant.attempt", using("6577", { level, chance: 30 }))).code, "stale_chance");
  await ada.call("enchant.attempt", using("6577", { level }));
  await server.restart();

  const { attempts } = await server.admin("enchant.log", { player: "ada", item: sword });
  const { time, login, table_version, roll, ...first } = attempts[1];
  assert.deepEqual(first, {
    attempt,
    player: ada.id,
    name: "Ada",
    address: "127.0.0.1",
    item: sword,
    gear: "dawnbringer",
    scroll: "6577",
    before: 4,
    after: roll < 30 ? 5 : 4,
    outcome: roll < 30 ? "success" : "kept",
    row_chance: 25,
    vip_multiplier: 1.2,
    bonus: 0,
    chance: 30,
    shown_chance: 30,
    crystal: null,
    crystals: 0,
    handovers: 0,
  });
  assert.ok(attempts[0].time - time >= 25 * 3600);
  assert.match(`${login} ${table_version}`, /^\w{12} \w{12}$/);
  assert.equal(attempts[0].chance, 25);
  const bram = await server.player("Bram");
  assert.deepEqual((await server.admin("enchant.log", { player: "Bram", item: sword })).attempts, []);
  assert.equal((await bram.refused("enchant.log")).code, "forbidden");
});

test("only the latest attempt can be undone, once, unless the item changed hands or its crystals are spent", async (t) => {
  const { server, ada, grant, held, sword, using } = await begin(t);
  const bram = await server.player("Bram");
  await ada.call("colony.create", { name: "Oakvale" });
  await bram.call("colony.join", await ada.call("colony.invite"));
  await grant(SURE);
  await grant(DOOMED);
  const refusal = async (attempt) => (await refusedAdmin(server, "enchant.restore", { attempt })).code;
  const raised = (await ada.call("enchant.attempt", using(SURE))).attempt;
  await ada.call("gear.gift", { item: sword, to: "Bram" });
  assert.equal(await refusal(raised), "changed_hands");
  await bram.call("gear.gift", { item: sword, to: "Ada" });
  assert.equal(await refusal(raised), "changed_hands");

  await ada.call("gear.equip", { item: sword });
  const broken = (await ada.call("enchant.attempt", using(DOOMED, { level: 5 }))).attempt;
  await balances(server);
  assert.equal(await refusal(raised), "not_latest");
  await ada.call("enchant.gift", { item: "1462", count: 1, to: "Bram" });
  assert.equal(await refusal(broken), "crystals_spent");
  await bram.call("enchant.gift", { item: "1462", count: 1, to: "Ada" });
  assert.equal((await server.admin("enchant.restore", { attempt: broken })).item, sword);
  assert.deepEqual(await held(), { items: {}, levels: [5] });
  assert.deepEqual([await refusal(broken), await refusal(99)], ["already_restored", "unknown_attempt"]);
  await balances(server);
});

test("an edit is spliced into its file, applies, is logged, and is refused if the file changed", async (t) => {
  const { server, ada, grant, using } = await begin(t);
  const original = server.read(SHIPPED);
  const edit = (weaponChance, more) => ({
    scroll: 959,
    target: "WEAPON",
    rows: [{ level: 5, attributes: { weaponChance } }],
    ...more,
  });
  assert.match(
    (await refusedAdmin(server, "enchant.edit", edit("101"))).message,
    /scrolls.xml:\d+: weaponChance="101"/,
  );
  assert.equal((await refusedAdmin(server, "enchant.edit", edit("30", { stamp: "old" }))).code, "file_changed");
  server.write({ [SHIPPED]: `${original}<!-- by hand -->` });
  assert.equal((await refusedAdmin(server, "enchant.edit", edit("30"))).code, "file_changed");
  assert.equal(server.read(SHIPPED), `${original}<!-- by hand -->`);
  server.write({ [SHIPPED]: original.replace('safeMax="3"', 'safemx="3"') });
  const broken = await refusedAdmin(server, "enchant.edit", edit("30"));
  assert.match(broken.message, /has a mistake, so nothing was saved[^]*scrolls.xml:\d+: unknown attribute "safemx"/);

  // A modder's broken file does not hold it up.
  server.write({ [SHIPPED]: original, "scripts/lottery/init.lua": "syntax error" });
  fs.chmodSync(server.path(SHIPPED), 0o640);
  await server.admin("enchant.edit", edit("100"));
  assert.equal(server.read(SHIPPED), original.replace(/(itemId="959"[^]*?level="5" weaponChance=)"25"/, '$1"100"'));
  assert.equal(fs.statSync(server.path(SHIPPED)).mode & 0o777, 0o640);
  await grant(959);
  assert.equal((await ada.call("enchant.attempt", using(959, { chance: 100 }))).level, 5);
  const { edits } = await server.admin("enchant.edits");
  assert.deepEqual(
    edits.map(({ by, changes }) => [by, changes]),
    [["the console", ['level 5: weaponChance "25" → "100"']]],
  );
});

test("a busy evening reaches Discord whole, in few posts, across a restart and without the address", async (t) => {
  const { requests, host } = await service(t, Array(20).fill([200, "{}"]));
  const set = { "discord.url": `http://${host}`, "enchant.feed_every": "10m" };
  const { server, ada, grant, using } = await begin(t, { set });
  await server.admin("enchant.set_webhook", { url: "https://discord.com/api/webhooks/1/token" });
  await grant(RESETTING, { count: 60 });
  for (let i = 0; i < 60; i++) await ada.call("enchant.attempt", using(RESETTING));
  await server.restart();
  const posts = () => requests.map(({ body }) => JSON.parse(body).content);
  const lines = () => posts().flatMap((post) => post.split("\n"));
  for (let periods = 0; lines().length < 60; periods++) {
    assert.equal(requests.length, periods);
    await server.admin("clock.advance", { seconds: "10m" });
    await until(() => requests.length > periods, "a post");
  }
  assert.deepEqual(
    lines().map((line) => Number(/#(\d+) Ada, Dawnbringer .* kept at 0%/.exec(line)[1])),
    Array.from({ length: 60 }, (_, i) => i + 1),
  );
  assert.ok(posts().length <= 4 && posts().every((post) => post.length <= 2000 && !post.includes("127.0.0.1")));
});

test("worn gear counts in a raid, whose winners get scrolls", async (t) => {
  const set = { "colony.walk_speed": 30, "colony.raids.callers": 1 };
  const { server, ada, grant, held, sword } = await begin(t, { set });
  await ada.call("colony.create", { name: "Oakvale" });
  await ada.call("gear.equip", { item: await grant("iron_sword") });
  await ada.call("gear.equip", { item: sword });
  await ada.call("colony.call_raid");
  await server.admin("clock.advance", { seconds: 34 });
  const damages = new Set();
  await until(async () => {
    const { battle } = await ada.call("colony.show");
    for (const { id, x, y } of battle ? battle.goblins.slice(0, 1) : []) {
      await walkInColony(ada, { x, y });
      const { result } = await ada.request("colony.strike", { goblin: id });
      if (result) damages.add(result.damage);
    }
    await server.admin("clock.advance", { seconds: 1 });
    return !battle;
  }, "the end of the raid");
  // Bare hands, the weapon, three levels of 5 and one of 10.
  assert.deepEqual([...damages], [3 + 12 + 15 + 10]);
  assert.deepEqual((await held()).items, { 959: 3, 13540: 2 });
});

test("gear outlasts its definition, and the game goes on with enchanting off", async (t) => {
  const files = mod(
    "pan",
    'gm.gear("pan", { name = "Pan", kind = "weapon", grade = "S", power = 7 })',
    'requires = { "enchant" }',
  );
  const { server, ada, grant, held, using } = await begin(t, { files });
  const pan = await grant("pan", { level: 4 });
  await grant(SURE);
  await ada.call("gear.equip", { item: pan });
  server.write({ "scripts/pan": null });
  await server.admin("reload");
  assert.equal((await ada.refused("enchant.attempt", using(SURE, { item: pan }))).code, "not_gear");
  server.write(files);
  await server.admin("reload");
  assert.equal((await ada.call("enchant.attempt", using(SURE, { item: pan }))).level, 5);
  assert.deepEqual((await server.admin("take", { player: "Ada", item: "pan" })).uids, [pan]);
  assert.deepEqual(await held(), { items: {}, levels: [4] });
  await balances(server);

  server.options.set = { "server.systems_off": "enchant" };
  await server.restart();
  assert.equal((await (await server.connect(ada.token)).refused("enchant.attempt", using(SURE))).code, "system_off");
  assert.doesNotMatch(server.log, /reads this file/);
});
