import assert from "node:assert/strict";
import { test } from "node:test";
import { frame, rawGet, UPGRADE } from "../support/raw.mjs";
import { commands } from "../support/scripts.mjs";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

test("a message that is not a request is answered, and the connection goes on", async (t) => {
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  for (const [text, code, id] of [
    ["{", "bad_json", null],
    ["", "bad_json", null],
    ['{"id": "a", "op": "ping", "op": "ping"}', "bad_json", null],
    ['{"id": "a", "op": "\\u0000"}', "bad_json", null],
    ['{"id": "a", "op": "\\ud800"}', "bad_json", null],
    ['{"id": "a", "op": "ping", "args": 1e999}', "bad_json", null],
    ["[]", "bad_request", null],
    ['{"id": {}, "op": "ping"}', "bad_request", null],
    ['{"id": "b"}', "bad_request", "b"],
    ['{"id": "c", "op": "ping", "key": 5}', "bad_request", "c"],
    [`{"id": "d", "op": "ping", "args": ${"[".repeat(40)}${"]".repeat(40)}}`, "too_deep", "d"],
    ["[".repeat(16000), "too_deep", null],
    ['{"id": "e", "op": "pong"}', "unknown_op", "e"],
    ['{"id": "f", "op": "ping", "args": "x"}', "invalid_args", "f"],
    ['{"id": "g", "op": "grant", "args": {"player": "Ada", "cash": 5}}', "forbidden", "g"],
  ]) {
    ada.socket.send(text);
    await ada.call("ping");
    const answer = ada.inbox.pop();
    assert.deepEqual([answer.id, answer.error.code], [id, code], text.slice(0, 60));
  }
});

test("an argument of the wrong type or size is named, and nothing is spent", async (t) => {
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  await server.admin("grant", { player: "Ada", cash: 500 });
  for (const tickets of [-1, 0, 0.5, 11, "1", null, 2 ** 63, true, [1], { n: 1 }]) {
    const { code, message } = await ada.refused("lottery.buy", { tickets });
    assert.equal(code, "invalid_args");
    assert.match(message, /^tickets .*a whole number from 1 to 10/);
  }
  assert.match((await ada.refused("lottery.buy", { ticket: 1 })).message, /did you mean "tickets"/);
  assert.equal((await server.admin("player.show", { player: "Ada" })).cash, 500);
});

