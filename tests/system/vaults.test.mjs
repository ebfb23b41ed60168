import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";

/** `bank.run` calls a method. A holder is a player's name, or "@KEY" for a vault. */
const BANK = mod(
  "bank",
  `local boxes = gm.vault("boxes")
  gm.item("key", { name = "Key", limit = 2 })
  local function resolve(it)
    return type(it) == "string" and (it:sub(1, 1) == "@" and boxes:at(it:sub(2)) or it:match("^%u") and gm.player(it)) or it
  end
  gm.command("bank.run", { on = gm.text(), method = gm.id(), words = gm.list(gm.text(), 2), amount = gm.integer(0, nil, { optional = true }) },
    function(_, args)
      local holder, given = resolve(args.on), {}
      for i, word in ipairs(args.words) do given[i] = resolve(word) end
      given[#given + 1] = args.amount
      return { value = holder[args.method](holder, table.unpack(given)) }
    end)
  return { box = function() return boxes:at(1) end }`,
);

const argsOf = (on, method, ...rest) => ({
  on,
  method,
  words: rest.filter((each) => typeof each === "string"),
  amount: rest.find((each) => typeof each === "number"),
});

async function setUp(t, options = {}) {
  const server = await Server.start(t, { ...options, files: { ...BANK, ...options.files } });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  return {
    server,
    ada,
    bram,
    run: async (...args) => (await ada.call("bank.run", argsOf(...args))).value,
    refused: (...args) => ada.refused("bank.run", argsOf(...args)),
    grant: async (player, what) => (await server.admin("grant", { player, ...what })).uids,
    show: (player) => server.admin("player.show", { player }),
    audit: async () => {
      const { code, stdout, stderr } = await server.run("audit");
      assert.equal(code, 0, stdout + stderr);
    },
  };
}

test("cash, gear and golems go through a vault without being minted or burned", async (t) => {
  const { server, run, grant, show, audit, bram } = await setUp(t);
  const [sword] = await grant("Ada", { cash: 900, item: "iron_sword", level: 4 });
  const [golem] = await grant("Ada", { golem: "stone:rare:0.95" });
  await run("Ada", "pay", "@1", "cash", 500);
  await run("Ada", "pass_gear", "@1", sword);
  await run("Ada", "pass_golem", "@1", golem);
  await server.kill();
  await audit();
  await server.start();
  const again = await server.connect(bram.token);
  const ask = async (...args) => (await again.call("bank.run", argsOf(...args))).value;
  assert.deepEqual([await ask("@1", "count", "cash"), await ask("@2", "count", "cash")], [500, 0]);
  assert.deepEqual([(await ask("@1", "gear"))[0].uid, (await ask("@1", "golems"))[0].uid], [sword, golem]);
  await ask("@1", "pass_gear", "@2", sword);
  await ask("@2", "pass_gear", "Bram", sword);
  await ask("@1", "pass_golem", "Bram", golem);
  await ask("@1", "pay", "Bram", "cash", 450);
  await ask("@1", "spend", "cash", 50);
  const { cash, gear, golems } = await show("Bram");
  assert.deepEqual([cash, gear[0].uid, gear[0].level, golems[0].uid], [450, sword, 4, golem]);
  assert.equal((await ask("Bram", "dex")).cells_produced, 0);
  assert.deepEqual((await server.admin("vault.list")).vaults, []);
  for (const [asset, sinks] of [
    ["iron_sword", {}],
    ["golem", {}],
    ["cash", { "mod.bank": 50 }],
  ]) {
    const [period] = (await server.admin("economy.flows", { asset, count: 1 })).periods;
    assert.deepEqual([Object.keys(period.faucets), period.sinks], [["admin"], sinks]);
  }
  await audit();
});

test("what is worn, mounted or listed is let go of properly, or not at all", async (t) => {
  const { ada, run, refused, grant, show, audit } = await setUp(t);
  const [sword] = await grant("Ada", { cash: 1e9, item: "iron_sword" });
  const [carried, listed] = await grant("Ada", { golem: "stone:common:0.5", count: 2 });
  await ada.call("gear.equip", { item: sword });
  await ada.call("golem.favourite", { golem: carried });
  await ada.call("market.list", { golem: listed, price: 5000 });
  await ada.call("quarry.enter");
  await ada.call("quarry.carry", { golem: carried });
  assert.equal((await refused("Ada", "pass_golem", "Bram", listed)).code, "golem_busy");
  await run("Ada", "pass_gear", "@1", sword);
  await run("Ada", "pass_golem", "Bram", carried);
  assert.equal(await run("Ada", "carrying"), undefined);
  const [passed] = (await show("Bram")).golems;
  assert.deepEqual([passed.uid, passed.place, passed.favourite], [carried, "wallet", false]);
  await audit();
});

