// A working colony, built through the real server.
import { until } from "./until.mjs";

/** Builds as near the Mill as it can, with a way round. */
export async function build(player, kind) {
  for (let ring = 3; ring < 24; ring += 4) {
    for (let along = -ring; along <= ring; along += 4) {
      for (const [x, y] of [
        [along, -ring - 1],
        [along, ring + 1],
        [-ring - 1, along],
        [ring + 1, along],
      ]) {
        const reply = await player.request("colony.place_building", { kind, x: 30 + x, y: 30 + y });
        if (reply.ok) return;
        if (reply.error.code !== "blocked") throw new Error(reply.error.message);
      }
    }
  }
  throw new Error(`no room for a ${kind}`);
}

/** It has no tavern, so nobody visits. Gives the colony's id. */
export async function foundTown(server, player, colonists) {
  const { colony } = await player.call("colony.create", { name: "Oakvale" });
  const plenty = { wood: 20000, stone: 20000, planks: 20000, bread: 5000 };
  await server.admin("colony.grant", { colony, stock: plenty, xp: 200000 });
  while ((await player.request("colony.upgrade_mill")).ok);
  const plan = { watchtower: 12, farm: 8, bakery: 25, sawmill: 25, camp: 5, house: 3 };
  for (const [kind, each] of Object.entries(plan)) for (let i = 0; i < colonists / each; i++) await build(player, kind);
  for (const resource of [...Object.keys(plenty), "food"])
    await player.call("colony.set_order", { resource, on: true });
  for (let i = 1; i <= colonists; i++) await server.admin("colony.recruit", { colony, name: `Settler ${i}` });
  return colony;
}

/** Waits until a member has heard of a battle and then of its end. A catch-up also says that there is none. */
export function raidEnds({ inbox }) {
  const hasEnded = () => {
    const start = inbox.findIndex(({ data }) => data?.battle);
    return start >= 0 && inbox.slice(start).some(({ data }) => data?.battle === false);
  };
  return until(hasEnded, "the end of the raid", 300_000);
}
