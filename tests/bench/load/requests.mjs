// Players who each keep one request in flight, until their own are done or the time is up.
import { connect, finish, inLanes, plan } from "./socket.mjs";

const players = await inLanes(plan.players, 16, ({ url = plan.url, token }) => connect(url, token));
await Promise.all(players.map(({ call }) => call("ping")));
const began = performance.now();
const done = await Promise.all(
  players.map(async ({ call }, i) => {
    const all = plan.players[i].args;
    let count = 0;
    while (plan.seconds ? performance.now() - began < plan.seconds * 1000 : count < all.length)
      await call(plan.op, all[count++ % all.length]);
    return count;
  }),
);
const seconds = (performance.now() - began) / 1000;
finish({ done, rate: done.reduce((sum, count) => sum + count) / seconds, beganAt: Date.now() - seconds * 1000 });
