// The colony's roads, by tile.
import type { Colony, Point } from "../net/protocol";
import { colony } from "./room";

// Wider than any map, so that a tile just off one edge is not taken for one on the other.
const ROW = 4096;

let listed: Colony["roads"] | undefined;
let paved = new Set<number>();

export function hasRoad({ x, y }: Point): boolean {
  if (listed !== colony.get()?.roads) {
    listed = colony.get()?.roads;
    paved = new Set(listed?.map(([left, top]) => top * ROW + left));
  }
  return paved.has(Math.floor(y) * ROW + Math.floor(x));
}
