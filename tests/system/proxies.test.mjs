// The server behind real proxies. Clients call from different loopback addresses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, startProxy } from "../support/proxies.mjs";
import { Server } from "../support/server.mjs";

const claiming = (address) => ({ "x-forwarded-for": address });
const ELSEWHERE = { origin: "https://elsewhere.example" };

const behindProxy = (t, set) =>
  Server.start(t, { dev: false, set: { "server.behind_proxy": true, "server.connections_per_address": 1, ...set } });

async function twoCookies(site) {
  return [(await site.signUp("Ada")).cookie, (await site.signUp("Bram")).cookie];
}

/** The doctor's findings that are not fine, as "finding subject: found advice". */
async function complaints(server, url) {
  const { stdout } = await server.run("doctor", "proxies", "--json", "--set", `server.public_url=${url}`);
  return JSON.parse(stdout)
    .filter(({ finding, found }) => finding !== "fine" && !found.includes("unencrypted"))
    .map(({ finding, subject, found, advice }) => `${finding} ${subject}: ${found} ${advice}`)
    .join("\n");
}

for (const name of ["nginx", "haproxy", "caddy"]) {
  test(`behind ${name}, each player has their own address and cannot claim another`, async (t) => {
    const site = await startProxy(t, name, await behindProxy(t), { tls: true });
    const { headers, cookie: ada } = await site.signUp("Ada");
    assert.match(headers["set-cookie"][0], /; Secure$/);
    const { cookie: bram } = await site.signUp("Bram");
    assert.equal((await site.connect(ada, { from: "127.0.0.2" })).player.name, "Ada");
    assert.equal(await site.connect(bram, { from: "127.0.0.2", headers: claiming("192.0.2.1") }), 429);
    assert.equal(await site.connect(bram, { from: "127.0.0.3", headers: ELSEWHERE }), 403);
    assert.equal((await site.connect(bram, { from: "127.0.0.3" })).player.name, "Bram");
    assert.equal((await site.ask("/metrics")).status, 403);
  });

  test(`the doctor passes ${name}'s config, and --dev gives nothing to those who come through it`, async (t) => {
    const server = await Server.start(t, { set: { "server.behind_proxy": true } });
    const site = await startProxy(t, name, server);
    const { cookie } = await site.signUp("Ada");
    assert.equal((await site.connect(cookie)).dev, false);
    assert.equal((await new Site(t, server.port).connect(cookie)).dev, true);
    assert.equal(await complaints(server, site.url), "");
  });
}

test("behind HAProxy, a new address in each request buys no more sign-ups", async (t) => {
  const site = await startProxy(t, "haproxy", await behindProxy(t));
  const answers = await Promise.all(
    Array.from({ length: 24 }, (_, i) => site.signUp(`P${i}`, { headers: claiming(`192.0.2.${i}`) })),
  );
  assert.equal(answers.filter(({ status }) => status === 201).length, 20);
});

test("an address with a port is still each player's own", async (t) => {
  const edit = (config) => config.replace("$proxy_add_x_forwarded_for", "$remote_addr:$remote_port");
  const site = await startProxy(t, "nginx", await behindProxy(t), { edit });
  const [ada, bram] = await twoCookies(site);
  assert.ok((await site.connect(ada, { from: "127.0.0.2" })).player);
  assert.equal(await site.connect(bram, { from: "127.0.0.2" }), 429);
  assert.ok((await site.connect(bram, { from: "127.0.0.3" })).player);
});

test("X-Forwarded-For is read from its end, past the proxies that are listed", async (t) => {
  const server = await behindProxy(t, { "server.trusted_proxies": "203.0.113.0/25,2001:db8:f::/48" });
  const site = new Site(t, server.port);
  for (const [lines, address] of [
    [["192.0.2.1", "192.0.2.2 ,192.0.2.3 "], "192.0.2.3"],
    [["[2001:db8::7]:443"], "2001:db8::7"],
    [["::ffff:192.0.2.4"], "192.0.2.4"],
    [["192.0.2.1, 192.0.2.5, 2001:db8:f::1", "203.0.113.127:80"], "192.0.2.5"],
    [["192.0.2.1, 203.0.113.128"], "203.0.113.128"],
    [["192.0.2.1, 10.0.0.1"], "10.0.0.1"],
    [["192.0.2.1, unknown, 203.0.113.1"], "203.0.113.1"],
    [["192.0.2.1, unknown"], "127.0.0.1"],
    [[",, ,"], "127.0.0.1"],
  ])
    assert.equal(JSON.parse((await site.ask("/api/connection", { headers: claiming(lines) })).text).address, address);
});

