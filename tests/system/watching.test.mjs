import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { FAULTY_CLOCK } from "../support/faults.mjs";
import { rawGet, UPGRADE } from "../support/raw.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

test("metrics are for this machine, or for the bearer of the token", async (t) => {
  const server = await Server.start(t, { env: { GRISTMILL_METRICS_TOKEN: "sesame" } });
  const proxied = { "X-Forwarded-For": "127.0.0.1" };
  for (const [headers, status] of [
    [{}, 200],
    [{ Host: "localhost:7777" }, 200],
    [proxied, 403],
    [{ Forwarded: "for=127.0.0.1" }, 403],
    [{ Host: "game.example" }, 403],
    [{ Host: "localhost.game.example" }, 403],
    [{ ...proxied, Authorization: "Bearer sesamo" }, 403],
    [{ ...proxied, Authorization: "Bearer sesame" }, 200],
  ])
    assert.equal((await rawGet(server, "/metrics", headers)).status, status, JSON.stringify(headers));
});

test("a mod's errors and time are counted against it", async (t) => {
  const source = 'gm.command("slow", function() for _ = 1, 2e7 do end error("oops") end)';
  const server = await Server.start(t, { files: mod("slow", source) });
  const ada = await server.player("Ada");
  for (let i = 0; i < 2; i++) await ada.refused("slow");
  const text = await (await fetch(`${server.url}/metrics`)).text();
  assert.match(text, /^gristmill_mod_errors_total\{mod="slow"\} 2$/m);
  assert.match(text, /^gristmill_mod_errors_total\{mod="base"\} 0$/m);
  assert.ok(/^gristmill_mod_processor_seconds_total\{mod="slow"\} (.*)$/m.exec(text)[1] > 0);
});

test("a stop warns players, lets nobody else in, and keeps what they did meanwhile", async (t) => {
  const server = await Server.start(t, { dev: false, set: { "server.stop_warning": "1m" } });
  const [ada, late] = [await server.player("Ada"), await server.signUp("Bram")];
  server.signal("SIGTERM");
  assert.match((await ada.event("announcement")).text, /stops in 60 seconds/);
  assert.equal((await fetch(`${server.url}/healthz`)).status, 503);
  await assert.rejects(server.connect(late), /503/);
  await ada.call("colony.create", { name: "Oakvale" });
  await server.stop();
  assert.equal(await ada.closed, 1001);

  server.options.set = { "server.stop_warning": "200ms" };
  await server.start();
  assert.equal((await (await server.connect(ada.token)).call("colony.list")).colonies.length, 1);
  await server.stop();
});

test("every answer carries the security headers", async (t) => {
  const server = await Server.start(t);
  for (const route of ["/", "/api/me", "/nothing"]) {
    const { headers } = await fetch(server.url + route);
    assert.match(headers.get("content-security-policy"), /^default-src 'self';.*frame-ancestors 'none'$/);
    assert.deepEqual(
      ["x-content-type-options", "referrer-policy", "cross-origin-opener-policy"].map((name) => headers.get(name)),
      ["nosniff", "same-origin", "same-origin"],
    );
  }
});

test("silent and dribbling clients are dropped, while others play on", async (t) => {
  const server = await Server.start(t, { env: FAULTY_CLOCK });
  const headers = { ...UPGRADE, Authorization: `Bearer ${await server.signUp("Mute")}` };
  const dribble = (head) => {
    const socket = net
      .connect(server.port, "127.0.0.1")
      .on("error", () => {})
      .resume();
    socket.write(head);
    const timer = head && setInterval(() => socket.write("x"), 100);
    return new Promise((resolve) => socket.on("close", resolve)).then(() => clearInterval(timer));
  };
  const heads = ["", "GET / HTTP/1.1\r\nX: ", "POST /api/logins HTTP/1.1\r\nContent-Length: 9000\r\n\r\n"];
  const dropped = heads.flatMap((head) => Array.from({ length: 50 }, () => dribble(head)));
  const mute = await rawGet(server, "/ws", headers);
  dropped.push(once(mute.socket, "close"));
  const ada = await server.player("Ada");
  let over = false;
  Promise.all(dropped).then(() => (over = true));
  let seconds = 0;
  await until(async () => {
    fs.appendFileSync(server.path("clock-skipped"), "s");
    seconds++;
    await ada.call("ping");
    return over;
  }, "them all to be dropped");
  assert.ok(seconds >= 30);
  await ada.call("ping");
});

test("a connection that has ended takes nothing from the next to get its descriptor", async (t) => {
  const server = await Server.start(t);
  const token = await server.signUp("Ada");
  for (let i = 0; i < 100; i++) {
    await (await fetch(`${server.url}/healthz`)).text();
    const ada = await server.connect(token);
    let answered = 0;
    for (let k = 0; k < 5; k++) ada.call("ping").then(() => answered++);
    await until(() => answered === 5, "every answer");
  }
});
