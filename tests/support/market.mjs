// Servers that share an exchange, and the steps of trading.
import assert from "node:assert/strict";
import fs from "node:fs";
import { Server } from "./server.mjs";
import { until } from "./until.mjs";

export const onExchange = (exchange, id, { set, ...options } = {}) => ({
  ...options,
  set: { "exchange.url": exchange.url, "server.id": id, ...set },
});

export const isOpen = async (server) => (await server.admin("market.pending")).open;

export const closesWith = (server, reason) =>
  until(async () => reason.test((await server.admin("market.pending")).why_closed), `the market to close: ${reason}`);

export const opens = (server) => until(() => isOpen(server), "the market to open");

/** Starts a server on the `exchange`, which is a Postgres or a Relay. */
export async function join(t, exchange, id, options) {
  const server = await Server.start(t, onExchange(exchange, id, options));
  await opens(server);
  return server;
}

/** Ada on north with 1,000, and Bia on south with 100,000. */
export async function twoTraders(t, exchange, options) {
  const [north, south] = await Promise.all(["north", "south"].map((id) => join(t, exchange, id, options)));
  return { north, south, ada: await trader(north, "Ada", 1000), bia: await trader(south, "Bia", 100_000) };
}

/** Each of these gives a function that stops the server and puts it back as it is now. It is left stopped. */
export const HOME_RESTORES = {
  async "is restored from a backup"(server) {
    assert.equal((await server.run("backup", "backup.mdb")).code, 0);
    return async () => {
      if (server.running) await server.stop();
      server.write({ data: null });
      assert.equal((await server.run("restore", "backup.mdb")).code, 0);
    };
  },
  async "has an old folder copied back"(server) {
    server.signal("SIGSTOP");
    fs.copyFileSync(server.path("data/data.mdb"), server.path("old.mdb"));
    server.signal("SIGCONT");
    return async () => {
      if (server.running) await server.stop();
      fs.copyFileSync(server.path("old.mdb"), server.path("data/data.mdb"));
    };
  },
};

/** A connected player who knows their server. */
export async function trader(server, name, cash = 0) {
  const player = Object.assign(await server.player(name), { server });
  if (cash) await server.admin("grant", { player: name, cash });
  return player;
}

export async function reconnect(player) {
  return Object.assign(await player.server.connect(player.token), { server: player.server });
}

export async function grantGolem({ server, id }, golem = "stone:common:0.5") {
  return (await server.admin("grant", { player: id, golem })).uids[0];
}

/** Grants a golem and lists it. Gives `{ listing, golem }`. */
export async function list(player, price, golem) {
  return player.call("market.list", { golem: await grantGolem(player, golem), price });
}

/** Their cash, and the place of each golem by uid. */
export async function wealth({ server, id }) {
  const { cash, golems } = await server.admin("player.show", { player: id });
  return { cash, golems: Object.fromEntries(golems.map(({ uid, place }) => [uid, place])) };
}

/** Waits for mail to bring a player to this. */
export async function comesTo(player, cash, golems = {}) {
  const arrived = async () => assert.deepEqual(await wealth(player), { cash, golems });
  const hasArrived = () =>
    arrived().then(
      () => true,
      () => false,
    );
  await until(hasArrived, "the mail").catch(arrived);
}

export const onSale = async (player) => (await player.call("market.browse")).listings.map(({ id }) => id);

/** The audit must pass. Gives its books. */
export async function audited(server) {
  const { code, stdout, stderr } = await server.run("audit", "--json");
  assert.equal(code, 0, stdout + stderr);
  return JSON.parse(stdout).books;
}
