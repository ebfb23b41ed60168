import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fakeDiscord } from "../support/discord.mjs";
import { audited, list } from "../support/market.mjs";
import { mod, PASSWORD, Server } from "../support/server.mjs";

const bearing = ({ token }) => ({ authorization: `Bearer ${token}` });
const logIn = (server, name, password = PASSWORD) => server.post("/api/logins", { name, password });
const codeOf = ({ status, body }) => [status, body.error?.code];

async function staffed(t, options) {
  const server = await Server.start(t, options);
  const [ada, mo, bram] = [await server.player("Ada"), await server.player("Mo"), await server.player("Bram")];
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  await server.admin("role.grant", { player: "Mo", role: "moderator" });
  return { server, ada, mo, bram };
}

test("a role that looks like a typo is refused, and any that a mod asks for is given", async (t) => {
  const source = `gm.command("weed", nil, { role = "gardener" }, print) gm.screen("vault", { role = "banker" }, print)
    gm.before("ping_pong", function(player) return player:has_role("baker") end) gm.command("ping_pong", print)`;
  const { server, ada } = await staffed(t, { files: mod("jobs", source) });
  const grant = (role, more) => ada.request("role.grant", { player: "Bram", role, ...more });
  assert.equal((await grant("moderater")).error.message, "There is no role moderater. Did you mean moderator?");
  assert.equal((await grant("ADMIN")).error.details.guess, "admin");
  for (const role of ["moderator", "gardener", "banker", "baker"])
    assert.deepEqual(Object.keys((await grant(role)).result), ["roles"]);
  assert.match((await grant("astronaut")).result.warning, /no command, screen or script asks for/);
  assert.equal((await grant("moderator2", { new: true })).result.roles.at(-1), "moderator2");
  await assert.rejects(server.admin("player.create", { name: "Cleo", role: "admn" }), /Did you mean admin/);
  await server.signUp("Cleo");
  assert.ok((await ada.call("role.list")).roles.includes("baker"));
});

test("a kicked player is told why, and can come back", async (t) => {
  const { server, mo, bram } = await staffed(t);
  await mo.call("chat.say", { text: "/kick Bram Cool off" });
  assert.deepEqual(await bram.event("dismissed"), { banned: false, reason: "Cool off" });
  assert.equal(await bram.closed, 4003);
  assert.equal((await mo.refused("player.kick", { player: "Bram" })).code, "not_online");
  await (await server.connect(bram.token)).call("ping");
});

test("a banned player reads why in their own language", async (t) => {
  const { server, mo, bram } = await staffed(t);
  await bram.call("player.set_locale", { locale: "pt-BR" });
  await mo.call("player.ban", { player: "Bram", duration: "2d", reason: "Spam" });
  assert.equal((await logIn(server, "Bram")).body.error.message, "Esta conta está banida (tempo restante: 2d). Spam");
});

test("a ban ends every login, outlasts a kill, and ends on time with nothing lost", async (t) => {
  const { server, mo, bram } = await staffed(t);
  await server.admin("grant", { player: "Bram", cash: 50 });
  await mo.call("player.ban", { player: "Bram", duration: "2d", reason: "Cheating" });
  assert.equal(await bram.closed, 4003);
  await server.kill();
  await server.start();
  await assert.rejects(server.connect(bram.token), /401/);
  const refused = await logIn(server, "Bram");
  assert.deepEqual(
    [refused.status, refused.body.error.message],
    [403, "This account is banned (time left: 2d). Cheating"],
  );
  assert.deepEqual(codeOf(await logIn(server, "Bram", "a wrong password")), [401, "wrong_login"]);
  await server.admin("clock.advance", { seconds: "2d" });
  assert.equal((await logIn(server, "Bram")).status, 200);
  assert.equal((await server.admin("player.show", { player: "Bram" })).cash, 50);
});

test("a muted player can use chat commands but not speak, until it is lifted", async (t) => {
  const { mo, bram } = await staffed(t);
  await bram.call("colony.create", { name: "Oakvale" });
  await mo.call("player.mute", { player: "Bram" });
  assert.equal((await bram.refused("chat.say", { text: "Hello" })).code, "muted");
  await bram.call("chat.say", { text: "/help" });
  await mo.call("player.unmute", { player: "Bram" });
  await bram.call("chat.say", { text: "Hello" });
});

