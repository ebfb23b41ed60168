// The tiles that a drag would lay: straight for roads and walls, and round whatever is in the way for a belt.
import type { Building } from "../net/colony";
import type { Point } from "../net/protocol";
import { catalog } from "./catalog";
import { colony } from "./room";
import { overlap, tileAt } from "./things";
import { beltAt, isWalled, nodeAt, tileKey } from "./tiles";

const MOST_TILES = 128;
export const MOST_BELT_TILES = 40;
const SIDES = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

export interface BeltPlan {
  /** Those that become belt. */
  tiles: Point[];
  /** With a tile of the building at each end, which names it to the server. */
  whole: Point[];
  from?: Building;
  to?: Building;
  /** What it could carry. */
  cargoes: string[];
  problem?: "ends" | "goods" | "blocked" | "long";
}

const beside = (tile: Point) => SIDES.map(({ x, y }) => ({ x: tile.x + x, y: tile.y + y }));

export function buildingOn(tile: Point): Building | undefined {
  return colony.get()?.buildings.find((building) => overlap(building, tileAt(tile)));
}

export function isOnMap({ x, y }: Point): boolean {
  const size = colony.get()?.size ?? 0;
  return x >= 0 && y >= 0 && x < size && y < size;
}

/** Along the longer side of the drag and then the shorter, or the other way about, so that it has one bend at most. */
export function straightCourse(from: Point, to: Point, shorterFirst = false): Point[] {
  const isWide = Math.abs(to.x - from.x) >= Math.abs(to.y - from.y);
  const axes = isWide !== shorterFirst ? (["x", "y"] as const) : (["y", "x"] as const);
  const at = { x: from.x, y: from.y };
  const tiles = [{ ...at }];
  for (const axis of axes) {
    while (at[axis] !== to[axis] && tiles.length < MOST_TILES) {
      at[axis] += Math.sign(to[axis] - at[axis]);
      tiles.push({ ...at });
    }
  }
  return tiles;
}

/** A shortest one, found breadth first. The sides are always tried in one order, which keeps its bends few. */
function windingCourse(from: Point, to: Point, isOpen: (tile: Point) => boolean): Point[] | undefined {
  const cameFrom = new Map<number, Point | undefined>([[tileKey(from), undefined]]);
  const queue = [{ x: from.x, y: from.y }];
  for (const tile of queue) {
    if (tileKey(tile) === tileKey(to)) {
      const tiles: Point[] = [];
      for (let at: Point | undefined = tile; at; at = cameFrom.get(tileKey(at))) tiles.unshift(at);
      return tiles;
    }
    for (const next of beside(tile).filter((each) => !cameFrom.has(tileKey(each)) && isOpen(each))) {
      cameFrom.set(tileKey(next), tile);
      queue.push(next);
    }
  }
}

function cargoesBetween(from: Building, to: Building): string[] {
  const [kinds, map] = [catalog.get()?.colony, colony.get()];
  const [source, destination] = [kinds?.buildings[from.kind], kinds?.buildings[to.kind]];
  const gathered = (source?.gathers ?? []).flatMap((node) => kinds?.nodes[node]?.resource ?? []);
  const isStore = to === map?.buildings[0] || map?.depots.some(({ x, y }) => x === to.x && y === to.y);
  const isWorkshop = Object.keys(destination?.makes ?? {}).length > 0;
  const outputs = new Set([...Object.keys(source?.makes ?? {}), ...gathered]);
  return [...outputs].filter((resource) => isStore || (isWorkshop && destination?.takes?.[resource]));
}

export function planBelt(start: Point, end: Point): BeltPlan {
  const [first, last] = [buildingOn(start), buildingOn(end)];
  const isOpen = (tile: Point) => {
    const building = buildingOn(tile);
    if (building) return building === first || building === last;
    return isOnMap(tile) && !nodeAt(tile) && !isWalled(tile) && !beltAt(tile);
  };
  const straight = [straightCourse(start, end), straightCourse(start, end, true)];
  const found =
    straight.find((tiles) => tiles.every(isOpen)) ?? (isOpen(start) ? windingCourse(start, end, isOpen) : undefined);
  const course = found ?? straightCourse(start, end);
  const leaves = first ? course.findLastIndex((tile) => buildingOn(tile) === first) : 0;
  const arrives = last && last !== first ? course.findIndex((tile) => buildingOn(tile) === last) : course.length;
  const whole = course.slice(leaves, arrives + 1);
  const tiles = whole.filter((tile) => !buildingOn(tile));

  // An end that stops short of a building joins whichever one beside it will do.
  const sources = first ? [first] : beside(start).flatMap((tile) => buildingOn(tile) ?? []);
  const destinations = last ? [last] : beside(end).flatMap((tile) => buildingOn(tile) ?? []);
  const pairs = sources.flatMap((from) =>
    destinations.filter((to) => to !== from).map((to) => ({ from, to, cargoes: cargoesBetween(from, to) })),
  );
  const pair = pairs.find(({ cargoes }) => cargoes.length > 0) ?? pairs[0];
  const plan = { tiles, whole, cargoes: [], ...pair };
  if (!found) return { ...plan, problem: "blocked" };
  if (tiles.length > MOST_BELT_TILES) return { ...plan, problem: "long" };
  if (!pair || tiles.length === 0) return { ...plan, problem: "ends" };
  return pair.cargoes.length > 0 ? plan : { ...plan, problem: "goods" };
}
