// Up to 20,000 moving actors in 500 places with 2,000 players; the same at rest; and what 200 in view cost a client.
import { mod } from "../support/server.mjs";
import { generate, pin, populated, scoped } from "./harness.mjs";

const [PLACES, PER_ROOM, SECONDS] = [500, 4, 10];

// Half chase the players round the pillars and hear when they meet one. The rest wander without a pause.
const ARENA = `
  local rows = {}
  for y = 0, 35 do rows[y + 1] = (y % 6 < 2 and "##...." or "......"):rep(6) end
  local arena = gm.place("arena", { map = rows, tiles = { ["#"] = { solid = true }, ["."] = {} } })
  gm.actor("arena.wolf", { speed = 3, health = 10, near = 2, on_near = function(wolf) wolf:heal(1) end })
  gm.actor("arena.sheep", { speed = 2 })
  local ARGS = { room = gm.text(), seat = gm.integer(), count = gm.integer(), moving = gm.boolean() }
  gm.command("arena.enter", ARGS, function(player, args)
    local room = arena:open(args.room)
    player:enter(room, { at = { x = 3.5 + 6 * args.seat, y = 3.5 + 6 * args.seat } })
    for i = 1, args.count do
      local at = { x = math.random(0, 5) * 6 + 3.5, y = math.random(0, 35) + 0.5 }
      local actor = room:spawn(i % 2 == 0 and "arena.wolf" or "arena.sheep", at)
      if args.moving and i % 2 == 0 then actor:follow(player) elseif args.moving then actor:wander({ radius = 8, pause = 0 }) end
    end
    return player:position()
  end)`;

await scoped(async (t) => {
  const { server, accounts } = await populated(t, PLACES * PER_ROOM, { files: mod("arena", ARENA) });
  async function measure(places, more) {
    await server.restart();
    pin(server.pid);
    const perRoom = more?.perRoom ?? PER_ROOM;
    const players = accounts.slice(0, places * perRoom);
    const plan = { url: server.url, pid: server.pid, players, perRoom, each: 10, seconds: SECONDS, ...more };
    const { cores, memory, onTime, p99, bytes, actors } = await generate("hunted", plan);
    return {
      actors,
      cores: Number(cores.toPrecision(3)),
      "private MiB": Math.round(memory),
      "% of steps within 100 ms": onTime && Number((onTime * 100).toFixed(2)),
      "p99 of steps, ms": p99,
      "KB/s to a client": Number((bytes / 1000).toFixed(2)),
    };
  }
  console.table({
    "125 places": await measure(PLACES / 4),
    "250 places": await measure(PLACES / 2),
    "500 places": await measure(PLACES),
    "500, nothing moving": await measure(PLACES, { still: true }),
    "500, with no actors": await measure(PLACES, { still: true, each: 0 }),
    "500, everyone gone": await measure(PLACES, { leave: true }),
    "200 in one view": await measure(1, { perRoom: 1, each: 200 }),
  });
});
