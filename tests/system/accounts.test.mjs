import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { rawGet, UPGRADE } from "../support/raw.mjs";
import { PASSWORD, Server } from "../support/server.mjs";

const logIn = (server, name, password = PASSWORD, headers) => server.post("/api/logins", { name, password }, headers);

async function upgradeStatus(server, headers) {
  const { socket, status } = await rawGet(server, "/ws", { ...UPGRADE, ...headers });
  socket.destroy();
  return status;
}

test("a name is taken in every case, and logs in by any of them", async (t) => {
  const server = await Server.start(t);
  const { id } = await server.player("Straße");
  assert.equal((await server.post("/api/accounts", { name: "STRASSE", password: PASSWORD })).status, 409);
  assert.deepEqual((await logIn(server, " strasse ")).body.player, { id, name: "Straße" });
  assert.equal((await logIn(server, "Straße", "not the password")).status, 401);
  assert.equal((await logIn(server, "Nobody")).status, 401);
});

test("of sign-ups for one name at once, one succeeds", async (t) => {
  const server = await Server.start(t);
  const answers = await Promise.all(
    ["ada", "Ada", "ADA"].map((name) => server.post("/api/accounts", { name, password: PASSWORD })),
  );
  assert.deepEqual(answers.map(({ status }) => status).sort(), [201, 409, 409]);
});

test("bad sign-ups say what is wrong", async (t) => {
  const server = await Server.start(t);
  for (const [body, code] of [
    [{ name: "<b>", password: PASSWORD }, "bad_name"],
    [{ name: "Ada", password: "short" }, "bad_password"],
    [{ name: 7, password: PASSWORD }, "invalid_args"],
    ["name=Ada", "bad_json"],
    ["", "bad_json"],
    ["[".repeat(5000), "too_deep"],
  ]) {
    const { status, body: answer } = await server.post("/api/accounts", body);
    assert.deepEqual([status, answer.error.code], [400, code]);
  }
});

test("the store holds an Argon2id hash, and neither the password nor the token", async (t) => {
  const server = await Server.start(t);
  const token = await server.signUp("Ada");
  const stored = fs.readFileSync(server.path("data/data.mdb"));
  assert.deepEqual(
    ["$argon2id$", PASSWORD, token].map((text) => stored.includes(text)),
    [true, false, false],
  );
});

test("passwords are hashed cheaply only for the test runner that started this server", async (t) => {
  const costs = [];
  for (const runner of [process.pid, process.pid + 1, "true"]) {
    const server = await Server.start(t, { env: { GRISTMILL_TEST_RUNNER: String(runner) } });
    await server.signUp("Ada");
    costs.push(/\$argon2id\$v=19\$(m=\d+,t=\d+)/.exec(fs.readFileSync(server.path("data/data.mdb"), "latin1"))[1]);
  }
  assert.deepEqual(costs, ["m=8,t=1", "m=65536,t=2", "m=65536,t=2"]);
});

test("the cookie opens a socket only from the server's own page", async (t) => {
  const server = await Server.start(t);
  const { headers } = await server.post("/api/accounts", { name: "Ada", password: PASSWORD });
  assert.match(headers.get("set-cookie"), /; HttpOnly; SameSite=Lax/);
  const Cookie = headers.get("set-cookie").split(";")[0];
  assert.equal(await upgradeStatus(server, { Cookie, Origin: server.url }), 101);
  assert.equal(await upgradeStatus(server, { Cookie, Origin: "https://elsewhere.example" }), 403);
  assert.equal(await upgradeStatus(server, { Cookie, Origin: "null" }), 403);
  assert.equal(await upgradeStatus(server, { Authorization: "Bearer wrong" }), 401);
  assert.equal(await upgradeStatus(server, {}), 401);
});

test("a new connection takes over, and logging out ends the token", async (t) => {
  const server = await Server.start(t);
  const first = await server.player("Ada");
  const second = await server.connect(first.token);
  assert.equal(await first.closed, 4001);
  await second.call("ping");
  await server.post("/api/logout", "", { authorization: `Bearer ${first.token}` });
  assert.equal(await second.closed, 4002);
  await assert.rejects(server.connect(first.token), /401/);
});

test("a token outlasts a restart, but not 30 days", async (t) => {
  const server = await Server.start(t);
  const token = await server.signUp("Ada");
  await server.restart();
  await server.admin("clock.advance", { seconds: "29d" });
  await server.connect(token);
  await server.admin("clock.advance", { seconds: "1d" });
  await assert.rejects(server.connect(token), /401/);
});

test("guessing is limited, and does not lock the owner out", async (t) => {
  const server = await Server.start(t, { dev: false, set: { "server.behind_proxy": true } });
  await server.signUp("Ada");
  const from = (address) => ({ "x-forwarded-for": address });
  const guesses = await Promise.all(
    Array.from({ length: 12 }, () => logIn(server, "Ada", "a wrong guess", from("192.0.2.1"))),
  );
  assert.equal(guesses.filter(({ status }) => status === 401).length, 10);
  assert.equal(guesses.filter(({ status }) => status === 429).length, 2);
  assert.equal((await logIn(server, "Ada", PASSWORD, from("192.0.2.2"))).status, 200);
});

test("without --dev, one address has only so many sign-ups and connections", async (t) => {
  const server = await Server.start(t, { dev: false, set: { "server.connections_per_address": 2 } });
  const answers = await Promise.all(
    Array.from({ length: 22 }, (_, i) => server.post("/api/accounts", { name: `P${i}`, password: PASSWORD })),
  );
  const tokens = answers.filter(({ status }) => status === 201).map(({ body }) => body.token);
  assert.equal(tokens.length, 20);
  await server.connect(tokens[0]);
  await server.connect(tokens[1]);
  await assert.rejects(server.connect(tokens[2]), /429/);
  assert.match((await server.run("admin", "clock.advance", '{"seconds": 1}')).stderr, /needs serve --dev/);
});
