import type { Point } from "../../net/protocol";
import { turnBy, zoomBy } from "../../state/view";

// Fingers that pinch also twist a little, which should not turn the camera.
const LEAST_TWIST = 0.2;

const spanOf = (a: Point, b: Point) => Math.max(1, Math.hypot(b.x - a.x, b.y - a.y));
const angleOf = (a: Point, b: Point) => Math.atan2(b.y - a.y, b.x - a.x);

/** Two fingers on the world, which zooms and turns with them. */
export class Pinch {
  private span: number;
  private angle: number;
  private isTwisting = false;

  constructor(a: Point, b: Point) {
    this.span = spanOf(a, b);
    this.angle = angleOf(a, b);
  }

  move(a: Point, b: Point): void {
    const [span, angle] = [spanOf(a, b), angleOf(a, b)];
    zoomBy(this.span / span);
    this.span = span;
    const twist = Math.atan2(Math.sin(angle - this.angle), Math.cos(angle - this.angle));
    if (!this.isTwisting && Math.abs(twist) < LEAST_TWIST) return;
    if (this.isTwisting) turnBy(twist);
    this.isTwisting = true;
    this.angle = angle;
  }
}
