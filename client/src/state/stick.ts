// The stick that a thumb walks with.
import type { Point } from "../net/protocol";
import { Store } from "./store";

/** How far a thumb goes for full speed, in pixels. */
export const STICK_TRAVEL = 40;
// A resting thumb is never quite in the middle.
const DEAD_SHARE = 0.2;

export interface Stick {
  /** Where its middle is on the page, if it has left its corner for a drag that began on the world. */
  origin?: Point;
  /** As on the screen, and no longer than 1. */
  tilt: Point;
  /** When the thumb moved. */
  at: number;
}

/** Null while no thumb is on it. */
export const stick = new Store<Stick | null>(null);

export function tiltOf(middle: Point, thumb: Point): Point {
  const [x, y] = [(thumb.x - middle.x) / STICK_TRAVEL, (thumb.y - middle.y) / STICK_TRAVEL];
  const length = Math.hypot(x, y);
  return length < DEAD_SHARE ? { x: 0, y: 0 } : { x: x / Math.max(1, length), y: y / Math.max(1, length) };
}
