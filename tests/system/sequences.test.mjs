import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

/** A run with these steps. `note` adds to a diary, which is undone with the step. */
const play = (steps) =>
  mod(
    "play",
    `local diary, play = gm.store("diary"), nil
    local function note(line) diary:set(diary:add("count", 1), line) end
    play = gm.sequence("play", { steps = { ${steps} }, finally = function(data, ending)
      note(table.concat({ ending.outcome, data.laps or 0, ending.refusal and ending.refusal.code }, " "))
    end })
    gm.command("play.start", function(player) return { play:start({ by = player }, "k") } end)
    gm.command("play.cancel", function() return { play:cancel("k") } end)
    gm.command("play.find", function() return { run = play:find("k") } end)
    gm.command("play.diary", function()
      local lines = {}
      for i = 1, diary:get("count") or 0 do lines[i] = diary:get(i) end
      return { table.concat(lines, ", ") }
    end)`,
  );

async function setUp(t, steps) {
  const server = await Server.start(t, { files: play(steps) });
  const it = {
    server,
    ada: await server.player("Ada"),
    find: async () => (await it.ada.call("play.find")).run,
    advance: (hours) => server.admin("clock.advance", { seconds: hours * 3600 }),
    /** Waits for the diary to grow that long, and compares it. */
    async expect(wanted) {
      let diary;
      await until(async () => ([diary] = await it.ada.call("play.diary"))[0].length >= wanted.length, wanted);
      assert.equal(diary, wanted);
    },
  };
  await it.ada.call("play.start");
  return it;
}

const LAPS = (word) => `
  { name = "begin", run = function(data, key) note("begin " .. data.by.name .. " " .. key) data.laps = 0 end },
  { name = "lap", after = "1h", run = function(data)
    data.laps = data.laps + 1 note("${word} " .. data.laps)
    return data.laps < 3 and "lap" or { after = "1d" }
  end },
  { name = "end", after = "1s", run = function() note("end") end }`;

test("a run keeps its place and its data through a crash and a reload, and each step happens once", async (t) => {
  const it = await setUp(t, LAPS("lap"));
  await it.expect("begin Ada k");
  assert.equal((await it.ada.refused("play.start")).code, "already_running");
  await it.advance(1);
  await it.expect("begin Ada k, lap 1");
  await it.server.kill();
  await it.server.start();
  it.ada = await it.server.connect(it.ada.token);
  assert.deepEqual((await it.find()).data, { by: { id: it.ada.id, name: "Ada" }, laps: 1 });
  it.server.write(play(LAPS("round")));
  await it.server.admin("reload");
  await it.advance(10);
  await it.expect("begin Ada k, lap 1, round 2");
  await it.advance(1);
  await it.expect("begin Ada k, lap 1, round 2, round 3");
  const { step, due_at } = await it.find();
  assert.deepEqual([step, Math.round((due_at - (await it.ada.call("ping")).now_ms / 1000) / 3600)], ["end", 24]);
  await it.advance(24);
  await it.expect("begin Ada k, lap 1, round 2, round 3, end, finished 3");
  assert.equal(await it.find(), undefined);
});

test("cancelling runs the last step once, and frees the key", async (t) => {
  const it = await setUp(t, LAPS("lap"));
  await it.expect("begin Ada k");
  assert.deepEqual([await it.ada.call("play.cancel"), await it.ada.call("play.cancel")], [[true], [false]]);
  await it.advance(2);
  await it.ada.call("play.start");
  await it.expect("begin Ada k, cancelled 0, begin Ada k");
});

const SECOND = '{ name = "second", run = function() note("second") end }';
for (const [what, body, diary] of [
  ["refuses is undone", 'data.laps = 9 note("lost") data.by:spend("cash", 5)', "refused 0 not_enough"],
  ["returns false finishes the run", "data.laps = 9 return false", "finished 9"],
  ["cancels its own run ends it", "play:cancel(key)", "cancelled 0"],
])
  test(`a step that ${what}, and the last step still runs`, async (t) => {
    const it = await setUp(t, `{ name = "first", run = function(data, key) ${body} end }, ${SECOND}`);
    await it.expect(diary);
    assert.equal(await it.find(), undefined);
  });

test("a step that is broken or gone waits, with an error in the log, until a reload mends it", async (t) => {
  const it = await setUp(t, `{ name = "first", run = function() note("lost") return "secnod" end }, ${SECOND}`);
  await it.server.logged(/init.lua:\d+: there is no step "secnod" to go to/);
  it.server.write(play(SECOND));
  await it.server.admin("reload");
  await it.server.logged(/waits at the step "first", which is gone/);
  it.server.write(play(`{ name = "first", run = function() note("first") end }, ${SECOND}`));
  await it.server.admin("reload");
  await it.expect("first, second, finished 0");
  it.server.write(play(`${SECOND}, ${SECOND}`));
  await assert.rejects(it.server.admin("reload"), /two steps are called/);
});
