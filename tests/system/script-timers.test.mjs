import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { Server } from "../support/server.mjs";
import { service } from "../support/service.mjs";
import { until } from "../support/until.mjs";

const NOTE = 'local function note(it) store:set(store:add("n", 1), it) end';
const NOTES = "local notes = {} for i = 1, store:get('n') or 0 do notes[i] = store:get(i) end return { notes = notes }";

async function start(t, bodies, top, set) {
  const server = await Server.start(t, { files: commands({ ...bodies, notes: NOTES }, `${NOTE} ${top}`).files, set });
  const token = await server.signUp("Ada");
  const call = async (name) => (await server.connect(token)).request(`t.${name}`);
  const advance = (seconds) => server.admin("clock.advance", { seconds });
  return { server, call, advance, notes: async () => (await call("notes")).result.notes };
}

test("timers run once and in order, across a kill, unless replaced or cancelled", async (t) => {
  const { server, call, advance, notes } = await start(
    t,
    {
      plan: 'egg:after("2h", "second") egg:after("9h", "replaced", "k") egg:at(gm.now() + 3600, "first", "k") egg:cancel(egg:after("1h", "cancelled"))',
    },
    'local egg = gm.timer("egg", note)',
  );
  await call("plan");
  await server.kill();
  await server.start();
  await advance("59m");
  assert.deepEqual(await notes(), []);
  await advance("1d");
  await server.restart();
  assert.deepEqual(await notes(), ["first", "second"]);
});

test("a repeating timer keeps its beat through reloads, and makes up missed runs as one", async (t) => {
  const { server, advance, notes } = await start(t, {}, 'gm.every("daily", "1d", function() note(true) end)');
  await advance("23h");
  await server.admin("reload");
  await advance("1h");
  assert.equal((await notes()).length, 1);
  await advance("3d12h");
  assert.equal((await notes()).length, 2);
  await advance("12h");
  assert.equal((await notes()).length, 3);
});

test("a timer that fails is kept, and runs as soon as its mod is mended", async (t) => {
  const { server, call, advance, notes } = await start(
    t,
    { plan: 'egg:after(0, "hatched")' },
    'local egg = gm.timer("egg", function(it) note(it) error("oops") end)',
  );
  await call("plan");
  await advance("1d");
  assert.deepEqual(await notes(), []);
  server.write({ "scripts/t/init.lua": server.read("scripts/t/init.lua").replace('error("oops")', "") });
  await server.admin("reload");
  await advance(0);
  assert.deepEqual(await notes(), ["hatched"]);
});

test("a timer that keeps scheduling itself does not hold up players", async (t) => {
  const { call, notes } = await start(
    t,
    { plan: "again:after(0)" },
    'local again again = gm.timer("again", function() again:after(0) end)',
  );
  await call("plan");
  assert.deepEqual(await notes(), []);
});

test("after three days away, a daily window closes once and the next still ends at 00:00 UTC", async (t) => {
  const { advance, notes } = await start(
    t,
    {},
    `gm.window("day", { from = "00:00", to = "00:00", on_open = function(span) note({ "open", span.to }) end,
      on_close = function(span) note({ "close", span.to }) end })`,
  );
  await advance((await until(async () => (await notes())[0], "the window"))[1] - Date.now() / 1000 + 3600);
  const [, ends] = await until(async () => (await notes())[2], "the next day");
  await advance("3d");
  await until(async () => (await notes())[4], "the fourth day");
  assert.deepEqual((await notes()).slice(3), [
    ["close", ends],
    ["open", ends + 3 * 86400],
  ]);
  assert.equal(ends % 86400, 0);
});

const HOOK =
  'local hook = gm.http("hook", function(response, data) note({ response.status, response.json or response.error or "", data }) end)';

test("a request is retried under one key, also after a kill, and its handler hears once", async (t) => {
  const { requests, host, set } = await service(t, [[503, ""], null, [200, '{"id": 7}']]);
  const { server, call, advance, notes } = await start(
    t,
    { send: `hook:send({ url = "http://${host}/in", json = { text = "olá" } }, "mine")` },
    HOOK,
    set,
  );
  await call("send");
  await until(() => requests.length === 2, "the second attempt");
  await server.kill();
  await server.start();
  await advance("1m");
  assert.deepEqual(await until(async () => (await notes())[0], "the handler"), [200, { id: 7 }, "mine"]);
  await advance("1d");
  assert.deepEqual([(await notes()).length, requests.map(({ body }) => body)], [1, Array(3).fill('{"text":"olá"}')]);
  assert.equal(new Set(requests.map(({ headers }) => headers["idempotency-key"].trim())).size, 1);
});

test("nothing leaves for a host that is not listed, by a redirect, or from a handler that failed", async (t) => {
  const unlisted = await service(t, []);
  const { requests, host, set } = await service(t, [
    [302, "", { location: `http://${unlisted.host}/` }],
    [200, "x".repeat(200000)],
  ]);
  const send = (request) => `hook:send({ ${request} }, 0)`;
  const refused = {
    unlisted: send(`url = "http://${unlisted.host}/"`),
    disguised: send(`url = "http://${host}@${unlisted.host}/"`),
    scheme: send(`url = "ftp://${host}/"`),
    header: send(`url = "http://${host}/", headers = { Note = "a\\r\\nInjected: 1" }`),
    failed: `${send(`url = "http://${host}/failed"`)} error("oops")`,
  };
  const { call, notes } = await start(t, { ...refused, fine: send(`url = "http://${host}/fine"`) }, HOOK, set);
  for (const name of Object.keys(refused)) assert.equal((await call(name)).error.code, "script_error", name);
  await call("fine");
  assert.deepEqual(await until(async () => (await notes())[0], "the redirect"), [302, "", 0]);
  await call("fine");
  assert.match((await until(async () => (await notes())[1], "the large answer"))[1], /128 KiB/);
  assert.deepEqual([requests.map(({ url }) => url), unlisted.requests], [["/fine", "/fine"], []]);
});

test("a mod's requests go eight at a time, until all have gone", async (t) => {
  const { requests, host, set } = await service(t, [...Array(7).fill(null), ...Array(30).fill([200, "{}"])]);
  const { call, notes } = await start(
    t,
    { send: `for i = 1, 37 do hook:send({ url = "http://${host}/" }, i) end` },
    HOOK,
    set,
  );
  await call("send");
  await until(async () => (await notes()).length === 30, "the answers");
  assert.equal(requests.length, 37);
});

test("a waiting timer survives its name going to another kind of handler, and can be dropped once that is gone", async (t) => {
  const { server, call, advance, notes } = await start(
    t,
    { plan: 'hook:after("1h", { result = { body = 5 } }) hook:after("2d") hook:after("3d")' },
    'local hook = gm.timer("hook", print)',
  );
  await call("plan");
  server.write(commands({ notes: NOTES }, `${NOTE} ${HOOK}`).files);
  await server.admin("reload");
  await advance("1h");
  assert.deepEqual(await notes(), [[0, ""]]);
  server.write(commands({}).files);
  await server.admin("reload");
  assert.deepEqual(await server.admin("timers.drop", { name: "hook" }), { dropped: 2, more: false });
  assert.deepEqual((await server.admin("reload")).warnings, []);
});
