// 500 creatures chase 8 goals among pillars, in Luanti and in Gristmill. luanti/init.lua is the yardstick.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILD, mod, ROOT, Server } from "../support/server.mjs";
import { onOtherCore, pin, ratios, ROUNDS, scoped, spread } from "./harness.mjs";
import { processorSeconds } from "./usage.mjs";

const [COUNT, SECONDS] = [500, 10];

// Luanti's creatures move with nobody there. Ours need a player, who stands in the middle and is sent their courses.
const CHASE = `
  local rows = {}
  for y = 0, 95 do rows[y + 1] = (y % 6 < 2 and "##...." or "......"):rep(16) end
  local field = gm.place("chase", { map = rows, tiles = { ["#"] = { solid = true }, ["."] = {} } })
  local function free()
    local x, y
    repeat x, y = math.random(1, 94), math.random(1, 94) until x % 6 > 1 or y % 6 > 1
    return { x = x + 0.5, y = y + 0.5 }
  end
  gm.actor("chase.rat", { speed = 3 })
  gm.actor("chase.goal", { on_timer = function(goal) local to = free() goal:move_to(to.x, to.y) goal:after("5s") end })
  gm.command("chase.begin", {}, function(player)
    local room, goals = field:open(), {}
    player:enter(room)
    for i = 1, 8 do goals[i] = room:spawn("chase.goal", free()) goals[i]:after("5s") end
    for i = 1, ${COUNT} do room:spawn("chase.rat", free()):follow(goals[i % 8 + 1], { distance = 0.4 }) end
  end)
  gm.command("chase.look", {}, function(player) return { rats = player:room():actors("chase.rat"), now = gm.now() } end)`;

async function pace(player) {
  const looks = [];
  for (let i = 0; i <= 20; i++, await sleep(250)) looks.push(await player.call("chase.look"));
  const strides = looks
    .slice(1)
    .flatMap(({ rats }, at) => rats.map(({ x, y }, i) => Math.hypot(x - looks[at].rats[i].x, y - looks[at].rats[i].y)));
  return strides.reduce((sum, stride) => sum + stride) / COUNT / (looks.at(-1).now - looks[0].now);
}

async function onGristmill(t) {
  const server = await Server.start(t, { files: mod("chase", CHASE), caps: [] });
  pin(server.pid);
  const player = await server.player("Ada");
  await player.call("chase.begin");
  await sleep(3000);
  const [began, before] = [performance.now(), processorSeconds(server.pid)];
  await sleep(SECONDS * 1000);
  const cores = (processorSeconds(server.pid) - before) / ((performance.now() - began) / 1000);
  return { cores, pace: await pace(player) };
}

// The package would start a public server, so ./dev only unpacks it.
async function onLuanti() {
  const file = path.join(ROOT, "tests/bench/luanti/run.sh");
  const script = fs.readFileSync(file, "utf8").replace("/usr/lib/minetest", `"${BUILD}"/luanti$&`);
  const printed = await onOtherCore("sh", ["-c", script, file, String(COUNT)]);
  const [, cores, tiles] = /([\d.]+) cores, .* ([\d.]+) tiles/.exec(printed) ?? assert.fail(printed);
  return { cores: Number(cores), pace: Number(tiles) };
}

const found = { Luanti: [], Gristmill: [] };
for (let round = 0; round < ROUNDS; round++) {
  found.Luanti.push(await onLuanti());
  found.Gristmill.push(await scoped(onGristmill));
}
const of = (side, figure) => found[side].map((figures) => figures[figure]);
const row = (side) => ({
  cores: spread(of(side, "cores")),
  "times less than Luanti": ratios(of("Luanti", "cores"), of(side, "cores")),
  "tiles a second, each": spread(of(side, "pace")),
});
console.table({ Luanti: row("Luanti"), Gristmill: row("Gristmill") });
