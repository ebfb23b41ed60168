// Moves the player's own avatar and reports where it is.
import { MathUtils } from "three";
import { connection } from "../net/connection";
import type { Events, Point } from "../net/protocol";
import { catalog } from "../state/catalog";
import { link } from "../state/player";
import { hasRoad } from "../state/roads";
import { colony, placement } from "../state/room";
import { distanceTo, things } from "../state/things";

const RADIUS = 0.2;
const LONGEST_STEP = 0.1;
// After a stall the avatar makes up no more than this, which is inside what the server lets build up.
const LONGEST_CATCH_UP_SECONDS = 0.75;

function isBlocked(place: Point): boolean {
  return things.get().some((thing) => thing.type === "building" && distanceTo(thing, place) < RADIUS);
}

export class Walker {
  private place?: Point;
  private reported?: Point;
  private placed: Events["avatar.placed"] | null = null;
  private direction: Point = { x: 0, y: 0 };
  private advancedAt = performance.now();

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
    const { walk_speed = 0, road_speed = 1 } = catalog.get()?.colony ?? {};
    for (let left = elapsed * walk_speed; left > 0; left -= LONGEST_STEP) {
      const pace: number = hasRoad(this.place) ? road_speed : 1;
      this.place = this.step(this.place, (Math.min(left, LONGEST_STEP) * pace) / length);
    }
    return this.place;
  }

  report(): void {
    if (!this.place || !this.placed || this.place === this.reported) return;
    this.reported = this.place;
    const round = (value: number) => Math.round(value * 1000) / 1000;
    connection.tell("colony.move", { x: round(this.place.x), y: round(this.place.y), epoch: this.placed.epoch });
  }

  // An avatar that has been built over walks freely until it is out. Any other slides along the wall that it meets.
  private step(from: Point, scale: number): Point {
    const onMap = (value: number) => MathUtils.clamp(value, RADIUS, (colony.get()?.size ?? Infinity) - RADIUS);
    const to = { x: onMap(from.x + this.direction.x * scale), y: onMap(from.y + this.direction.y * scale) };
    if (isBlocked(from)) return to;
    return [to, { x: to.x, y: from.y }, { x: from.x, y: to.y }].find((place) => !isBlocked(place)) ?? from;
  }
}
