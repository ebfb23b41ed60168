// Every op, sent by each sort of player who must not be able to use it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { belongings } from "../support/bots.mjs";
import { rawGet, UPGRADE } from "../support/raw.mjs";
import { mod, Server } from "../support/server.mjs";

/** A check of each name would pass on none, so the list must have the one that is `known`. */
async function named(server, kind, known) {
  const lines = (await server.run("reference", "--format", "names")).stdout.split("\n").map((line) => line.split(" "));
  const names = lines.flatMap(([listed, name, field]) => (listed === kind && !field ? name : []));
  assert.ok(names.includes(known), `${known} is not among the names of kind ${kind}: ${names}`);
  return names;
}

/** All that a moderator may do. Any other command with a role is for admins. */
const MODERATORS = `announce player.ban player.kick player.mute player.search player.show player.unban
  player.unmute`.split(/\s+/);

/** These act only on the sender, or show what is public, so there is nobody else's thing to name. */
const OWN_BUSINESS = `ping mail.list room.leave player.set_locale catalog.show screen.open screen.close chat.help
  colony.create colony.list golem.list quarry.enter quarry.rebirth quarry.upgrade enchant.buy gear.craft
  market.browse market.mine shop.buy shop.show lottery.buy
  quests.list account.export player.set_controls premium.set_outfit premium.set_skin premium.set_land`.split(/\s+/);

const QUARRY_VERBS = "first_steal inspect leave open_pedestal see_lock see_zone2 see_zone3 see_zone4 set_down".split(
  " ",
);

/** Each op, with arguments that name Ada's things, and what an outsider is told. */
function trespasses({ colony, golem, other, gear, listing, egg, letter, order }) {
  const tile = { x: 26, y: 26 };
  const inColony = {
    invite: {},
    show: {},
    leave: {},
    revoke_invite: {},
    upgrade_mill: {},
    call_raid: {},
    set_webhook: {},
    remove_member: { player: "Ada" },
    hand_over: { player: "Eve" },
    set_language: { language: "en" },
    rename: { name: "Mine" },
    delete: { name: "Oakvale" },
    take_over: {},
    move: tile,
    demolish: tile,
    repair: tile,
    place_building: { kind: "house", ...tile },
    place_road: { tiles: [tile] },
    place_wall: { tiles: [tile] },
    place_belt: { tiles: [tile] },
    trade: { resource: "wood", sell: 1 },
    set_trade: { resource: "wood" },
    demolish_area: { ...tile, width: 2, height: 2 },
    harvest: { node: "1" },
    set_order: { resource: "wood", on: true },
    assign_job: { colonist: "1" },
    deliver: { visitor: "1" },
    strike: { goblin: "1" },
  };
  const inQuarry = {
    show: {},
    lock: {},
    release: {},
    move: tile,
    mine: { rock: "1" },
    carry: { golem },
    mount: { pedestal: 1, golem },
    steal: { base: 1, pedestal: 1 },
    tag: { thief: "x" },
    deliver: {},
    ...Object.fromEntries(QUARRY_VERBS.map((verb) => [verb, { actor: "x" }])),
  };
  const outside = (prefix, ops) => Object.entries(ops).map(([op, args]) => [`${prefix}.${op}`, args, "not_in_room"]);
  return [
    ...outside("colony", inColony),
    ...outside("quarry", inQuarry),
    ["prop.use", { prop: "1" }, "not_in_room"],
    ["chat.say", { text: "Hello" }, "not_in_room"],
    ["colony.enter", { colony }, "not_a_member"],
    ["colony.join", { code: colony }, "bad_invite"],
    ["item.use", { item: "955" }, "not_usable"],
    ["mail.claim", { letter }, "no_such_letter"],
    ["enchant.attempt", { item: gear, scroll: "955", level: 0 }, "not_owned"],
    ["enchant.begin", { item: gear, scroll: "955", level: 0, chance: 100 }, "not_owned"],
    ["enchant.gift", { item: "955", count: 1, to: "Ada" }, "not_a_fellow"],
    ["gear.equip", { item: gear }, "not_owned"],
    ["gear.unequip", { item: gear }, "not_owned"],
    ["gear.discard", { item: gear }, "not_owned"],
    ["gear.gift", { item: gear, to: "Ada" }, "not_a_fellow"],
    ["golem.favourite", { golem }, "not_owned"],
    ["golem.dissolve", { golems: [golem] }, "not_owned"],
    ["golem.stow", { golem }, "not_owned"],
    ["breed.start", { a: golem, b: other }, "not_owned"],
    ["breed.hatch_now", { egg }, "no_such_egg"],
    ["market.list", { golem, price: 5000 }, "not_owned"],
    ["market.cancel", { listing }, "not_listed"],
    ["market.buy", { listing }, "not_enough"],
    ["shop.test_pay", { order }, "no_such_order"],
    ["quests.claim", { quest: "none" }, "nothing_to_claim"],
  ];
}

