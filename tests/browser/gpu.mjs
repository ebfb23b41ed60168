// Counts what a page asks of WebGL, from outside the client, and takes it from room to room.
import { PASSWORD } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { placeOf } from "./world.mjs";

export const BUDGET = { drawCalls: 150, firstLoadBytes: 1e6 };

function install() {
  const gl = WebGL2RenderingContext.prototype;
  const spy = (name, hear) => {
    const real = gl[name];
    gl[name] = function (...args) {
      const result = real.apply(this, args);
      hear(this, result, ...args);
      return result;
    };
  };
  const live = new Map();
  for (const kind of ["Buffer", "Texture", "Framebuffer", "Renderbuffer", "VertexArray", "Program", "Shader"]) {
    spy(`create${kind}`, (context, made) => live.set(made, { kind, context }));
    spy(`delete${kind}`, (context, result, gone) => live.delete(gone));
  }
  let calls = 0;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    spy(name, ({ canvas }) => (calls += canvas.isConnected));
  const probe = (window.probe = { frames: [] });
  probe.objects = () => {
    const kept = [...live.values()].filter(({ context }) => !context.isContextLost());
    const counts = { Context: new Set(kept.map(({ context }) => context)).size };
    for (const { kind } of kept) counts[kind] = (counts[kind] ?? 0) + 1;
    return counts;
  };
  (function count() {
    if (calls) probe.frames.push(calls);
    calls = 0;
    requestAnimationFrame(count);
  })();
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    probe.send = (op, args) => send.call(this, JSON.stringify({ op, args }));
    send.call(this, text);
  };
}

/** Logs a player in, on a page whose WebGL is counted. */
export async function openAs(server, page, name) {
  await page.addInitScript(install);
  await page.request.post(`${server.url}/api/logins`, { data: { name, password: PASSWORD } });
  await page.goto(server.url);
}

/** Ada's page in the city preset, with seven other members there. `bram` is one of those, and an admin. */
export async function visitFullTown(server, page) {
  const [ada, ...friends] = await Promise.all(
    "Ada Bram Cleo Dov Edda Finn Gus Hana".split(" ").map((name) => server.player(name)),
  );
  for (const player of ["Ada", "Bram"]) await server.admin("role.grant", { player, role: "admin" });
  const { colony } = await ada.call("colony.create", { name: "Willowbrook" });
  await server.admin("colony.set_up", { colony, preset: "city" });
  const town = await ada.call("colony.show");
  const invite = await ada.call("colony.invite");
  for (const friend of friends) await friend.call("colony.join", invite);
  await server.admin("clock.advance", { seconds: "20m" });
  await openAs(server, page, "Ada");
  await page.locator(".colonies button").click();
  await placeOf(page, "Ada");
  return { town, bram: friends[0] };
}

/** The most in any of the next frames, shadows included. */
export async function drawCalls(page, frames) {
  await page.evaluate(() => (window.probe.frames = []));
  await until(() => page.evaluate((wanted) => window.probe.frames.length >= wanted, frames), "frames", 600_000);
  return page.evaluate(() => Math.max(...window.probe.frames));
}

/**
 * Goes to the quarry and back that many times, and then to the quarry. Gives how many of each WebGL object there are
 * then, since nothing moves in and out of view there.
 */
export async function objectsAfterTrips(page, colony, trips) {
  async function go(op, args, heading) {
    await page.evaluate(([op, args]) => window.probe.send(op, args), [op, args]);
    await page.getByRole("heading", { name: heading }).waitFor();
    await drawCalls(page, 2);
  }
  await go("quarry.enter", {}, "Quarry");
  for (let trip = 0; trip < trips; trip++) {
    await go("colony.enter", { colony }, "Willowbrook");
    await go("quarry.enter", {}, "Quarry");
  }
  return page.evaluate(() => window.probe.objects());
}
