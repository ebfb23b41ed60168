// One player who reads every millisecond, answered or not. Each line of input ends a stretch, and gets its 99th percentile.
import { percentile } from "../usage.mjs";
import { connect, plan } from "./socket.mjs";

const { call } = await connect(plan.url, plan.bystander.token);
let waits = [];
setInterval(async () => {
  const asked = performance.now();
  await call("board.read");
  waits.push(performance.now() - asked);
}, 1);
for await (const line of console) {
  console.log(line && percentile(waits, 0.99));
  waits = [];
}
process.exit(0);
