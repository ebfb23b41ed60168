// Sanctions hit whom they name, hold, and are told to those whom they concern.
import assert from "node:assert/strict";
import { test } from "node:test";
import WebSocket from "ws";
import { deleteAccount } from "../support/footprints.mjs";
import { Player } from "../support/player.mjs";
import { Site } from "../support/proxies.mjs";
import { withOldAccounts } from "../support/released.mjs";
import { mod, PASSWORD, Server } from "../support/server.mjs";

const signUp = (server, name, invite) => server.post("/api/accounts", { name, password: PASSWORD, invite });
const logIn = (server, name) => server.post("/api/logins", { name, password: PASSWORD });
const type = (player, text) => player.request("chat.say", { text });
const texts = async (player, event) => (await player.events(event)).map(({ text }) => text);

async function withAdmin(t, options) {
  const server = await Server.start(t, options);
  const boss = await server.player("Boss");
  await server.admin("role.grant", { player: "Boss", role: "admin" });
  return { server, boss };
}

async function ended(server, { token }) {
  const response = await fetch(`${server.url}/api/me`, { headers: { authorization: `Bearer ${token}` } });
  return (await response.json()).ended;
}

test("a name with spaces in a chat command means one player, or is refused", async (t) => {
  const { server, boss } = await withAdmin(t);
  const [ana, maria, lee] = [
    await server.player("Ana"),
    await server.player("Ana Maria"),
    await server.player("Jo Lee"),
  ];
  for (const text of ["/kick Ana Maria", "/kick ana  maria Rude", "/kick Ana Mraia"])
    assert.equal((await type(boss, text)).error?.code, "ambiguous_words", text);
  assert.equal((await type(boss, "/kick Jo Le")).error.code, "unknown_player");
  for (const player of [ana, maria, lee]) await player.call("ping");

  assert.equal((await type(boss, "/mute Ana Maria 5m Rude")).result.answer, "Ana Maria is muted (time left: 5m).");
  assert.equal((await type(boss, "/unmute Ana")).result.answer, "Ana was not muted.");
  assert.equal((await type(boss, "/mute Ana 1h Maria")).result.answer, "Ana is muted (time left: 1h).");
  await type(boss, "/kick Jo Lee Too loud");
  assert.equal((await lee.event("dismissed")).reason, "Too loud");
  await type(boss, '/kick "Ana" Maria asked me to');
  assert.equal((await ana.event("dismissed")).reason, "Maria asked me to");
  await maria.call("ping");
});

test("a name that looks like another, or like an id, cannot be taken", async (t) => {
  const server = await Server.start(t);
  for (const [first, ...alike] of [
    ["Bill", "BiII", "Bi11"],
    ["Coco", "Сосо", "C0C0"],
    ["Marna", "Mama"],
    ["Ana Maria", "Ana_Maria", "ana-maria"],
    ["ABE", "ΑΒΕ"],
  ]) {
    await server.signUp(first);
    for (const name of alike) assert.equal((await signUp(server, name)).body.error?.code, "name_taken", name);
  }
  for (const name of ["Jose", "José", "Ali", "All", "小明", "小朋"]) await server.signUp(name);
  const ada = await server.player("Ada");
  for (const name of [ada.id, ada.id.toUpperCase()]) assert.equal((await signUp(server, name)).status, 409);
  await deleteAccount(server, ada);
  await server.signUp("Аԁа");
});

test("such names from an earlier release still log in, and a command that could mean either is refused", async (t) => {
  const server = await withOldAccounts(t);
  await server.start();
  const idOf = async (name) => (await logIn(server, name)).body.player.id;
  const [bill, other, ada] = [await idOf("Bill"), await idOf("BiII"), await idOf("Ada")];
  const impostor = await idOf(ada);
  assert.equal(new Set([bill, other, ada, impostor]).size, 4);
  assert.equal((await signUp(server, "Bi1l")).status, 409);
  for (const player of ["Bill", "BiII", ada])
    await assert.rejects(server.admin("player.ban", { player }), /ambiguous_player/);
  await assert.rejects(server.admin("player.ban", { player: "Bill" }), new RegExp(`BiII \\(${other}\\)`));
  for (const player of [other, impostor]) await server.admin("player.ban", { player });
  const statuses = await Promise.all(
    ["Bill", "BiII", "Ada", ada].map(async (name) => (await logIn(server, name)).status),
  );
  assert.deepEqual(statuses, [200, 403, 200, 403]);
});

test("a mute holds through deleting the account and signing up again, until it ends", async (t) => {
  const { server, boss } = await withAdmin(t);
  await boss.call("colony.create", { name: "Oakvale" });
  const invite = await boss.call("colony.invite");
  let bill = await server.player("Bill");
  await boss.call("player.mute", { player: "Bill", duration: "2d" });
  for (const name of ["Bill", "BiII"]) {
    assert.equal((await deleteAccount(server, bill)).status, 200);
    bill = await server.player(name);
    await bill.call("colony.join", invite);
    const { error } = await type(bill, "Hello");
    assert.equal(error?.code, "muted", name);
    assert.match(error.message, /came with this name/);
  }
  await deleteAccount(server, bill);
  await server.admin("clock.advance", { seconds: "2d" });
  assert.equal((await server.admin("player.show", { player: (await server.player("Bill")).id })).mute, undefined);
});

test("a ban keeps the name of a deleted account from signing up, until it is lifted", async (t) => {
  const { server, boss } = await withAdmin(t);
  await server.signUp("Mallory");
  await boss.call("player.ban", { player: "Mallory" });
  await boss.call("player.delete", { player: "Mallory" });
  for (const name of ["mallory", "Ma11ory"]) assert.equal((await signUp(server, name)).body.error.code, "name_banned");
  assert.equal((await boss.refused("player.unban", { player: "Nobody" })).code, "unknown_player");
  assert.equal((await boss.call("player.unban", { player: "Mallory" })).answer, "Mallory is no longer banned.");
  await server.signUp("Mallory");
});

