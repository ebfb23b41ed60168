// Moves the player's own avatar and reports where it is.
import { MathUtils } from "three";
import { connection } from "../net/connection";
import type { Events, Point } from "../net/protocol";
import { placeOn, type Course } from "../state/course";
import { link } from "../state/player";
import { ownPlace, placement } from "../state/room";
import { distanceTo, type Footprint } from "../state/things";
import { asSeen, turn } from "../state/view";

const RADIUS = 0.2;
const LONGEST_STEP = 0.1;
// After a stall the avatar makes up no more than this, which is inside what the server lets build up.
const LONGEST_CATCH_UP_SECONDS = 0.75;

const REPORT_AT_LEAST_MS = 1000;
const LONGEST_DRIFT = 0.15;
const STILL = { vx: 0, vy: 0 };

/** What walking is like in one kind of room. */
export interface Ground {
  /** The op that reports a move. */
  op: string;
  /** Whether it takes a velocity, so that only changes need reporting. */
  takesCourse: boolean;
  size(): number;
  /** In tiles a second. */
  speedAt(place: Point): number;
  obstacles(): Footprint[];
}

const round = (value: number) => Math.round(value * 1000) / 1000;

export class Walker {
  // A world that is drawn anew, for other graphics, carries on from where the last one was.
  private place = ownPlace.get() ?? undefined;
  private placed: Events["avatar.placed"] | null = this.place ? placement.get() : null;
  private reported?: Course = this.place && { ...this.place, ...STILL, at: 0 };
  /** As on the screen. */
  private keys: Point = { x: 0, y: 0 };
  private advancedAt = performance.now();

  constructor(private readonly ground: Ground) {}

  /** `at` is when the key moved. A slow frame can hold back both ends of a tap, which must still count. */
  steer(keys: Point, at: number): void {
    this.advance(at);
    if (!this.keys.x && !this.keys.y) this.advancedAt = at;
    this.keys = keys;
  }

  /** Walks up to this instant, so the distance depends on how long a key was down and not on the frame rate. */
  advance(now = performance.now()): Point | undefined {
    const elapsed = Math.min((now - this.advancedAt) / 1000, LONGEST_CATCH_UP_SECONDS);
    this.advancedAt = Math.max(this.advancedAt, now);
    if (this.placed !== placement.get()) {
      this.placed = placement.get();
      this.place = this.placed ? { x: this.placed.x, y: this.placed.y } : undefined;
      this.reported = this.place && { ...this.place, ...STILL, at: now };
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

  /** Tells the server, unless it can work out for itself where the avatar is. */
  report(): void {
    const { place, placed, reported } = this;
    if (!place || !placed || !reported) return;
    ownPlace.set(place);
    const course = { ...place, ...this.velocityAt(place), at: performance.now() };
    const [expected, isMoving] = [placeOn(reported), course.vx !== 0 || course.vy !== 0];
    const hasDrifted = Math.hypot(place.x - expected.x, place.y - expected.y) > (isMoving ? LONGEST_DRIFT : 0);
    const hasTurned = course.vx !== reported.vx || course.vy !== reported.vy;
    if (!hasDrifted && !hasTurned && !(isMoving && course.at - reported.at >= REPORT_AT_LEAST_MS)) return;
    this.reported = course;
    const velocity = isMoving && { vx: course.vx, vy: course.vy };
    connection.tell(this.ground.op, { x: round(place.x), y: round(place.y), ...velocity, epoch: placed.epoch });
  }

  private get direction(): Point {
    return asSeen(this.keys, -turn.get());
  }

  private velocityAt(place: Point): typeof STILL {
    const length = Math.hypot(this.direction.x, this.direction.y);
    if (!length || !this.ground.takesCourse) return STILL;
    const next = this.step(place, LONGEST_STEP / length);
    const scale = this.ground.speedAt(place) / LONGEST_STEP;
    return { vx: round((next.x - place.x) * scale), vy: round((next.y - place.y) * scale) };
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
