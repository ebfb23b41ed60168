// Repeatable randomness for things that are only for show, so that every player sees the same.
import type { Point } from "../net/protocol";

/** A number from 0 up to 1 that depends on nothing but its arguments. */
export function scatter(seed: number, x: number, y = 0): number {
  let bits = Math.imul(seed | 0, 0x2c1b3c6d) ^ Math.imul(x | 0, 0x297a2d39) ^ Math.imul(y | 0, 0x68e31da5);
  bits = Math.imul(bits ^ (bits >>> 15), 0x5bd1e995);
  bits = Math.imul(bits ^ (bits >>> 13), 0x1b873593);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Like `scatter`, but changing smoothly between whole coordinates. */
export function noise(seed: number, x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const blend = (from: number, to: number, t: number) => from + (to - from) * t * t * (3 - 2 * t);
  const along = (row: number) => blend(scatter(seed, left, row), scatter(seed, left + 1, row), x - left);
  return blend(along(top), along(top + 1), y - top);
}

const GOLDEN_ANGLE = 2.4;

/** A point on a circle, far round it from those of the next few ids. It keeps apart those who share a path. */
export function aside(id: string, radius: number): Point {
  const angle = seedOf(id) * GOLDEN_ANGLE;
  return { x: Math.cos(angle) * radius, y: Math.sin(angle) * radius };
}

export function seedOf(text: string): number {
  return [...text].reduce((seed, character) => (Math.imul(seed, 31) + character.charCodeAt(0)) | 0, 7);
}

export function pick<T>(choices: readonly [T, ...T[]], chance: number): T {
  return choices[Math.floor(chance * choices.length)] ?? choices[0];
}