test("a range or a public address that cannot be meant is refused", async (t) => {
  const server = new Server(t);
  for (const [setting, message] of [
    ["trusted_proxies=10.0.0.0/33", /"10.0.0.0\/33" is not an IP address, or a range/],
    ["public_url=game.example", /write public_url as in/],
    ["public_url=https://example.org/game", /with no path/],
  ]) {
    const { code, stdout, stderr } = await server.run("check", "--set", `server.${setting}`);
    assert.equal(code, 1);
    assert.match(stdout + stderr, message);
  }
});

test("behind two proxies, the log and the doctor ask for the outer one to be listed", async (t) => {
  const server = await behindProxy(t);
  const edit = (config) => config.replace(/server game .*/, "$& source 127.0.0.9");
  const site = await startProxy(t, "haproxy", await startProxy(t, "nginx", server), { edit });
  const [ada, bram] = await twoCookies(site);
  await server.logged(/passed two proxies.*server.trusted_proxies/);
  assert.match(await complaints(server, site.url), /^problem players' addresses: .* Add 127.0.0.9, /);

  server.options.set["server.trusted_proxies"] = "127.0.0.9";
  await server.restart();
  assert.ok((await site.connect(ada, { from: "127.0.0.2" })).player);
  assert.equal(await site.connect(bram, { from: "127.0.0.2", headers: claiming("192.0.2.1") }), 429);
  assert.ok((await site.connect(bram, { from: "127.0.0.3" })).player);
  assert.equal(await complaints(server, site.url), "");
});

test("a proxy's own password leaves the cookie working, and other sites refused", async (t) => {
  const server = await Server.start(t);
  const edit = (config) =>
    `${config}    http-request auth unless { http_auth(friends) }\nuserlist friends\n    user pal insecure-password word\n`;
  const site = await startProxy(t, "haproxy", server, { edit });
  const headers = { authorization: `Basic ${btoa("pal:word")}` };
  const { cookie } = await site.signUp("Ada", { headers });
  assert.equal(await site.connect(cookie), 401);
  assert.equal((await site.connect(cookie, { headers })).player.name, "Ada");
  assert.equal(await site.connect(cookie, { headers: { ...headers, ...ELSEWHERE } }), 403);
  assert.match(await complaints(server, site.url), /^warning .* asks for a password/);

  const direct = new Site(t, server.port);
  const foreign = { authorization: "Bearer the-token-of-a-single-sign-on" };
  assert.equal((await direct.connect(cookie, { headers: foreign })).player.name, "Ada");
  assert.equal(await direct.connect(cookie, { headers: { ...foreign, ...ELSEWHERE } }), 403);
});

test("a Host that has lost its port is explained in the log, and public_url mends it", async (t) => {
  const server = await behindProxy(t);
  const site = await startProxy(t, "nginx", server, { edit: (config) => config.replace("$http_host", "$host") });
  assert.equal((await site.signUp("Ada")).status, 403);
  await server.logged(new RegExp(`page of ${site.url}, whose request was for the host 127.0.0.1;.*\\$http_host`));
  assert.match(await complaints(server, site.url), /^problem WebSocket: .*\nwarning Host: .*\$http_host/);

  server.options.set["server.public_url"] = site.url;
  await server.restart();
  const { cookie } = await site.signUp("Ada");
  assert.equal(await site.connect(cookie, { headers: { origin: `http://127.0.0.1:${server.port}` } }), 403);
  assert.ok((await site.connect(cookie)).player);
});

test("a Host may spell out the port that its scheme has anyway", async (t) => {
  const site = new Site(t, (await Server.start(t)).port);
  const headers = { host: "Game.example:443", origin: "https://game.example" };
  assert.equal((await site.signUp("Ada", { headers })).status, 201);
});

test("the doctor names what a proxy or the settings lack", async (t) => {
  const server = await behindProxy(t);
  const without = (line) => startProxy(t, "nginx", server, { edit: (config) => config.replace(line, "") });
  const noUpgrade = await without(/proxy_set_header Upgrade.*/);
  assert.match(await complaints(server, noUpgrade.url), /^problem WebSocket: .* pass Upgrade and Connection on[^\n]*$/);
  const noAddress = await without(/proxy_set_header X-Forwarded-For.*/);
  assert.match(await complaints(server, noAddress.url), /^problem players' addresses: a client can claim any/);
  const selfSigned = await startProxy(t, "nginx", server, { tls: true });
  assert.match(await complaints(server, selfSigned.url), /^problem public address: .* did not answer: .*certificate/);

  const whole = await without("");
  server.options.set = {};
  await server.restart();
  assert.match(await complaints(server, whole.url), /^problem players' addresses: .* Set server.behind_proxy.$/);
  await whole.signUp("Ada");
  await server.logged(/came through a proxy.*set server.behind_proxy/);
  await server.stop();
  assert.match(await complaints(server, whole.url), /^problem public address: .* answered 502 Start the server/);
});
