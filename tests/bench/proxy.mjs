// What each documented proxy costs beside the server, with TLS, while 2,000 players walk as the browser does.
// The proxy shares core 0 with the server.
import { selfSigned, startProxy } from "../support/proxies.mjs";
import { generate, pin, ratios, ROUNDS, scoped, spread } from "./harness.mjs";
import { HUD, PER_ROOM, towns } from "./towns.mjs";

const [COLONIES, SECONDS] = [250, 10];

const withRoom = (config) =>
  config.replace("events {}", "events { worker_connections 5000; }").replace("maxconn 100", "maxconn 2500");

await scoped(async (outer) => {
  const { server, players } = await towns(outer, COLONIES);
  // Through a proxy they are not this machine's own connections, which have no limit.
  server.options.set["server.connections_per_address"] = players.length;
  await server.restart();
  pin(server.pid);
  const plan = { players, perRoom: PER_ROOM, seconds: SECONDS, courses: true, screens: HUD, pid: server.pid };
  async function through(t, name) {
    const { url, pid } = await startProxy(t, name, server, { tls: true, edit: withRoom });
    pin(pid);
    return generate("walkers", { ...plan, url, authority: selfSigned(), proxyPid: pid });
  }
  const found = { caddy: [], nginx: [], haproxy: [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, rounds] of Object.entries(found)) rounds.push(await scoped((t) => through(t, name)));

  const row = (rounds) => {
    const of = (figure) => rounds.map((figures) => figures[figure]);
    return {
      "its cores": spread(of("proxyCores")),
      "the server's": spread(of("cores")),
      ratio: ratios(of("proxyCores"), of("cores")),
      "its private MiB": spread(of("proxyMemory")),
    };
  };
  console.table(Object.fromEntries(Object.entries(found).map(([name, rounds]) => [name, row(rounds)])));
});
