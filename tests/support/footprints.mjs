// A player whose name and address occur nowhere else, and who leaves them in every system.
import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { Bots } from "./bots.mjs";
import { grantGolem } from "./market.mjs";
import { Player } from "./player.mjs";
import { PASSWORD } from "./server.mjs";
import { until } from "./until.mjs";

export const NAME = "Zebulon";
export const ADDRESS = "127.77.78.79";

export const deleteAccount = (server, { token }) =>
  server.post("/api/delete-account", { password: PASSWORD }, { authorization: `Bearer ${token}` });

async function connectFrom(server, token, localAddress) {
  const headers = { authorization: `Bearer ${token}` };
  const player = new Player(new WebSocket(`ws://127.0.0.1:${server.port}/ws`, { headers, localAddress }), token);
  await once(player.socket, "open");
  return Object.assign(player, (await player.event("hello")).player, { server });
}

async function sell(seller, buyer) {
  const golem = await grantGolem({ server: buyer.server, id: seller.id }, "stone:legendary:0.9");
  const { listing } = await seller.call("market.list", { golem, price: 900_000_000 });
  await buyer.call("market.buy", { listing });
}

/** `server` has BOT_SETTINGS. Gives the player, and an admin who was not in their colony. */
export async function leaveFootprints(server) {
  const bots = await Bots.signUp(server, 0);
  const { boss } = bots;
  const player = await connectFrom(server, await server.signUp(NAME), ADDRESS);
  const friend = Object.assign(await server.player("Friend"), { server });
  await bots.enlist([player, friend]);
  await bots.play(30);

  const { colony } = bots.bots[0];
  for (const each of [player, friend]) await each.call("colony.enter", { colony });
  await sell(player, friend);
  await sell(friend, player);
  await boss.call("grant", { player: NAME, item: "955", count: 2 });
  await player.call("enchant.gift", { item: "955", count: 1, to: "Friend" });
  await friend.call("colony.create", { name: "Elmstead" });
  await player.call("colony.join", await friend.call("colony.invite"));
  await player.call("lottery.buy", { tickets: 1 });
  await boss.call("vip.grant", { player: NAME, tier: "gold", duration: "30d" });
  await boss.call("role.grant", { player: NAME.toLowerCase(), role: "moderator" });
  await player.call("chat.say", { text: "/mute Friend 1m" });
  await boss.call("chat.say", { text: `/mute ${NAME} 300d Enough, ${NAME}` });
  await boss.call("clock.advance", { seconds: "1d" });
  for (const op of ["enchant.attempt", "quarry.mine", "shop.test_pay", "chat.say"]) assert.ok(bots.successes[op], op);
  return { player, boss };
}

/** Deletes the account, once the market has let go of it. */
export async function leave(server, player) {
  await until(async () => {
    const { status, body } = await deleteAccount(server, player);
    if (status === 200) return true;
    assert.equal(body.error.code, "still_trading");
    for (const { id } of (await player.call("market.mine")).listings)
      await player.request("market.cancel", { listing: id });
  }, "the deletion");
}

/** Each place where `bytes` has one of the words in any case, with what stands around it. */
export function occurrences(bytes, ...words) {
  const text = bytes.toString("latin1");
  const pattern = new RegExp(words.join("|").replaceAll(".", "\\."), "gi");
  return [...text.matchAll(pattern)].map(({ index }) =>
    text.slice(Math.max(0, index - 120), index + 40).replace(/[^ -~]+/g, " "),
  );
}
