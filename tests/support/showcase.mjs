// A town with one of everything, and a player who owns some of everything: for pictures and the client's budgets.

/** Tiles from the Mill's door. */
const PLAN = [
  ["tavern", -6, -4],
  ["bakery", 3, -3],
  ["smithy", 6, -3],
  ["sawmill", -10, -3],
  ["watchtower", 9, -4],
  ["watchtower", -4, 3],
  ["farm", 2, 3],
  ["farm", 6, 3],
  ["house", -8, 3],
  ["house", -11, 3],
  ["house", 3, -7],
  ["house", 6, -7],
  ["house", -5, -8],
  ["house", -8, -8],
  ["camp", 11, 3],
  ["camp", -13, -4],
  ["farm", 2, 7],
  ["farm", 6, 7],
  ["bakery", -4, 6],
  ["sawmill", -8, 6],
  ["camp", -2, 11],
  ["camp", 0, -12],
];
const GOLEMS = ["magma:rare:0.91", "steam:mythic:0.5", "stone:common:0.2", "eclipse:9:0.97", "magma:common:0.6"];

const line = (count, at) => Array.from({ length: count }, (_, index) => at(index));

/** Builds at the nearest place to a wish that trees and rocks leave free. */
async function buildNear(player, kind, { x, y }) {
  const nudges = line(49, (index) => [(index % 7) - 3, Math.floor(index / 7) - 3]);
  for (const [east, south] of nudges.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))) {
    const reply = await player.request("colony.place_building", { kind, x: x + east, y: y + south });
    if (reply.ok) return true;
    if (reply.error.code !== "blocked") throw new Error(reply.error.message);
  }
}

/** `founder` must be an admin. Gives the colony's map. */
export async function foundShowTown(founder, colonists) {
  const { colony } = await founder.call("colony.create", { name: "Willowbrook" });
  const { door } = await founder.call("colony.show");
  const stock = (amount) => ({ wood: amount, stone: amount, planks: amount, bread: amount, food: amount });
  const from = (x, y) => ({ x: door.x + x, y: door.y + y });
  await founder.call("colony.grant", { colony, stock: { ...stock(2400), planks: 3400, stone: 5400 }, xp: 14000 });
  while ((await founder.request("colony.upgrade_mill")).ok);
  const roads = [...line(27, (index) => from(index - 13, 1)), ...line(11, (index) => from(0, index))];
  for (const tile of roads) await founder.request("colony.place_road", { tiles: [tile] });
  for (const [kind, x, y] of PLAN) await buildNear(founder, kind, from(x, y));
  for (let beds = 18, index = 0; beds < colonists; index++) {
    const angle = index * 0.45;
    if (await buildNear(founder, "house", from(Math.round(Math.cos(angle) * 15), Math.round(Math.sin(angle) * 13))))
      beds += 3;
  }
  for (const resource of Object.keys(stock(0))) await founder.call("colony.set_order", { resource, on: true });
  for (let index = 0; index < colonists; index++) await founder.call("colony.recruit", { colony, name: nameOf(index) });
  return founder.call("colony.show");
}

function nameOf(index) {
  const [first, last] = ["Wren Odo Pia Tam Ivo Nell Juno Kit Bo Fern", "Reed Moss Pike Lark Thorn Vale"].map((names) =>
    names.split(" "),
  );
  return `${first[index % first.length]} ${last[Math.floor(index / first.length) % last.length]}`;
}

/** `player` must be an admin. Gives the uids of their golems. */
export async function enrich(player) {
  const grant = (what) => player.call("grant", { player: player.name, ...what });
  await grant({ cash: 2_500_000 });
  for (const item of ["6575", "955", "dust"]) await grant({ item, count: 12 });
  await grant({ item: "iron_sword", level: 7 });
  const uids = [];
  for (const golem of [...GOLEMS, ...GOLEMS]) uids.push((await grant({ golem })).uids[0]);
  return uids;
}
