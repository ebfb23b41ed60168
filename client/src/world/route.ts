// Finds the player's way round obstacles, to where they have clicked or tapped.
import { MathUtils } from "three";
import type { Point } from "../net/protocol";
import { distanceTo, type Footprint } from "../state/things";

/** Whether the avatar cannot stand at a place. */
export type IsBlocked = (place: Point) => boolean;

interface Step extends Point {
  cost: number;
  estimate: number;
  before?: Step;
}

// More than is ever in view, so only a search for a place that cannot be reached is cut short.
const MOST_TILES = 4096;
const PROBE_TILES = 0.1;
// The middle of a tile is this near to all of that tile, and to whatever fills the next.
const BESIDE = 0.75;
const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

function isClear(from: Point, to: Point, isBlocked: IsBlocked): boolean {
  const probes = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / PROBE_TILES);
  for (let probe = 1; probe <= probes; probe++) {
    const share = probe / probes;
    if (isBlocked({ x: MathUtils.lerp(from.x, to.x, share), y: MathUtils.lerp(from.y, to.y, share) })) return false;
  }
  return true;
}

function takeBest(open: Step[]): Step | undefined {
  const total = (step?: Step) => (step ? step.cost + step.estimate : Infinity);
  const best = open.reduce((least, step, index) => (total(step) < total(open[least]) ? index : least), 0);
  return open.splice(best, 1)[0];
}

/** A* over the middles of tiles. Returns the last step, which is beside the goal or else the nearest to it. */
function search(from: Point, goal: Footprint, isBlocked: IsBlocked): Step {
  const middle = { x: Math.floor(from.x) + 0.5, y: Math.floor(from.y) + 0.5 };
  const first: Step = { ...middle, cost: 0, estimate: distanceTo(goal, middle) };
  const costs = new Map<string, number>([[`${first.x},${first.y}`, 0]]);
  const open = [first];
  let nearest = first;
  for (let step = takeBest(open); step && costs.size < MOST_TILES; step = takeBest(open)) {
    if (step.estimate < nearest.estimate) nearest = step;
    if (step.estimate <= BESIDE) break;
    for (const way of NEIGHBOURS) {
      const next = { x: step.x + way.x, y: step.y + way.y };
      const [key, cost] = [`${next.x},${next.y}`, step.cost + Math.hypot(way.x, way.y)];
      if (cost >= (costs.get(key) ?? Infinity)) continue;
      if (isBlocked(next) || isBlocked({ x: step.x + way.x / 2, y: step.y + way.y / 2 })) continue;
      costs.set(key, cost);
      open.push({ ...next, cost, estimate: distanceTo(goal, next), before: step });
    }
  }
  return nearest;
}

/** Leaves out each corner that can be cut, so that the walk is in straight lines and not from tile to tile. */
function straighten(from: Point, corners: Point[], isBlocked: IsBlocked): Point[] {
  const route: Point[] = [];
  corners.forEach((corner, index) => {
    const next = corners[index + 1];
    if (!next || !isClear(route.at(-1) ?? from, next, isBlocked)) route.push(corner);
  });
  return route;
}

/** The places to walk through, in order. It ends at the goal's edge, or as near as there is a way to. */
export function findRoute(from: Point, goal: Footprint, isBlocked: IsBlocked): Point[] {
  const last = search(from, goal, isBlocked);
  const corners: Point[] = [];
  for (let step: Step | undefined = last; step; step = step.before) corners.unshift({ x: step.x, y: step.y });
  if (last.estimate <= BESIDE) {
    const x = MathUtils.clamp(last.x, goal.x, goal.x + goal.width);
    corners.push({ x, y: MathUtils.clamp(last.y, goal.y, goal.y + goal.height) });
  }
  return straighten(
    from,
    corners.filter((corner, index) => index > 0 || !isBlocked(corner)),
    isBlocked,
  );
}
