// Lets a room have the first say in what the mouse and fingers do on its canvas.
import type { Point } from "../../net/protocol";
import type { Verb } from "../hands";

/** One press of the left button or of a finger. Pixels are from the canvas's corner. */
export interface Stroke {
  from: Point;
  to: Point;
  /** Whether it has ever gone further than a click or a tap does. */
  dragged: boolean;
  byTouch: boolean;
}

export interface Pointing {
  /** Where the mouse is, or nothing once it has left. */
  hover(pixel?: Point): void;
  /** Whether it takes this stroke. Then it gets `drag`, and at last `lift` or `cancel`. */
  press(stroke: Stroke): boolean;
  drag(stroke: Stroke): void;
  lift(stroke: Stroke): void;
  cancel(): void;
  /** Whether it takes a click or a tap that would otherwise do `verb`, or without one, walk. */
  tap(stroke: Stroke, verb?: Verb): boolean;
  /** A click with the right button. */
  dismiss(): void;
}

let current: Pointing | undefined;

export const roomPointing = (): Pointing | undefined => current;

export function takePointer(pointing: Pointing, until: AbortSignal): void {
  current = pointing;
  until.addEventListener("abort", () => current === pointing && (current = undefined));
}