test("what a player has no room for goes to their mailbox, and keeps its uid", async (t) => {
  const { bram, run, refused, grant, show, audit } = await setUp(t, {
    set: { "enchant.gear_limit": 1, "golem.cap": 10 },
  });
  const [sword] = await grant("Ada", { item: "iron_sword" });
  const [golem, other] = await grant("Ada", { golem: "stone:rare:0.5", count: 2 });
  await grant("Ada", { item: "key", count: 2 });
  await grant("Bram", { item: "key" });
  const [own] = await grant("Bram", { item: "iron_sword" });
  await grant("Bram", { golem: "stone:common:0.5", count: 10 });
  assert.equal((await refused("Ada", "pass_gear", "Bram", sword)).code, "gear_full");
  for (const [method, ...what] of [
    ["pass_gear", sword],
    ["pass_golem", golem],
    ["pay", "key", 2],
  ]) {
    await run("Ada", method, "@1", ...what);
    await run("@1", method, "Bram", ...what);
  }
  await run("Ada", "pass_golem", "Bram", other);
  const { items, mail } = await show("Bram");
  assert.deepEqual([items.key, mail[0].items, mail[0].uids.sort()], [2, { key: 1 }, [sword, golem, other].sort()]);
  await run("Bram", "take_gear", own);
  assert.deepEqual((await bram.call("mail.claim", { letter: "overflow" })).uids, [sword]);
  await audit();
});

test("a refusal tells a player their own balance, and nobody else's", async (t) => {
  const { ada, run, refused, grant } = await setUp(t);
  await grant("Ada", { cash: 300 });
  await grant("Bram", { cash: 123 });
  await run("Ada", "pay", "@1", "cash", 77);
  assert.equal(
    (await refused("Ada", "pay", "Bram", "cash", 500)).message,
    "That takes 500 Cash, and there is only 223.",
  );
  const short = { code: "not_enough", message: "That player does not have enough Cash." };
  assert.deepEqual(await refused("Bram", "pay", "Ada", "cash", 500), short);
  assert.deepEqual(await refused("Bram", "spend", "cash", 500), short);
  assert.deepEqual(await refused("@1", "pay", "Ada", "cash", 500), {
    ...short,
    message: "There is not enough Cash there.",
  });
  for (const args of [
    ["pass_gear", "Ada", "x"],
    ["pass_golem", "Ada", "x"],
    ["pass_unique", "Ada", "x"],
    ["take_gear", "x"],
  ])
    assert.deepEqual(await refused("Bram", ...args), { code: "not_owned", message: "That player does not have that." });
  await ada.call("player.set_locale", { locale: "pt-BR" });
  assert.equal((await refused("Bram", "spend", "cash", 500)).message, "Esse jogador não tem o bastante de Moedas.");
});

test("a stake holds up deletion until it is removed or the vault is emptied, and is in the download", async (t) => {
  const { server, bram, run, grant, audit } = await setUp(t);
  await grant("Bram", { cash: 100 });
  for (const box of ["@1", "@2"]) {
    await run("Bram", "pay", box, "cash", 50);
    for (const amount of [20, 30]) await run(box, "add_stake", "Bram", "cash", amount);
  }
  await run("@never_filled", "add_stake", "Bram");
  const { stakes } = await server.admin("player.show", { player: "Bram" });
  assert.deepEqual(stakes[0], { vault: "bank:boxes:1", items: { cash: 50 }, uids: [] });
  assert.deepEqual((await bram.call("account.export")).stakes, stakes);
  const leave = () => server.admin("player.delete", { player: "Bram" });
  await assert.rejects(leave(), /still held by bank/);
  await run("@1", "remove_stake", "Bram");
  await assert.rejects(leave(), /still held by bank/);
  await run("@2", "pay", "Ada", "cash", 50);
  await leave();
  assert.deepEqual((await server.admin("player.show", { player: bram.id })).stakes, []);
  await audit();
});

