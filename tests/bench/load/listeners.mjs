// Players who all have one screen open, while the first of them makes changes and waits until each has been heard.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { processorSeconds } from "../usage.mjs";
import { connect, finish, inLanes, plan } from "./socket.mjs";

let hear = () => {};
const players = await inLanes(plan.players, 64, async ({ token }) => {
  const player = await connect(plan.url, token, (text) => hear(text));
  await player.call("screen.open", { name: "board" });
  return player;
});

async function cost(op, event, readers, times) {
  const before = processorSeconds(plan.pid);
  for (let i = 0; i < times; i++) {
    let left = readers;
    const heard = new Promise((done) => (hear = (text) => text.startsWith(`{"event":"${event}"`) && !--left && done()));
    await Promise.all([players[0].call(op), heard]);
  }
  return ((processorSeconds(plan.pid) - before) * 1000) / times;
}

/** In a process of its own, which gets this core the moment that it wants it, so that it times the server alone. */
async function bystanderWaits() {
  const bystander = spawn(process.execPath, [`${import.meta.dir}/bystander.mjs`, process.argv[2]]);
  const p99During = async (work) => {
    await work;
    bystander.stdin.write("end\n");
    return Number(await once(bystander.stdout, "data"));
  };
  await p99During(Bun.sleep(2000));
  execFileSync("chrt", ["--idle", "--all-tasks", "--pid", "0", String(process.pid)]);
  const usual = await p99During(Bun.sleep(4000));
  const during = await p99During(cost("board.everyone", "screen", players.length, 200_000 / players.length));
  bystander.stdin.end();
  return { usual, during };
}

await Bun.sleep(1000);
// First, since the server pings all of them after half a minute, and so many answers at once make a crowd.
const waits = await bystanderWaits();
finish({
  costs: {
    "a change to one player's screen": await cost("board.mine", "screen", 1, 100),
    "an announcement": await cost("board.announce", "announcement", players.length, 20),
    "a change to everyone's screen": await cost("board.everyone", "screen", players.length, 10),
  },
  waits,
});
