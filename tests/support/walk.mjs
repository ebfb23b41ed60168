// Walks a test's player round what is solid, as a client would.

const tileOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });
const nameOf = ({ x, y }) => `${x},${y}`;

/** The middles of the tiles at which the shortest way turns. Where `to` is solid, the way ends beside it. */
function turnsOf(from, to, isSolid) {
  const [start, goal] = [tileOf(from), tileOf(to)];
  const reached = new Map([[nameOf(goal), goal]]);
  for (const tile of reached.values()) {
    if (nameOf(tile) === nameOf(start)) break;
    for (const [x, y] of [
      [tile.x + 1, tile.y],
      [tile.x - 1, tile.y],
      [tile.x, tile.y + 1],
      [tile.x, tile.y - 1],
    ])
      if (!reached.has(nameOf({ x, y })) && !isSolid(x, y)) reached.set(nameOf({ x, y }), { x, y, next: tile });
  }
  const way = [];
  for (let tile = reached.get(nameOf(start)); tile && !isSolid(tile.x, tile.y); tile = tile.next) way.push(tile);
  const isTurn = (_, at) =>
    !way[at - 1] || !way[at + 1] || (way[at - 1].x !== way[at + 1].x && way[at - 1].y !== way[at + 1].y);
  return way.filter(isTurn).map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
}

/** Sends the moves at once, so the room's speed must cover the way in two seconds. `isSolid` is true beyond the edge. */
export async function walk(player, op, to, isSolid) {
  await player.call("ping");
  const stops = turnsOf(player.at, to, isSolid);
  if (!isSolid(Math.floor(to.x), Math.floor(to.y))) stops.push({ x: to.x, y: to.y });
  for (const stop of stops) {
    player.at = stop;
    await player.call(op, stop);
  }
}

export async function walkInColony(player, to) {
  const { size, buildings } = await player.call("colony.show");
  const covers = (area, x, y) => x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
  const whole = { x: 0, y: 0, width: size, height: size };
  await walk(player, "colony.move", to, (x, y) => !covers(whole, x, y) || buildings.some((one) => covers(one, x, y)));
}
