import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";

test("a listener's refusal is logged and shown once, with its place", async (t) => {
  const { files } = commands(
    { ring: `gm.emit("t.rung", { player = player })` },
    `gm.on("t.rung", function(event) event.player:spend("cash", 5) end)`,
  );
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  await ada.call("t.ring");
  await ada.call("t.ring");
  const warning = /scripts\/t\/init.lua:2: this listener for t.rung refused with not_enough/;
  const shown = await ada.events("script.error");
  assert.equal(shown.length, 1);
  assert.match(shown[0].message, warning);
  await server.logged(warning);
});

test("a listener hears only where the event matches, and gets only the fields that it names", async (t) => {
  const { files } = commands(
    {
      ring: `for _, bell in ipairs({ "tin", "brass" }) do
        for times = 1, 2 do
          gm.emit("t.rung", { player = player, bell = bell, times = times, loud = false, by = { hand = "left", foot = 1 }, ["by.ear"] = times })
        end
      end`,
      heard: `return store:get("heard")`,
    },
    `local function listen(options, describe)
      gm.on("t.rung", options, function(event)
        local heard = store:get("heard") or {}
        heard[#heard + 1] = describe(event)
        store:set("heard", heard)
      end)
    end
    listen({ where = { bell = "gold" } }, function() return "gold" end)
    listen({ where = { quiet = false } }, function() return "a field that is not there" end)
    listen({ where = { bell = "brass", loud = false } }, function(event) return event.player.name .. event.times end)
    listen({ where = { bell = "tin", times = 2 }, fields = { "times", "by.hand", "no.such" } }, function(event) return event end)
    listen({ where = { bell = "tin", times = 2 }, fields = { "by", "by.hand" } }, function(event) return event end)
    listen({ where = { bell = "tin", ["by.hand"] = "left", ["by.ear"] = 2 }, fields = { "by.ear" } }, function(event) return event end)
    listen({ where = { ["by.hand"] = "right" } }, function() return "right" end)`,
  );
  const ada = await (await Server.start(t, { files })).player("Ada");
  await ada.call("t.ring");
  assert.deepEqual(await ada.call("t.heard"), [
    { times: 2, by: { hand: "left" } },
    { by: { hand: "left", foot: 1 } },
    { "by.ear": 2 },
    "Ada1",
    "Ada2",
  ]);
});

test("a listener that could never match does not load", async (t) => {
  const server = await Server.start(t);
  server.write(mod("t", `gm.on("t.rung", { where = { by = { hand = "left" } } }, function() end)`));
  await assert.rejects(
    server.admin("reload"),
    /scripts\/t\/init.lua:2: where.by must be text, a number, true or false/,
  );
});

test("a listener that waits for a field which the server's event lacks is warned of", async (t) => {
  const files = mod("t", `gm.on("golem.gained", { where = { ["golem.rarity"] = 3, frist = true } }, function() end)`);
  const { warnings } = JSON.parse((await new Server(t, { files }).run("check", "--json")).stdout);
  assert.deepEqual(warnings, [
    'scripts/t/init.lua:2: "golem.gained" has no field "frist", so `where` never matches; did you mean "first"?',
  ]);
});

for (const dev of [true, false])
  test(`server.stopping is emitted once with nobody to warn, and its writes are kept (dev: ${dev})`, async (t) => {
    const { files } = commands(
      { heard: `return store:get("heard")` },
      `gm.on("server.stopping", function(event) store:set("heard", { store:add("times", 1), event.seconds }) end)`,
    );
    const server = await Server.start(t, { files, dev, set: { "server.stop_warning": "1m" } });
    if (dev) await server.player("Bram");
    await server.restart();
    assert.deepEqual(await (await server.player("Ada")).call("t.heard"), [1, 0]);
  });
