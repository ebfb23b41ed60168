import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { mod, PASSWORD, Server } from "../support/server.mjs";
import { build, foundTown } from "../support/town.mjs";
import { until } from "../support/until.mjs";

const DAY_TICKS = 86400 * 3;

const json = async (server, ...args) => JSON.parse((await server.run(...args, "--json")).stdout);

test("simulate gives one hash for a seed, skipping or stepwise", async (t) => {
  const server = new Server(t);
  const simulate = (...more) => json(server, "colony", "simulate", "--days", "4", "--preset", "town", ...more);
  const [skipped, stepped, other] = [
    await simulate("--seed", "7"),
    await simulate("--seed", "7", "--stepwise"),
    await simulate("--seed", "8"),
  ];
  assert.equal(skipped.hash, stepped.hash);
  assert.notEqual(skipped.hash, other.hash);
  assert.deepEqual([skipped.ticks, skipped.colonists, skipped.winters], [4 * DAY_TICKS, 50, 1]);
  assert.ok(skipped.raids >= 4 && skipped.fewest_hauls_per_minute >= 1);
});

test("a colony that slept for seven days equals one that stayed loaded, visitors and all", async (t) => {
  const loaded = await Server.start(t);
  const founder = await loaded.player("Ada");
  const colony = await foundTown(loaded, founder, 12);
  for (const kind of ["house", "house", "tavern"]) await build(founder, kind);
  await loaded.stop();
  const before = await json(loaded, "colony", "replay", colony);
  const asleep = new Server(t);
  fs.cpSync(loaded.path("data"), asleep.path("data"), { recursive: true });

  await loaded.start();
  const ada = await loaded.connect(founder.token);
  await loaded.admin("role.grant", { player: "Ada", role: "admin" });
  await ada.call("colony.enter", { colony });
  for (let hours = 0; hours < 7 * 24; hours += 3, ada.inbox = []) {
    await ada.call("clock.advance", { seconds: "3h" });
    await ada.call("colony.show");
  }
  await asleep.start();
  await asleep.admin("clock.advance", { seconds: "7d" });
  await (await asleep.connect(founder.token)).call("colony.enter", { colony });

  const [one, other] = await Promise.all(
    [loaded, asleep].map((server) => json(server, "colony", "replay", colony, "--until", `${7.1 * DAY_TICKS}`)),
  );
  assert.deepEqual(one, other);
  assert.ok(one.ok && one.winters === 2);
  assert.ok(one.inputs >= before.inputs + 6 + 13, "six visitors in two hours, and then at least two a day");
});

const CHRONICLE = `local heard = gm.store("heard")
for _, name in ipairs({ "winter_began", "winter_ended", "raid_warned", "raid_ended" }) do
  gm.on("colony." .. name, function(event)
    local status = event.colony:status()
    heard:set(heard:add("count", 1), { name = name, late = status.time - event.time, winter = status.winter, time = event.time })
    if name == "winter_began" then event.colony:give("bread", 1) end
  end)
end
gm.command("heard", function() return heard:scan({ limit = 1000 }) end)`;

test("scripts hear each event once and at its own tick, though the server is killed while catching up", async (t) => {
  const server = await Server.start(t, { files: mod("chronicle", CHRONICLE) });
  const founder = await server.player("Ada");
  const colony = await foundTown(server, founder, 12);
  await founder.call("room.leave");
  const advancing = server.run("admin", "clock.advance", '{"seconds": "200d"}');
  await until(async () => (await founder.call("heard")).length > 20, "the catch-up to begin");
  await server.kill();
  await advancing;
  await server.start();

  const ada = await server.connect((await server.post("/api/logins", { name: "Ada", password: PASSWORD })).body.token);
  const entered = await ada.request("colony.enter", { colony });
  const { tick } = entered.result ?? (await ada.event("outcome")).result;
  assert.ok(tick >= 200 * DAY_TICKS);
  const heard = (await ada.call("heard")).map(({ value }) => value).filter(({ name }) => name);
  for (const [first, second] of [
    ["winter_began", "winter_ended"],
    ["raid_warned", "raid_ended"],
  ]) {
    const turns = heard.filter(({ name }) => name === first || name === second);
    assert.ok(turns.length > 120 && turns.every(({ name }, i) => name === (i % 2 ? second : first)));
  }
  assert.ok(
    heard.every(
      ({ name, late, winter }) => late === 0 && (!name.startsWith("winter") || winter === (name === "winter_began")),
    ),
  );
  assert.equal((await json(server, "colony", "replay", colony)).ok, true);
});