async function furnish(server, ada) {
  const grant = async (what) => (await server.admin("grant", { player: "Ada", ...what })).uids;
  const [golem, other, a, b, listed] = await grant({ cash: 1e9, golem: "stone:common:0.5", count: 5 });
  const [gear] = await grant({ item: "iron_sword" });
  await ada.call("write");
  return {
    golem,
    other,
    gear,
    colony: (await ada.call("colony.create", { name: "Oakvale" })).colony,
    egg: (await ada.call("breed.start", { a, b })).egg,
    listing: (await ada.call("market.list", { golem: listed, price: 5000 })).listing,
    letter: (await ada.call("mail.list")).letters[0].id,
    order: (await ada.call("shop.buy", { product: "instant_hatch" })).order,
  };
}

test("a stranger gets no connection, whatever they show", async (t) => {
  const server = await Server.start(t);
  const { id } = await server.player("Ada");
  for (const headers of [
    {},
    { Authorization: "Bearer " },
    { Authorization: `Bearer ${id}` },
    { Cookie: `gristmill_main=${id}` },
  ])
    assert.equal((await rawGet(server, "/ws", { ...UPGRADE, ...headers })).status, 401);
  for (const op of await named(server, "op", "ping"))
    assert.match((await server.run("admin", op)).stderr, /is for players, not for the console/, op);
});

test("no op lets an outsider touch another player's colony or things", async (t) => {
  const source = 'gm.command("write", function(player) player:mail({ subject = "Yours", items = { wood = 5 } }) end)';
  const server = await Server.start(t, { files: mod("write", source) });
  const [ada, eve] = [await server.player("Ada"), await server.player("Eve")];
  const table = trespasses(await furnish(server, ada));
  for (const item of ["955", "instant_hatch"]) await server.admin("grant", { player: "Eve", item });
  assert.deepEqual(
    [...table.map(([op]) => op), ...OWN_BUSINESS, "write"].sort(),
    (await named(server, "op", "ping")).sort(),
  );
  const before = await belongings(server, ["Ada", "Eve"]);
  assert.deepEqual([before.Ada.gear.length, before.Ada.colonies.length, before.Ada.golemsAndEggs > 3], [1, 1, true]);
  const told = [];
  for (const [op, args] of table) told.push([op, (await eve.refused(op, args)).code]);
  assert.deepEqual(
    told,
    table.map(([op, , code]) => [op, code]),
  );
  assert.deepEqual(await belongings(server, ["Ada", "Eve"]), before);
});

test("a member who is not the founder cannot do the founder's work", async (t) => {
  const server = await Server.start(t);
  const [ada, eve] = [await server.player("Ada"), await server.player("Eve")];
  await ada.call("colony.create", { name: "Oakvale" });
  await eve.call("colony.join", await ada.call("colony.invite"));
  const table = new Map(trespasses({}).map(([op, args]) => [op, args]));
  for (const verb of [
    "revoke_invite",
    "remove_member",
    "set_language",
    "set_webhook",
    "demolish_area",
    "rename",
    "hand_over",
  ]) {
    const op = `colony.${verb}`;
    assert.equal((await eve.refused(op, table.get(op))).code, "not_founder", op);
    assert.notEqual((await ada.request(op, table.get(op))).error?.code, "not_founder", op);
  }
});

test("every op and screen that takes a role refuses those without it", async (t) => {
  const server = await Server.start(t, {
    files: mod("spy", 'gm.command("spy", function() return gm.query("admin.log") end)'),
  });
  const [eve, mo] = [await server.player("Eve"), await server.player("Mo")];
  await server.admin("role.grant", { player: "Mo", role: "moderator" });
  const [admins, moderators] = [
    await named(server, "admin", "role.grant"),
    await named(server, "moderator", "announce"),
  ];
  assert.deepEqual(moderators.sort(), MODERATORS);
  for (const op of [...admins, ...moderators, "spy"]) assert.equal((await eve.refused(op)).code, "forbidden", op);
  for (const op of [...admins, "spy"]) assert.equal((await mo.refused(op)).code, "forbidden", op);
  for (const name of await named(server, "staff-screen", "enchant.admin")) {
    assert.equal((await eve.refused("screen.open", { name })).code, "forbidden", name);
    assert.equal((await mo.request("screen.open", { name })).error?.code, name === "admin" ? undefined : "forbidden");
  }
  for (const op of await named(server, "step", "market.pay"))
    assert.equal((await eve.refused(op)).code, "unknown_op", op);

  // The role is checked first, so a complaint about the arguments shows that it was enough, and runs nothing.
  for (const op of moderators) assert.equal((await mo.refused(op, { nonsense: 1 })).code, "invalid_args", op);
  await server.admin("role.grant", { player: "Mo", role: "admin" });
  for (const op of admins) assert.equal((await mo.refused(op, { nonsense: 1 })).code, "invalid_args", op);
  assert.equal((await eve.refused("chat.say", { text: "/grant Eve cash 5" })).code, "forbidden");
});