test("nobody acts against their own rank or a higher one, except from the command line", async (t) => {
  const { server, ada, mo } = await staffed(t);
  for (const [by, player] of [
    [mo, "Ada"],
    [mo, "Mo"],
    [ada, "Ada"],
  ])
    assert.equal((await by.refused("player.ban", { player })).code, "outranked");
  await server.admin("player.create", { name: "Cleo", role: "admin" });
  assert.equal((await ada.refused("player.password", { player: "Cleo" })).code, "outranked");
  assert.equal((await ada.refused("role.take", { player: "Cleo", role: "admin" })).code, "outranked");
  await ada.call("player.mute", { player: "Mo" });
  assert.equal((await mo.refused("announce", { text: "Hello" })).code, "muted");
  assert.equal((await mo.refused("player.unmute", { player: "Mo" })).code, "outranked");
  await server.admin("player.ban", { player: "Ada" });
  assert.equal(await ada.closed, 4003);
});

test("the first admin is made from the command line, and sign-ups follow the policy", async (t) => {
  const server = await Server.start(t, { set: { "server.sign_ups": "closed" } });
  const signUp = (name, invite) => server.post("/api/accounts", { name, password: PASSWORD, invite });
  const { code } = await server.admin("invite.create", { uses: 2 });
  assert.deepEqual(codeOf(await signUp("Bram", code)), [403, "sign_ups_closed"]);
  const { password } = await server.admin("player.create", { name: "Ada", role: "admin" });
  await (await server.connect((await logIn(server, "Ada", password)).body.token)).call("server.status");

  server.options.set = { "server.sign_ups": "invite" };
  await server.restart();
  for (const wrong of [undefined, "", "../x", "0".repeat(32)])
    assert.deepEqual(codeOf(await signUp("Bram", wrong)), [403, "invite_needed"]);
  assert.deepEqual(codeOf(await signUp("Ada", code)), [409, "name_taken"]);
  const racers = await Promise.all(["Bram", "Cleo", "Dara", "Emil"].map((name) => signUp(name, code)));
  assert.deepEqual(racers.map(({ status }) => status).sort(), [201, 201, 403, 403]);

  const late = await server.admin("invite.create", { duration: "1h" });
  await server.admin("clock.advance", { seconds: "1h" });
  assert.deepEqual(codeOf(await signUp("Finn", late.code)), [403, "invite_needed"]);
  assert.deepEqual((await server.admin("invite.list")).invites, []);
});

test("changing or resetting a password ends the logins that the old one made", async (t) => {
  const { server, ada, bram } = await staffed(t);
  const change = (who, password, chosen) =>
    server.post("/api/password", { password, new_password: chosen }, bearing(who));
  assert.deepEqual(codeOf(await change({ token: "none" }, PASSWORD, "a newer password")), [401, "not_logged_in"]);
  assert.deepEqual(codeOf(await change(bram, "a wrong password", "a newer password")), [401, "wrong_login"]);
  assert.deepEqual(codeOf(await change(bram, PASSWORD, "short")), [400, "bad_password"]);
  const changed = await change(bram, PASSWORD, "a newer password");
  assert.equal(await bram.closed, 4002);
  await assert.rejects(server.connect(bram.token), /401/);
  assert.deepEqual(
    [(await logIn(server, "Bram")).status, (await logIn(server, "Bram", "a newer password")).status],
    [401, 200],
  );

  const again = await server.connect(changed.body.token);
  const { password } = await ada.call("player.password", { player: "Bram" }, "a key");
  assert.equal(await again.closed, 4002);
  assert.equal((await logIn(server, "Bram", password)).status, 200);
  assert.ok(!fs.readFileSync(server.path("data/data.mdb")).includes(password));
});