test("the only admin who can log in is not demoted, banned or deleted", async (t) => {
  const { server, boss } = await withAdmin(t);
  await server.admin("player.create", { name: "Cleo", role: "admin" });
  await server.admin("player.ban", { player: "Cleo" });
  const resignation = { player: "Boss", role: "admin" };
  assert.equal((await boss.refused("role.take", resignation)).code, "last_admin");
  assert.equal((await deleteAccount(server, boss)).body.error?.code, "last_admin");
  for (const op of ["player.ban", "player.delete"])
    await assert.rejects(server.admin(op, { player: "Boss" }), /Boss is the only admin/);
  await server.admin("player.unban", { player: "Cleo" });
  assert.deepEqual((await boss.call("role.take", resignation)).roles, []);
});

test("staff are answered, and those whom they act on are told, each in their own language", async (t) => {
  const { server, boss } = await withAdmin(t);
  const bram = await server.player("Bram");
  await bram.call("player.set_locale", { locale: "pt-BR" });
  for (const text of ["/mute Bram 5m Spam", "/unmute Bram", "/grant Bram cash 5"]) await type(boss, text);
  for (const op of ["role.grant", "role.grant", "role.take"])
    await boss.call(op, { player: "Bram", role: "moderator" });
  assert.deepEqual(await texts(boss, "chat"), [
    "Bram is muted (time left: 5m).",
    "Bram is no longer muted.",
    "Done: /grant Bram cash 5",
  ]);
  assert.deepEqual(
    (await texts(bram, "toast")).filter((text) => /silenciou|conversar|cargo/.test(text)),
    [
      "Um moderador silenciou você (tempo restante: 5m). Spam",
      "Você pode conversar de novo.",
      "Você recebeu o cargo moderator.",
      "Você não tem mais o cargo moderator.",
    ],
  );
});

test("a login that was ended says why", async (t) => {
  const { server, boss } = await withAdmin(t);
  const [ada, bram, cleo, dara] = await Promise.all(["Ada", "Bram", "Cleo", "Dara"].map((name) => server.player(name)));
  assert.equal(await ended(server, ada), undefined);
  await boss.call("player.ban", { player: "Ada", duration: "2d", reason: "Spam" });
  await boss.call("player.password", { player: "Bram" });
  await boss.call("player.delete", { player: "Cleo" });
  const change = (password) =>
    server.post("/api/password", { password, new_password: PASSWORD }, { authorization: `Bearer ${dara.token}` });
  assert.equal((await change("a wrong password")).body.error.message, "That is not your current password.");
  await change(PASSWORD);
  assert.deepEqual(await ended(server, ada), {
    code: "banned",
    message: "This account is banned (time left: 2d). Spam",
  });
  assert.deepEqual(await Promise.all([bram, cleo, dara].map(async (player) => (await ended(server, player)).code)), [
    "password_reset",
    "deleted_by_admin",
    "password_changed",
  ]);
  await boss.call("player.unban", { player: "Ada" });
  assert.equal(await ended(server, ada), undefined);
});

test("a link is known to be good or revoked before sign-up, and admits only if the admin allows", async (t) => {
  const { server, boss } = await withAdmin(t);
  await boss.call("colony.create", { name: "Oakvale" });
  const { code: revoked } = await boss.call("colony.invite");
  await boss.call("colony.revoke_invite");
  const { code } = await boss.call("colony.invite");
  const describe = async (code) => (await server.post("/api/invite", { code })).body;
  for (const wrong of [revoked, "", "../x"]) assert.equal((await describe(wrong)).error.code, "bad_invite");
  for (const [settings, admits, status] of [
    ['sign_ups = "invite"', false, 403],
    ['sign_ups = "closed", members_invite = true', false, 403],
    ['sign_ups = "invite", members_invite = true', true, 201],
  ]) {
    server.write({ "config/overrides.lua": `return { server = { ${settings} } }` });
    await server.admin("reload");
    assert.deepEqual(await describe(code), { to: "Oakvale", admits });
    assert.equal((await signUp(server, "Bram", code)).status, status);
  }
  assert.equal((await signUp(server, "Cleo", revoked)).body.error.code, "invite_needed");
});

test("under --dev, a stranger gets no favours until they are an admin, and is limited by address", async (t) => {
  const source = 'gm.command("ask", function(player) return { developer = player:is_developer() } end)';
  const server = await Server.start(t, { files: mod("ask", source), set: { "server.connections_per_address": 1 } });
  const site = new Site(t, server.port);
  const [ada, bram] = [(await site.signUp("Ada")).cookie, (await site.signUp("Bram")).cookie];
  const stranger = { headers: { host: "game.example", origin: "http://game.example" } };
  assert.equal((await site.connect(ada, stranger)).dev, false);
  assert.equal(await site.connect(bram, stranger), 429);
  assert.deepEqual(await (await server.player("Cleo")).call("ask"), { developer: true });

  const headers = { cookie: bram, "x-real-ip": "192.0.2.1" };
  const remote = new Player(new WebSocket(`ws://127.0.0.1:${server.port}/ws`, { headers, localAddress: "127.0.0.2" }));
  await remote.event("hello");
  const answers = [await remote.call("ask")];
  for (const op of ["role.grant", "role.take"]) {
    await server.admin(op, { player: "Bram", role: "admin" });
    answers.push(await remote.call("ask"));
  }
  assert.deepEqual(answers, [{ developer: false }, { developer: true }, { developer: false }]);
});
