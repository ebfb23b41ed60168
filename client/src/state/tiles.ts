// What is on the colony's tiles: roads, walls, belts and nodes.
import type { Belt, Colony, Laid, ResourceNode, Wall } from "../net/colony";
import type { Point } from "../net/protocol";
import { catalog } from "./catalog";
import { colony } from "./room";

// Wider than any map, so that a tile just off one edge is not taken for one on the other.
const ROW = 4096;

export const tileKey = ({ x, y }: Point) => Math.floor(y) * ROW + Math.floor(x);

/** Finds things by tile, in an index that is made again whenever their list is replaced. */
function byTile<Thing>(
  listOf: (map: Colony) => Thing[],
  tilesOf: (thing: Thing) => [x: number, y: number, ...rest: unknown[]][],
): (place: Point) => Thing | undefined {
  let listed: Thing[] | undefined;
  let index = new Map<number, Thing>();
  return (place) => {
    const map = colony.get();
    const list = map ? listOf(map) : undefined;
    if (list !== listed) {
      listed = list;
      index = new Map(list?.flatMap((thing) => tilesOf(thing).map(([x, y]) => [tileKey({ x, y }), thing] as const)));
    }
    return index.get(tileKey(place));
  };
}

const roadAt = byTile(
  ({ roads }) => roads,
  (road) => [road],
);

export const hasRoad = (place: Point) => !!roadAt(place);

/** A wall or a gate. */
export const wallAt = byTile<Wall>(
  ({ walls }) => walls,
  (wall) => [wall],
);

export const beltAt = byTile<Belt>(
  ({ belts }) => belts,
  ({ tiles }) => tiles,
);

export const nodeAt = byTile<ResourceNode>(
  ({ nodes }) => nodes,
  ({ x, y }) => [[x, y]],
);

/** How a kind of building is laid by dragging, if it is. */
export function laidAs(kind: string | null | undefined): Laid | undefined {
  return catalog.get()?.colony?.buildings[kind ?? ""]?.laid;
}

/** Nobody walks through it. */
export function isWalled(place: Point): boolean {
  const [, , kind, broken] = wallAt(place) ?? [];
  return !!kind && !broken && laidAs(kind) !== "gate";
}