test("a bad frame closes the connection with the code that fits", async (t) => {
  const server = await Server.start(t);
  const headers = { ...UPGRADE, Authorization: `Bearer ${await server.signUp("Ada")}` };
  for (const [what, bytes, code] of [
    ["unmasked", Buffer.from([0x81, 0x02, 0x7b, 0x7d]), 1002],
    ["a reserved bit", frame(0xc1, "{}"), 1002],
    ["an unknown opcode", frame(0x83, "{}"), 1002],
    ["a stray continuation", frame(0x80, "{}"), 1002],
    ["binary", frame(0x82, "{}"), 1003],
    ["not UTF-8", frame(0x81, [0xff, 0xfe]), 1007],
    ["a terabyte to come", Buffer.from([0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), 1009],
  ]) {
    const { socket, received } = await rawGet(server, "/ws", headers, bytes);
    await until(() => socket.readableEnded || socket.destroyed, `the close after ${what}`);
    assert.equal(received().readUInt16BE(received().lastIndexOf(0x88) + 2), code, what);
  }
});

test("the handshake follows the RFC, and a message may come in fragments behind it", async (t) => {
  const server = await Server.start(t);
  const headers = { ...UPGRADE, Authorization: `Bearer ${await server.signUp("Ada")}` };
  const fragments = Buffer.concat([frame(0x01, '{"id":41,'), frame(0x89, "knock"), frame(0x80, '"op":"ping"}')]);
  const good = await rawGet(server, "/ws", headers, fragments);
  assert.ok(good.received().includes("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
  await until(() => good.received().includes('{"id":41,"ok":true') && good.received().includes("knock"), "the reply");
  const old = await rawGet(server, "/ws", { ...headers, "Sec-WebSocket-Version": "8" });
  const keyless = await rawGet(server, "/ws", { ...headers, "Sec-WebSocket-Key": "short" });
  assert.deepEqual([old.status, keyless.status], [426, 400]);
  for (const { socket } of [good, old, keyless]) socket.destroy();
});

test("messages that are cut at any byte arrive whole, while another player talks in the gaps", async (t) => {
  const server = await Server.start(t);
  const bram = await server.player("Bram");
  const ada = await rawGet(server, "/ws", { ...UPGRADE, Authorization: `Bearer ${await server.signUp("Ada")}` });
  t.after(() => ada.socket.destroy());
  ada.socket.setNoDelay();
  const twoMessages = (cut) =>
    Buffer.concat([
      frame(0x01, `{"id":"é${1000 + cut}",`),
      frame(0x89, ""),
      frame(0x00, ""),
      frame(0x80, '"op":"ping"}'),
      frame(0x81, `{"id":${1000 + cut},"op":"ping"}`.padEnd(126)),
    ]);
  for (let cut = 1; cut < twoMessages(0).length; cut++) {
    await new Promise((sent) => ada.socket.write(twoMessages(cut).subarray(0, cut), sent));
    await bram.call("ping");
    await bram.call("ping");
    ada.socket.write(twoMessages(cut).subarray(cut));
    const replies = [`{"id":"é${1000 + cut}","ok":true`, `{"id":${1000 + cut},"ok":true`];
    await until(() => replies.every((reply) => ada.received().includes(reply)), `the replies after a cut at ${cut}`);
  }
});

test("a message over 16 KiB closes the connection", async (t) => {
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  ada.send("chat.say", { text: "x".repeat(16 * 1024) });
  assert.equal(await ada.closed, 1009);
});

test("a flood is told busy and then cut off, while others play on", async (t) => {
  const server = await Server.start(t, { set: { "server.requests_per_second": 20 } });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  const replies = await Promise.all(Array.from({ length: 2000 }, () => ada.request("ping")));
  assert.deepEqual([...new Set(replies.map((reply) => reply.error?.code))], [undefined, "busy", "disconnected"]);
  assert.equal(await ada.closed, 1008);
  await bram.call("ping");
});

test("a client that never reads is dropped, and keeps what it earned", async (t) => {
  const { files } = commands({ big: 'player:give("cash", 1) return ("x"):rep(200000)' });
  const server = await Server.start(t, { files });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  ada.socket.pause();
  for (let id = 0; id < 200; id++) ada.socket.send(JSON.stringify({ id, op: "t.big" }));
  await until(async () => !(await server.admin("player.show", { player: "Ada" })).online, "Ada to be dropped");
  assert.ok((await server.admin("player.show", { player: "Ada" })).cash >= 20);
  await bram.call("ping");
});

test("no path leads out of the client's folder", async (t) => {
  const server = await Server.start(t);
  for (const target of [
    "/../../package.json",
    "/assets/../../../package.json",
    "/%2e%2e/%2e%2e/package.json",
    "/..%2f..%2fpackage.json",
    "/..\\..\\package.json",
    "/index.html%00",
    "/assets/",
  ]) {
    const { socket, status } = await rawGet(server, target);
    socket.destroy();
    assert.ok(status === 404 || status === 400, `${target} answered ${status}`);
  }
  const page = await fetch(server.url);
  assert.match(await page.text(), /<title>Gristmill/);
  assert.match(page.headers.get("content-security-policy"), /default-src 'self'/);
});

test("oversized HTTP is refused", async (t) => {
  const server = await Server.start(t);
  const body = await rawGet(server, "/healthz", { "Content-Length": 1e9 });
  const head = await rawGet(server, "/healthz", { Padding: "x".repeat(17000) });
  assert.deepEqual([body.status, head.status], [413, 400]);
  assert.match(await (await fetch(`${server.url}/metrics`)).text(), /^gristmill_players 0$/m);
});
