// Where an avatar is between reports.
import type { Point } from "../net/protocol";

const LONGEST_COURSE_MS = 1500;

/** A place, and a velocity in tiles a second, as of a `performance.now()`. */
export interface Course extends Point {
  vx: number;
  vy: number;
  at: number;
}

export function placeOn({ x, y, vx, vy, at }: Course, now = performance.now()): Point {
  const seconds = Math.min(now - at, LONGEST_COURSE_MS) / 1000;
  return { x: x + vx * seconds, y: y + vy * seconds };
}
