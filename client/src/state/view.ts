// Where the player wants the camera. It keeps this from one room to the next.
import type { Point } from "../net/protocol";
import { loginStore } from "./store";

export const DISTANCE = { least: 11, first: 26, most: 44 };
const TURN_STEP = Math.PI / 4;
const ROUNDING = 1e-6;
export const ZOOM_STEP = 1.3;

/** Radians round the avatar, from due south of it towards the east. */
export const turn = loginStore(0);
export const distance = loginStore(DISTANCE.first);

export function turnBy(radians: number): void {
  turn.update((old) => old + radians);
}

/** To the next of the eight main bearings, even from between two. */
export function turnOneStep(way: 1 | -1): void {
  turn.update((old) => way * (Math.floor((way * old) / TURN_STEP + ROUNDING) + 1) * TURN_STEP);
}

export function zoomBy(factor: number): void {
  distance.update((old) => Math.min(DISTANCE.most, Math.max(DISTANCE.least, old * factor)));
}

/** A direction on the ground as it runs on the screen. The opposite turn gives the way back. */
export function asSeen({ x, y }: Point, by = turn.get()): Point {
  const [cos, sin] = [Math.cos(by), Math.sin(by)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
