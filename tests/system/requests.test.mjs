import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";

const PROBE = { program: "gristmill-probe", mapSeed: null, files: { scripts: null, "scripts/.keep": "" } };

async function startWithCash(t, options) {
  const server = await Server.start(t, options);
  const ada = await server.player("Ada");
  await server.admin("grant", { player: "Ada", cash: 300 });
  return { server, ada, cash: async () => (await server.admin("player.show", { player: "Ada" })).cash };
}

test("a key gives its first outcome for an hour, also after a restart, and to its own player alone", async (t) => {
  const { server, ada, cash } = await startWithCash(t);
  const twice = await Promise.all([1, 2].map(() => ada.call("lottery.buy", { tickets: 1 }, "k")));
  assert.deepEqual(twice, [{ sold: 1 }, { sold: 1 }]);
  assert.equal((await ada.refused("lottery.buy", { tickets: 2 }, "k")).code, "key_reused");
  assert.equal((await (await server.player("Bram")).refused("lottery.buy", { tickets: 1 }, "k")).code, "not_enough");

  await server.restart();
  const back = await server.connect(ada.token);
  await server.admin("clock.advance", { seconds: "55m" });
  assert.deepEqual(await back.call("lottery.buy", { tickets: 1 }, "k"), { sold: 1 });
  assert.equal(await cash(), 200);
  await server.admin("clock.advance", { seconds: "20m" });
  assert.deepEqual(await back.call("lottery.buy", { tickets: 1 }, "k"), { sold: 2 });
});

test("a key remembers a refusal too", async (t) => {
  const { server, ada } = await startWithCash(t);
  const refusal = await ada.refused("lottery.buy", { tickets: 4 }, "k");
  assert.equal(refusal.message, "That takes 400 Cash, and there is only 300.");
  await server.admin("grant", { player: "Ada", cash: 100 });
  assert.deepEqual(await ada.refused("lottery.buy", { tickets: 4 }, "k"), refusal);
});

test("an op that stores nothing stores no key either", async (t) => {
  const { ada } = await startWithCash(t);
  await ada.call("catalog.show", {}, "k");
  await ada.call("lottery.buy", { tickets: 1 }, "k");
});

test("a request without an id is done, and not answered", async (t) => {
  const { ada, cash } = await startWithCash(t);
  ada.send("lottery.buy", { tickets: 1 });
  ada.send("lottery.buy", { tickets: 99 });
  await ada.call("ping");
  assert.deepEqual([ada.inbox, await cash()], [[], 200]);
});

test("a deferred reply is pending after 10 s, and its outcome follows", async (t) => {
  const { server, ada, cash } = await startWithCash(t, PROBE);
  const order = ada.refused("probe.order", {}, "k");
  await ada.call("ping");
  await server.admin("clock.advance", { seconds: 10 });
  assert.equal((await order).code, "pending");
  await server.admin("clock.advance", { seconds: "1h" });
  const { key, result } = await ada.event("outcome");
  assert.deepEqual([key, result], ["k", { delivered: true }]);
  assert.deepEqual(await ada.call("probe.order", {}, "k"), { delivered: true });
  assert.equal(await cash(), 290);
});

test("deferred work that is stored outlasts a kill, and the rest is reported as interrupted", async (t) => {
  const { server, ada, cash } = await startWithCash(t, PROBE);
  ada.request("probe.order", { lasting: true }, "stored");
  ada.request("probe.order", { lasting: false }, "in memory");
  await ada.call("ping");
  await server.kill();
  await server.start();
  const back = await server.connect(ada.token);
  assert.equal((await back.refused("probe.order", { lasting: false }, "in memory")).code, "interrupted");
  await server.admin("clock.advance", { seconds: "1h" });
  assert.deepEqual(await back.call("probe.order", { lasting: true }, "stored"), { delivered: true });
  assert.equal(await cash(), 280);
});

test("a unique item in a letter is claimed once", async (t) => {
  const { server, ada } = await startWithCash(t, PROBE);
  const { uid } = await ada.call("probe.mail_relic");
  const [{ id }] = (await ada.call("mail.list")).letters;
  assert.equal((await (await server.player("Bram")).refused("mail.claim", { letter: id })).code, "no_such_letter");
  const [first, second] = await Promise.all([1, 2].map(() => ada.request("mail.claim", { letter: id })));
  assert.deepEqual([first.result.uids, second.error.code], [[uid], "no_such_letter"]);
  assert.equal(JSON.parse((await server.run("audit", "--json")).stdout).books.relic.held, "1");
});

test("a unique item waits in its letter until there is room, and is never handled by count", async (t) => {
  const { server, ada } = await startWithCash(t, PROBE);
  await Promise.all([1, 2].map(() => ada.call("probe.mail_relic")));
  const [first, second] = (await ada.call("mail.list")).letters;
  await ada.call("mail.claim", { letter: first.id });
  assert.equal((await ada.refused("mail.claim", { letter: second.id })).code, "no_room");
  await assert.rejects(server.admin("grant", { player: "Ada", item: "relic" }), /unique thing/);
});

test("the audit finds cash that did not come through the ledger", async (t) => {
  const { server, ada } = await startWithCash(t, PROBE);
  await ada.call("probe.forge_cash");
  const { code, stdout } = await server.run("audit");
  assert.equal(code, 1);
  assert.match(stdout, /cash: 999 is held, but 300 was minted and 0 burned/);
});

test("a migration runs once, and the earlier release then refuses the store", async (t) => {
  const { server, cash } = await startWithCash(t, PROBE);
  server.options.env = { PROBE_RELEASE: "2" };
  await server.restart();
  await server.restart();
  assert.deepEqual([await server.admin("probe.migrations"), await cash()], [{ count: 1 }, 300]);
  server.options.env = {};
  await assert.rejects(server.restart(), /written by a newer Gristmill/);
});
