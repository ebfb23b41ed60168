// A server full of working colonies.
import { foundTown } from "../support/town.mjs";
import { populated } from "./harness.mjs";

export const PER_ROOM = 8;
export const HUD = ["purse", "colony.status", "quests.tracker"];

/** Each has eight members and 30 colonists. `players` are `{ id, token, colony }`, colony by colony. */
export async function towns(t, count, checkout) {
  const { server, accounts } = await populated(t, count * PER_ROOM + 1, {
    checkout,
    set: { "server.requests_per_second": 100_000, "scripts.time_per_second": "1s", "colony.raids.first": "10d" },
  });
  const { id, token } = accounts.pop();
  await server.admin("role.grant", { player: id, role: "admin" });
  const bosses = await server.connect(token);
  const boss = { admin: (op, args) => bosses.call(op, args) };
  let next = 0;
  async function lane() {
    while (next < count) {
      const members = accounts.slice(next * PER_ROOM, ++next * PER_ROOM);
      const [founder, ...friends] = await Promise.all(members.map((member) => server.connect(member.token)));
      const colony = await foundTown(boss, founder, 30);
      const invite = await founder.call("colony.invite");
      await Promise.all(friends.map((friend) => friend.call("colony.join", { code: invite.code })));
      for (const member of members) member.colony = colony;
      for (const player of [founder, ...friends]) player.socket.terminate();
    }
  }
  await Promise.all(Array.from({ length: 16 }, lane));
  // Long enough for the colonists' trips to fall out of step.
  await server.admin("clock.advance", { seconds: "30m" });
  server.options.set = { "colony.raids.first": "10d" };
  return { server, players: accounts };
}
