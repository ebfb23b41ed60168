// The game's time when the machine's clock is wrong.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FAULTY_CLOCK, passTime, setClockAhead } from "../support/faults.mjs";
import { mod, PASSWORD, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const HOUR = 3600;
const DAY = 24 * HOUR;
const YEAR_IN_HOURS = 365 * 24;

const RESETS = mod(
  "resets",
  `local store = gm.store("s")
local day = gm.window("resets.day", { from = "00:00", to = "00:00", on_open = function() store:add("opened", 1) end })
gm.command("resets.show", function()
  local ends = gm.date(day:next().from)
  return { now = gm.now(), opened = store:get("opened"), left = day:next().from - gm.now(), ends_at = { ends.hour, ends.minute } }
end)`,
);

const gameSeconds = async (server) => (await server.admin("server.status")).now_ms / 1000;
const realSeconds = () => Date.now() / 1000;
const metrics = async (server) => (await fetch(`${server.url}/metrics`)).text();

function assertNear(seconds, expected, what) {
  assert.ok(Math.abs(seconds - expected) < 50, `${what} is off by ${seconds - expected} s`);
}

async function startWithBan(t) {
  const server = await Server.start(t, { env: FAULTY_CLOCK, files: RESETS });
  const token = await server.signUp("Ada");
  await server.signUp("Mallory");
  await server.admin("player.ban", { player: "Mallory", duration: "30d" });
  const isBanned = async () =>
    (await server.post("/api/logins", { name: "Mallory", password: PASSWORD })).body.error?.code === "banned";
  return { server, token, isBanned };
}

for (const when of ["while the server runs", "at a start"]) {
  test(`a clock that is a year fast for a moment ${when} changes nothing, and is reported`, async (t) => {
    const { server, token, isBanned } = await startWithBan(t);
    if (when === "at a start") await server.stop();
    setClockAhead(server, YEAR_IN_HOURS);
    if (when === "at a start") await server.start();
    assert.ok(await isBanned());
    assertNear((await server.admin("server.status")).clock.step_ms / 1000, 365 * DAY, "the step");
    await server.logged(/the system clock is 365d.* ahead of the game's.*clock\.trust/);
    assert.match(await metrics(server), /^gristmill_clock_step_seconds 3153\d{4}/m);

    setClockAhead(server, 0);
    await server.logged(/the system clock was 365d.* ahead of the game's for a while; the game ignored that/);
    await until(async () => (await server.admin("server.status")).clock.step_ms === 0, "the clocks to agree");
    assert.match(await metrics(server), /^gristmill_clock_steps_ignored_total 1$/m);
    await server.restart();
    assertNear(await gameSeconds(server), realSeconds(), "game time");
    assert.ok(await isBanned());
    assert.equal((await (await server.connect(token)).call("resets.show")).opened, 1);
  });
}

test("a server that was off for a month starts caught up", async (t) => {
  const { server, isBanned } = await startWithBan(t);
  await server.kill();
  passTime(server, 31 * DAY);
  await server.start();
  assertNear(await gameSeconds(server), realSeconds() + 31 * DAY, "game time");
  assert.ok(!(await isBanned()));
});

test("a step forward that lasts is adopted, as time that players were away", async (t) => {
  const { server, token } = await startWithBan(t);
  const ada = await server.connect(token);
  setClockAhead(server, 10);
  await server.logged(/the system clock is 10h ahead of the game's/);
  assertNear((await ada.call("resets.show")).now, realSeconds(), "game time");
  passTime(server, 60);
  assert.equal(await ada.closed, 1013);
  await server.logged(/has adopted the system clock.*catching up on 10h/);
  assertNear(await gameSeconds(server), realSeconds() + 10 * HOUR + 60, "game time");
  assert.equal((await server.admin("server.status")).clock.last.adopted, true);
});

test("after a wrong clock that lasted is put right, time runs at full speed and the day turns at 00:00 UTC", async (t) => {
  const { server, token } = await startWithBan(t);
  const show = async () => (await server.connect(token)).call("resets.show");
  // From noon, so that no real midnight falls within the test.
  let passed = Math.round(DAY + 12 * HOUR - (realSeconds() % DAY));
  passTime(server, passed);
  const pass = (seconds) => (passTime(server, seconds), (passed += seconds));
  setClockAhead(server, 5 * 24 + 16);
  await server.admin("clock.trust");
  const wrong = await show();
  setClockAhead(server, 0);
  await server.admin("clock.trust");
  await server.restart();
  assertNear((await server.admin("server.status")).clock.ahead_of_utc_ms / 1000, 5 * DAY + 16 * HOUR, "the lead");

  pass(HOUR);
  const right = await show();
  assertNear(right.now - wrong.now, HOUR, "the time that passed");
  assert.deepEqual([right.opened, right.ends_at], [wrong.opened, [0, 0]]);
  // The day had 20 hours to run when the clock was put right, so the midnight in 12 is too soon.
  assertNear(realSeconds() + passed + right.left, (Math.floor((realSeconds() + passed) / DAY) + 2) * DAY, "the reset");
  pass(Math.round(right.left) - 10 * 60);
  assert.equal((await show()).opened, wrong.opened);
  pass(20 * 60);
  await until(async () => (await show()).opened === wrong.opened + 1, "the next day");
});

test("the doctor finds a clock that is behind the game's, or unset", async (t) => {
  const server = await Server.start(t, { env: FAULTY_CLOCK });
  await server.stop();
  const examine = async () => JSON.parse((await server.run("doctor", "clock", "--json")).stdout).at(-1);
  assert.notEqual((await examine()).finding, "problem");
  setClockAhead(server, -48);
  assert.match((await examine()).found, /(2d|1d 23h) behind the time at which the game last ran/);
  server.write({ "clock-in-1970": "" });
  assert.equal((await examine()).found, "it has not been set");
});
