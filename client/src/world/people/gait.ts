import { MathUtils } from "three";
import type { Point } from "../../net/protocol";

const STEPS_PER_SECOND = 4.5;
const SLOWEST_WALK = 0.4;

/** Works out a body's heading and stride from where it is put. */
export class Gait {
  /** Radians about y, from facing south. */
  turn = 0;
  /** From 0 when standing to 1 when walking. */
  stride = 0;
  private heading = 0;

  constructor(public place: Point) {}

  face({ x, y }: Point): void {
    this.heading = Math.atan2(x - this.place.x, y - this.place.y);
  }

  /** Turns all the way to its heading at once. */
  settle(): void {
    this.turn = this.heading;
  }

  moveTo({ x, y }: Point, elapsed: number): void {
    const isWalking = Math.hypot(x - this.place.x, y - this.place.y) > SLOWEST_WALK * elapsed;
    if (isWalking) this.face({ x, y });
    this.place = { x, y };
    const left = MathUtils.euclideanModulo(this.heading - this.turn + Math.PI, Math.PI * 2) - Math.PI;
    this.turn += left * (1 - Math.exp(-14 * elapsed));
    this.stride = MathUtils.damp(this.stride, isWalking ? 1 : 0, 14, elapsed);
  }

  /** From -1 to 1, by which foot is ahead. */
  step(seconds: number): number {
    return Math.sin(seconds * STEPS_PER_SECOND * Math.PI) * this.stride;
  }
}