test("deleting an account frees its name, hands its colony on and forgets what mods kept", async (t) => {
  const source = `local notes, board = gm.store("notes"), gm.leaderboard("notes")
    gm.command("note", function(player) notes:of(player):set("secret", "mine") board:set(player, 5) end)
    gm.command("peek", { of = gm.id() }, function(_, args)
      notes:of(gm.player(args.of)):set("late", true)
      board:set(gm.player(args.of), 7)
      return { note = notes:of(gm.player(args.of)):get("secret"), late = notes:of(gm.player(args.of)):get("late"), leaders = #board:top(10) }
    end)`;
  const { server, ada, bram } = await staffed(t, { files: mod("notes", source) });
  const remove = (password) => server.post("/api/delete-account", { password }, bearing(bram));
  await bram.call("colony.create", { name: "Lonely" });
  await bram.call("colony.create", { name: "Oakvale" });
  await ada.call("colony.join", await bram.call("colony.invite"));
  await Promise.all([ada.call("note"), bram.call("note")]);
  const { listing } = await list(Object.assign(bram, { server }), 5000);
  assert.deepEqual(codeOf(await remove("a wrong password")), [401, "wrong_login"]);
  assert.deepEqual(codeOf(await remove(PASSWORD)), [400, "still_trading"]);
  await bram.call("market.cancel", { listing });
  await bram.call("shop.buy", { product: "instant_hatch" });
  assert.deepEqual(codeOf(await remove(PASSWORD)), [400, "still_paying"]);
  await server.admin("clock.advance", { seconds: "1h" });

  assert.equal((await remove(PASSWORD)).status, 200);
  assert.equal(await bram.closed, 4002);
  assert.equal((await logIn(server, "Bram")).status, 401);
  const { founder, members } = await ada.call("colony.show");
  assert.deepEqual([founder, members.length], [ada.id, 1]);
  assert.deepEqual(await ada.call("peek", { of: bram.id }), { leaders: 1 });
  assert.equal((await ada.call("peek", { of: ada.id })).note, "mine");
  assert.equal((await ada.refused("player.password", { player: bram.id })).code, "account_deleted");
  assert.notEqual((await server.player("Bram")).id, bram.id);
  await server.admin("clock.advance", { seconds: "2d" });
  assert.deepEqual((await server.admin("server.status")).faults, []);
  await audited(server);
});

test("nothing is granted to a deleted account, but what it had can be taken", async (t) => {
  const { server, ada, bram } = await staffed(t);
  await ada.call("grant", { player: "Bram", cash: 5 });
  assert.equal((await server.post("/api/delete-account", { password: PASSWORD }, bearing(bram))).status, 200);
  for (const gift of [{ cash: 1 }, { item: "dust" }, { golem: "stone:rare:0.95" }])
    assert.equal((await ada.refused("grant", { player: bram.id, ...gift })).code, "account_deleted");
  for (const [op, args] of [
    ["vip.grant", { tier: "gold", duration: "1d" }],
    ["shop.grant", { product: "cash_small", receipt: "r1" }],
    ["golem.import", { save: {} }],
    ["role.grant", { role: "moderator" }],
  ])
    assert.equal((await ada.refused(op, { player: bram.id, ...args })).code, "account_deleted", op);
  assert.equal((await ada.call("take", { player: bram.id, cash: 5 })).cash, 0);
});

test("each admin action is logged with who did it, and no secret is", async (t) => {
  const secrets = {
    ANTHROPIC_API_KEY: "sk-ant-hidden",
    STRIPE_SECRET_KEY: "sk_test_hidden",
    GRISTMILL_METRICS_TOKEN: "hidden",
  };
  const { set } = await fakeDiscord(t);
  const { server, ada, bram } = await staffed(t, { flags: ["--log", "json"], env: secrets, set });
  await ada.call("grant", { player: "Bram", cash: 5 });
  await ada.refused("take", { player: "Bram", cash: 6 });
  await ada.call("announce", { text: 'Say "hi"' });
  await ada.call("enchant.set_webhook", {
    url: `https://discord.com/api/webhooks/123456789012345678/${"hidden".repeat(11)}`,
  });
  await ada.call("enchant.set_webhook");
  const { password } = await server.admin("player.password", { player: "Bram" });
  const { actions } = await ada.call("admin.log", { limit: 5 });
  assert.deepEqual(actions.map(({ name, op, args }) => [name, op, args]).reverse(), [
    ["Ada", "grant", '{"player":"Bram","cash":5}'],
    ["Ada", "announce", '{"text":"Say \\"hi\\""}'],
    ["Ada", "enchant.set_webhook", '{"url":"(secret)"}'],
    ["Ada", "enchant.set_webhook", "{}"],
    [null, "player.password", '{"player":"Bram"}'],
  ]);
  await server.stop();
  const records = server.log.trim().split("\n").map(JSON.parse);
  assert.ok(records.every(({ time, level, message }) => Date.parse(time) && level && message));
  assert.equal(records.find(({ op }) => op === "grant").by, ada.id);
  for (const secret of ["hidden", PASSWORD, password, ada.token, bram.token])
    assert.ok(!server.log.includes(secret), secret);
});
