// Moves the player's own avatar and reports where it is.
import { MathUtils } from "three";
import { connection } from "../net/connection";
import type { Events, Point } from "../net/protocol";
import { link } from "../state/player";
import { placement } from "../state/room";
import { distanceTo, type Footprint } from "../state/things";

const RADIUS = 0.2;
const LONGEST_STEP = 0.1;
// After a stall the avatar makes up no more than this, which is inside what the server lets build up.
const LONGEST_CATCH_UP_SECONDS = 0.75;

/** What walking is like in one kind of room. */
export interface Ground {
  /** The op that reports a move. */
  op: string;
  size(): number;
  /** In tiles a second. */
  speedAt(place: Point): number;
  obstacles(): Footprint[];
}

export class Walker {
  private place?: Point;
  private reported?: Point;
  private placed: Events["avatar.placed"] | null = null;
  private direction: Point = { x: 0, y: 0 };
  private advancedAt = performance.now();

  constructor(private readonly ground: Ground) {}

  /** `at` is when the key moved. A slow frame can hold back both ends of a tap, which must still count. */
  steer(direction: Point, at: number): void {
    this.advance(at);
    if (!this.direction.x && !this.direction.y) this.advancedAt = at;
    this.direction = direction;
  }

  /** Walks up to this instant, so the distance depends on how long a key was down and not on the frame rate. */
  advance(now = performance.now()): Point | undefined {
    const elapsed = Math.min((now - this.advancedAt) / 1000, LONGEST_CATCH_UP_SECONDS);
    this.advancedAt = Math.max(this.advancedAt, now);
    if (this.placed !== placement.get()) {
      this.placed = placement.get();
      this.place = this.reported = this.placed ? { x: this.placed.x, y: this.placed.y } : undefined;
    }
    const length = Math.hypot(this.direction.x, this.direction.y);
    if (!this.place || !length || link.get() !== "online") return this.place;
    for (let left = elapsed; left > 0;) {
      const speed = this.ground.speedAt(this.place);
      const seconds = Math.min(left, LONGEST_STEP / speed);
      this.place = this.step(this.place, (seconds * speed) / length);
      left -= seconds;
    }
    return this.place;
  }

  report(): void {
    if (!this.place || !this.placed || this.place === this.reported) return;
    this.reported = this.place;
    const round = (value: number) => Math.round(value * 1000) / 1000;
    connection.tell(this.ground.op, { x: round(this.place.x), y: round(this.place.y), epoch: this.placed.epoch });
  }

  // An avatar that has been built over walks freely until it is out. Any other slides along the wall that it meets.
  private step(from: Point, scale: number): Point {
    const obstacles = this.ground.obstacles();
    const isBlocked = (place: Point) => obstacles.some((obstacle) => distanceTo(obstacle, place) < RADIUS);
    const onMap = (value: number) => MathUtils.clamp(value, RADIUS, this.ground.size() - RADIUS);
    const to = { x: onMap(from.x + this.direction.x * scale), y: onMap(from.y + this.direction.y * scale) };
    if (isBlocked(from)) return to;
    return [to, { x: to.x, y: from.y }, { x: from.x, y: to.y }].find((place) => !isBlocked(place)) ?? from;
  }
}
