// Moves the player's own avatar and reports where it is.
import { MathUtils } from "three";
import { connection } from "../net/connection";
import type { Events, Point } from "../net/protocol";
import { solidActors } from "../state/actors";
import { placeOn, type Course } from "../state/course";
import { ownState } from "../state/place";
import { link } from "../state/player";
import { ownPlace, placement } from "../state/room";
import { distanceTo, spotAt, type Footprint } from "../state/things";
import { asSeen, turn } from "../state/view";
import { findRoute } from "./route";

const RADIUS = 0.2;
const LONGEST_STEP = 0.1;
// After a stall the avatar makes up no more than this, which is inside what the server lets build up.
const LONGEST_CATCH_UP_SECONDS = 0.75;

const REPORT_AT_LEAST_MS = 1000;
const LONGEST_DRIFT = 0.15;
const SLIGHTEST_TURN = 0.02;
// A step that gains less than this share of its length has met a wall.
const LEAST_HEADWAY = 0.1;
const STILL = { vx: 0, vy: 0 };

/** What walking is like in one kind of room. */
export interface Ground {
  /** The op that reports a move. */
  op: string;
  size(): { width: number; height: number };
  /** In tiles a second. */
  speedAt(place: Point): number;
  /** It may leave out whatever is more than half a tile away. */
  obstaclesNear(place: Point): Footprint[];
}

const round = (value: number) => Math.round(value * 1000) / 1000;

export class Walker {
  // A world that is drawn anew, for other graphics, carries on from where the last one was.
  private place = ownPlace.get() ?? undefined;
  private placed: Events["avatar.placed"] | null = this.place ? placement.get() : null;
  private reported?: Course = this.place && { ...this.place, ...STILL, at: 0 };
  /** As on the screen. */
  private stick: Point = { x: 0, y: 0 };
  private route: Point[] = [];
  private advancedAt = performance.now();

  constructor(private readonly ground: Ground) {}

  /** Where `walkTo` is taking the avatar, until it is there. */
  get destination(): Point | undefined {
    return this.route.at(-1);
  }

  get isSteered(): boolean {
    return this.stick.x !== 0 || this.stick.y !== 0;
  }

  /**
   * Walks in a direction on the screen, at full speed if its length is 1 or more. `at` is when the key or the finger
   * moved. A slow frame can hold back both ends of a tap, which must still count.
   */
  steer(direction: Point, at = performance.now()): void {
    this.advance(at);
    if (!this.isSteered && !this.destination) this.advancedAt = at;
    this.stick = direction;
    if (this.isSteered) this.route = [];
  }

  /** Walks round what is in the way, to a place or to a thing's edge, or as near as it can. Steering calls it off. */
  walkTo(goal: Point | Footprint): void {
    const from = this.advance();
    if (!from || this.isSteered) return;
    this.route = findRoute(from, "width" in goal ? goal : spotAt(goal), (place) => this.isBlocked(place));
  }

  stop(): void {
    this.advance();
    this.route = [];
  }

  /** Walks up to this instant, so the distance depends on how long a key was down and not on the frame rate. */
  advance(now = performance.now()): Point | undefined {
    const elapsed = Math.min((now - this.advancedAt) / 1000, LONGEST_CATCH_UP_SECONDS);
    this.advancedAt = Math.max(this.advancedAt, now);
    if (this.placed !== placement.get()) {
      this.placed = placement.get();
      this.place = this.placed ? { x: this.placed.x, y: this.placed.y } : undefined;
      this.reported = this.place && { ...this.place, ...STILL, at: now };
      this.route = [];
    }
    if (!this.place || link.get() !== "online") return this.place;
    for (let left = elapsed; left > 0 && (this.isSteered || this.destination);) {
      const speed = this.speedAt(this.place);
      if (speed <= 0) break;
      const seconds = Math.min(left, LONGEST_STEP / speed);
      this.place = this.stride(this.place, seconds * speed);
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
    const hasTurned = Math.hypot(course.vx - reported.vx, course.vy - reported.vy) > (isMoving ? SLIGHTEST_TURN : 0);
    if (!hasDrifted && !hasTurned && !(isMoving && course.at - reported.at >= REPORT_AT_LEAST_MS)) return;
    this.reported = course;
    const velocity = isMoving && { vx: course.vx, vy: course.vy };
    connection.tell(this.ground.op, { x: round(place.x), y: round(place.y), ...velocity, epoch: placed.epoch });
  }

  private speedAt(place: Point): number {
    const { health, speed = this.ground.speedAt(place) } = ownState() ?? {};
    return health === 0 ? 0 : speed;
  }

  /** On the ground. Its length is the share of full speed. */
  private directionAt(place: Point): Point {
    const [corner] = this.route;
    const { x, y } = corner ? { x: corner.x - place.x, y: corner.y - place.y } : asSeen(this.stick, -turn.get());
    const length = Math.max(Math.hypot(x, y), corner ? Number.EPSILON : 1);
    return { x: x / length, y: y / length };
  }

  private velocityAt(place: Point): typeof STILL {
    if (!this.isSteered && !this.destination) return STILL;
    const next = this.step(place, LONGEST_STEP);
    const scale = this.speedAt(place) / LONGEST_STEP;
    return { vx: round((next.x - place.x) * scale), vy: round((next.y - place.y) * scale) };
  }

  /** A step that also keeps track of the route, and gives it up if something has come in the way. */
  private stride(from: Point, tiles: number): Point {
    const [corner] = this.route;
    if (!corner) return this.step(from, tiles);
    const gap = Math.hypot(corner.x - from.x, corner.y - from.y);
    const to = this.step(from, Math.min(tiles, gap));
    if (gap <= tiles) this.route.shift();
    else if (gap - Math.hypot(corner.x - to.x, corner.y - to.y) < tiles * LEAST_HEADWAY) this.route = [];
    return to;
  }

  // An avatar that has been built over walks freely until it is out. Any other slides along the wall that it meets.
  private step(from: Point, tiles: number): Point {
    const direction = this.directionAt(from);
    const to = this.onMap({ x: from.x + direction.x * tiles, y: from.y + direction.y * tiles });
    if (this.isBlocked(from)) return to;
    return [to, { x: to.x, y: from.y }, { x: from.x, y: to.y }].find((place) => !this.isBlocked(place)) ?? from;
  }

  private onMap({ x, y }: Point): Point {
    const { width, height } = this.ground.size();
    return { x: MathUtils.clamp(x, RADIUS, width - RADIUS), y: MathUtils.clamp(y, RADIUS, height - RADIUS) };
  }

  private isBlocked(place: Point): boolean {
    const { x, y } = this.onMap(place);
    if (x !== place.x || y !== place.y) return true;
    const isInTheWay = (obstacle: Footprint) => distanceTo(obstacle, place) < RADIUS;
    return this.ground.obstaclesNear(place).some(isInTheWay) || solidActors().some(isInTheWay);
  }
}