test("a removed mod's vaults are kept, audited and shown, and an admin refunds them", async (t) => {
  const { server, ada, bram, run, grant, show, audit } = await setUp(t);
  const [sword] = await grant("Ada", { item: "iron_sword" });
  await grant("Bram", { cash: 600, item: "key" });
  await run("Ada", "pass_gear", "@7", sword);
  await run("@7", "add_stake", "Ada", sword);
  await run("Bram", "pay", "@7", "cash", 600);
  await run("Bram", "pay", "@7", "key");
  await run("@7", "add_stake", "Bram", "cash", 500);
  const vault = "bank:boxes:7";
  await assert.rejects(server.admin("vault.refund", { vault, player: "Bram" }), /is running/);
  server.write({ "scripts/bank": null });
  assert.match((await server.admin("reload")).warnings.join(), /the mod bank is not running, so what its vaults hold/);
  await audit();

  await server.admin("role.grant", { player: "Ada", role: "admin" });
  const page = JSON.stringify(await ada.call("screen.open", { name: "admin", args: { page: "vaults" } }));
  for (const shown of [vault, "bank (not running)", "iron_sword", '"command":"vault.refund"', bram.id])
    assert.ok(page.includes(shown), shown);
  await assert.rejects(server.admin("vault.refund", { vault, player: "Bram", everything: true }), /Refund them first/);
  assert.deepEqual(await server.admin("vault.refund", { vault, player: "Bram" }), { items: { cash: 500 }, uids: [] });
  await assert.rejects(server.admin("vault.refund", { vault, player: "Bram" }), /no stake/);
  assert.deepEqual(await server.admin("vault.refund", { vault, player: "Ada" }), { items: {}, uids: [sword] });
  await server.admin("vault.refund", { vault, player: "Bram", everything: true });
  assert.deepEqual((await show("Ada")).mail[0].uids, [sword]);
  assert.deepEqual((await show("Bram")).mail.map(({ items }) => items.cash).sort(), [100, 500]);
  assert.deepEqual(await server.admin("vault.list"), { vaults: [], next: null, mods: [] });
  await audit();
});

test("the audit finds cash in a vault that is not listed, and a stake that is half recorded", async (t) => {
  const server = await Server.start(t, {
    program: "gristmill-probe",
    mapSeed: null,
    files: { scripts: null, "scripts/.keep": "" },
  });
  await (await server.player("Ada")).call("probe.forge_vault");
  const { code, stdout, stderr } = await server.run("audit");
  assert.equal(code, 1);
  assert.match(stdout + stderr, /ghost:box\/cash.*belongs to a vault that is not listed/);
  assert.match(stdout + stderr, /is a stake that is only half recorded/);
});

test("a vault gives back what nothing defines any more, into the mailbox", async (t) => {
  const source = `gm.item("relic", { name = "Relic" })
    gm.gear("old_axe", { name = "Axe", kind = "weapon", grade = "D", power = 1 })`;
  const { server, run, grant, show, audit } = await setUp(t, { files: mod("old", source) });
  const [axe] = await grant("Ada", { item: "old_axe" });
  await grant("Ada", { item: "relic" });
  await run("Ada", "pass_gear", "@1", axe);
  await run("Ada", "pay", "@1", "relic");
  server.write({ "scripts/old": null });
  await server.admin("reload");
  await run("@1", "pass_gear", "Ada", axe);
  await run("@1", "pay", "Ada", "relic");
  const [{ items, uids }] = (await show("Ada")).mail;
  assert.deepEqual([items, uids, await run("@1", "is_empty")], [{ relic: 1 }, [axe], true]);
  await audit();
});

test("vault.list goes through one mod's vaults a page at a time", async (t) => {
  const files = mod("banker", `gm.command("banker.put", function(player) player:pay(gm.vault("till"), "cash") end)`);
  const { server, ada, run, grant } = await setUp(t, { files });
  await grant("Ada", { cash: 4 });
  for (const box of ["@a", "@b", "@c"]) await run("Ada", "pay", box, "cash");
  await ada.call("banker.put");
  const first = await server.admin("vault.list", { mod: "bank", limit: 2 });
  const second = await server.admin("vault.list", { mod: "bank", limit: 2, after: first.next });
  assert.deepEqual(
    [...first.vaults, ...second.vaults].map(({ id }) => id),
    ["bank:boxes:a", "bank:boxes:b", "bank:boxes:c"],
  );
  assert.deepEqual([second.next, first.mods.map((each) => each.mod)], [null, ["bank", "banker"]]);
});

test("no mod can use another's vault, and a wrong one is a mistake on the modder's line", async (t) => {
  const cases = {
    borrowed: ['gm.import("bank").box():pay(player, "cash")', /another mod's/],
    altered: ['local it = gm.vault("boxes"):at(1) it.id = "bank:boxes:1" it:pay(player, "cash")', /another mod's/],
    slash: ['gm.vault("boxes"):at("a/b")', /key must be/],
    twice: ['gm.vault("boxes"):at(1):at(2)', /has a key already/],
    nobody: ['player:pay("Bram", "cash")', /to must be a Player or a Vault/],
  };
  const source = Object.entries(cases).map(([name, [body]]) => `gm.command("${name}", function(player) ${body} end)`);
  const { ada, run, grant } = await setUp(t, { files: mod("other", source.join("\n"), 'requires = { "bank" }') });
  await grant("Ada", { cash: 5 });
  await run("Ada", "pay", "@1", "cash", 5);
  for (const [name, [, pattern]] of Object.entries(cases)) assert.match((await ada.refused(name)).message, pattern);
  assert.equal(await run("@1", "count", "cash"), 5);
});
