import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { Server } from "../support/server.mjs";

const { files } = commands(
  {
    roll: "return gm.random(1000000)",
    emit: 'gm.emit("boom")',
    crash: 'error("crashed")',
    post: 'hook:send({ url = "https://hooks.example/in", json = { n = 1 } })',
    status: 'return store:get("status")',
  },
  `gm.on("boom", function() error("listener broke") end) gm.screen("s", function() return gm.ui.text("Hello") end)
   local hook = gm.http("hook", function(response) store:set("status", response.json.said) end)`,
);

/** Runs one spec, whose body is on line 3. */
function runSpec(t, body, ...flags) {
  const spec = `local testing = require("gristmill.testing")\nit("x", function() local world = testing.world() local ada = world:player("Ada")\n${body}\nend)`;
  return new Server(t, { files: { ...files, "scripts/t/spec/t_spec.lua": spec } }).run("mod", "test", "t", ...flags);
}

test("a spec fails at its own line, and says why", async (t) => {
  for (const [body, message] of [
    ['ada:call("lottery.buy", { tickets = 1 })', /t_spec.lua:3: lottery.buy failed with not_enough/],
    ['ada:refused("t.roll")', /t_spec.lua:3: t.roll was not refused/],
    ['ada:refused("t.crash")', /t_spec.lua:3: t.crash failed with script_error: scripts\/t\/init.lua:5: crashed/],
    ['ada:call("t.emit")', /t_spec.lua:3: a listener for boom failed: scripts\/t\/init.lua:2: listener broke/],
    [
      'assert.shows(ada:open("s"), "Goodbye")',
      /t_spec.lua:3: Expected the screen to show "Goodbye", but it shows:\nHello/,
    ],
    ['assert.is_not.shows(ada:open("s"), "Hell")', /t_spec.lua:3: Expected the screen not to show/],
    ['ada:open("s"):press("Buy")', /t_spec.lua:3: no widget has/],
    ['testing.world({ config = { ["colony.reach"] = 0 } })', /reach must be a number from 0.5/],
  ]) {
    const { code, stdout, stderr } = await runSpec(t, body);
    assert.match(stdout + stderr, message);
    assert.equal(code, 1);
  }
});

test("specs have seeded chance, a still clock, and HTTP that they answer themselves", async (t) => {
  const { stdout, stderr } = await runSpec(
    t,
    `local function roll(seed) return testing.world({ seed = seed }):player("Ada"):call("t.roll") end
     assert.equal(roll(1), roll(1))
     assert.is_not.equal(roll(1), roll(2))
     world = testing.world({ config = { ["scripts.http_hosts"] = { "hooks.example" } } })
     assert.equal(1767571200, world:now())
     ada = world:player("Ada")
     ada:call("t.post")
     world:respond(world:requests()[1], 503)
     assert.same({}, world:requests())
     world:advance("1s")
     assert.same({ n = 1 }, world:requests()[1].json)
     world:respond(world:requests()[1], 200, { said = "thanks" })
     assert.equal("thanks", ada:call("t.status"))`,
    "--json",
  );
  assert.deepEqual(JSON.parse(stdout), { ok: true, mods: ["t"], failed: [] }, stderr);
});
