// The actors that are near the player, in any kind of room.
import { connection } from "../net/connection";
import type { ActorNews } from "../net/places";
import type { Point } from "../net/protocol";
import { catalog } from "./catalog";
import { isForMe } from "./place";
import { roomStore } from "./room";
import { spotAt, type Footprint } from "./things";

/** A straight line, walked between two readings of `performance.now()`. */
interface Leg {
  from: Point;
  to: Point;
  leftAt: number;
  dueAt: number;
}

/** Its kind's look is filled in. Where it is follows from `leg`, which changes in place, since that is most of the news. */
export interface Actor extends Omit<ActorNews, "x" | "y" | "to"> {
  news: ActorNews;
  leg: Leg;
  /** It was removed by death. This is set as it leaves `actors`. */
  died?: boolean;
}

// An actor whose news puts it within this of where it is drawn walks on from there, and does not jump.
const SMOOTHED_TILES = 1;

export const USUAL_RADIUS = 0.3;

/** By `n`. */
export const actors = roomStore<ReadonlyMap<number, Actor>>(new Map());

export function placeOfActor({ leg: { from, to, leftAt, dueAt } }: Actor, now = performance.now()): Point {
  if (now >= dueAt) return to;
  const share = Math.max(0, now - leftAt) / (dueAt - leftAt);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The tiles that it fills, or else its middle. */
export function footprintOf(actor: Actor): Footprint {
  const [{ x, y }, { size }] = [placeOfActor(actor), actor];
  return size ? { x: x - size / 2, y: y - size / 2, width: size, height: size } : spotAt({ x, y });
}

let solid: Footprint[] = [];

/** The ground that actors keep players from. */
export const solidActors = () => solid;

function groundOf(actor: Actor): Footprint[] {
  if (actor.size && actor.solid !== false) return [footprintOf(actor)];
  const [{ x, y }, { bumps, radius = USUAL_RADIUS }] = [actor.leg.to, actor];
  return bumps ? [{ x: x - radius, y: y - radius, width: radius * 2, height: radius * 2 }] : [];
}

function findSolid(): void {
  solid = [...actors.get().values()].flatMap(groundOf);
}

function actorFrom(news: ActorNews, leg: Leg): Actor {
  const actor = { ...catalog.get()?.actors?.[news.kind], ...news, news, leg };
  // A figure of its own comes before its kind's appearance.
  return news.figure && !news.appearance ? { ...actor, appearance: undefined } : actor;
}

function legOf({ x, y, to: [toX, toY, ms] = [x, y, 0] }: ActorNews, known: Actor | undefined, now: number): Leg {
  const drawn = known && placeOfActor(known, now);
  const from = drawn && Math.hypot(drawn.x - x, drawn.y - y) < SMOOTHED_TILES ? drawn : { x, y };
  return { from, to: { x: toX, y: toY }, leftAt: now, dueAt: now + ms };
}

function move(moves: number[], now: number): void {
  for (let at = 0; at < moves.length; at += 4) {
    const [n = -1, x = 0, y = 0, ms = 0] = moves.slice(at, at + 4);
    const actor = actors.get().get(n);
    if (!actor) continue;
    actor.leg = { from: placeOfActor(actor, now), to: { x: x / 100, y: y / 100 }, leftAt: now, dueAt: now + ms };
    if (actor.size || actor.bumps) findSolid();
  }
}

connection.on("actors", ({ reset, gone = [], died = [], set = [], moves = [] }) => {
  const now = performance.now();
  if (reset || gone.length + died.length + set.length > 0) {
    const known = new Map(reset ? [] : actors.get());
    for (const n of died) Object.assign(known.get(n) ?? {}, { died: true });
    for (const n of [...gone, ...died]) known.delete(n);
    for (const news of set) {
      const old = known.get(news.n);
      const actor = actorFrom(news, legOf(news, old?.id === news.id ? old : undefined, now));
      if (isForMe(actor.shown_to)) known.set(news.n, actor);
      else known.delete(news.n);
    }
    actors.set(known);
  }
  move(moves, now);
});

actors.watch(findSolid);
catalog.watch(() => actors.update((old) => new Map([...old].map(([n, { news, leg }]) => [n, actorFrom(news, leg)]))));
