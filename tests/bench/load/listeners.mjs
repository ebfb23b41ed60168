// Players who all have one screen open, while the first of them makes changes and waits until each has been heard.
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

await Bun.sleep(1000);
finish({
  "a change to one player's screen": await cost("board.mine", "screen", 1, 100),
  "an announcement": await cost("board.announce", "announcement", players.length, 20),
  "a change to everyone's screen": await cost("board.everyone", "screen", players.length, 10),
});
