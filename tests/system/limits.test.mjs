// The limits of docs/limits.md that no other test runs into.
import assert from "node:assert/strict";
import { test } from "node:test";
import { frame, rawGet, UPGRADE } from "../support/raw.mjs";
import { commands } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const times = (count, act) => Promise.all(Array.from({ length: count }, (_, i) => act(i)));

test("a full server admits nobody new, but lets a player come back", async (t) => {
  const server = await Server.start(t, { set: { "server.max_players": 1 } });
  const ada = await server.player("Ada");
  await assert.rejects(server.player("Bram"), /503/);
  await server.connect(ada.token);
});

test("a flood of frames that are no messages closes the connection", async (t) => {
  const server = await Server.start(t);
  const { socket, received } = await rawGet(server, "/ws", {
    ...UPGRADE,
    Authorization: `Bearer ${await server.signUp("Ada")}`,
  });
  const pongs = Buffer.concat(Array.from({ length: 100_000 }, () => frame(0x8a, "")));
  await until(() => {
    if (socket.writableLength === 0) socket.write(pongs);
    return received().includes("too many frames");
  }, "the close");
});

test("a player has at most 32 roles, 32 open screens and 100 colonies", async (t) => {
  const files = mod("many", 'for i = 0, 32 do gm.screen("s" .. i, function() end) end');
  const server = await Server.start(t, { files, set: { "colony.max_founded": 50 } });
  const [ada, bram, cleo] = [await server.player("Ada"), await server.player("Bram"), await server.player("Cleo")];
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  await times(32, (i) => ada.call("role.grant", { player: "Bram", role: `r${i}` }));
  assert.equal((await ada.refused("role.grant", { player: "Bram", role: "more" })).code, "too_many_roles");
  await times(32, (i) => ada.call("screen.open", { name: `s${i}` }));
  assert.equal((await ada.refused("screen.open", { name: "s32" })).code, "too_many_screens");
  for (const founder of [bram, cleo]) {
    for (let i = 0; i < 50; i++) {
      await founder.call("colony.create", { name: "Oakvale" });
      await ada.call("colony.join", await founder.call("colony.invite"));
    }
  }
  assert.equal((await ada.refused("colony.create", { name: "One more" })).code, "too_many_colonies");
});

test("a handler or a screen that goes past a limit is stopped, and the limit is named", async (t) => {
  const past = {
    announce: ['for _ = 1, 21 do gm.announce("x") end', /at most 20 announcements/],
    scan: ["store:scan({ limit = 1001 })", /from 1 to 1000/],
    parts: ["store:get({ 1, 2, 3, 4, 5, 6, 7, 8, 9 })", /from 1 to 8 parts/],
    relay: ['gm.emit_everywhere("t.far", { ("x"):rep(5000) })', /4096 bytes/],
  };
  const bodies = Object.fromEntries(Object.entries(past).map(([name, [body]]) => [name, body]));
  const top = `local later = gm.timer("t.later", function() end)
    gm.screen("nosy", function() for i = 1, 5001 do store:get(i) end end)
    gm.screen("wordy", function() local all = {} for i = 1, 600 do all[i] = gm.ui.text(gm.t("long")) end return gm.ui.column(all) end)`;
  const { files } = commands({ ...bodies, timers: 'for _ = 1, 5000 do later:after("1d") end' }, top);
  const locale = { "scripts/t/locales/en.lua": `return { long = "${"x".repeat(1000)}" }` };
  const server = await Server.start(t, { files: { ...files, ...locale } });
  const ada = await server.player("Ada");
  for (const [name, [, message]] of Object.entries(past))
    assert.match((await ada.refused(`t.${name}`)).message, message);
  assert.match((await ada.refused("screen.open", { name: "nosy" })).message, /at most 5000 keys/);
  assert.match((await ada.refused("screen.open", { name: "wordy" })).message, /512 KiB/);
  for (let i = 0; i < 10; i++) await ada.call("t.timers");
  assert.match((await ada.refused("t.timers")).message, /at most 50000 timers/);
});

test("a mod that defines too much does not load", async (t) => {
  for (const [source, message] of [
    ['for _ = 1, 101 do gm.on("x", function() end) end', /at most 100 listeners/],
    ['for _ = 1, 101 do gm.before("lottery.buy", function() end) end', /at most 100 hooks/],
    ['for i = 1, 101 do gm.leaderboard("b" .. i) end', /at most 100 leaderboards/],
  ])
    assert.match((await new Server(t, { files: mod("greedy", source) }).run("check")).stdout, message);
});
