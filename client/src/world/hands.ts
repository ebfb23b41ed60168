// Does verbs, in any room: picks the one that is in reach, keeps its cooldown, repeats it while a key or a button is
// held, and walks over to one that has been clicked or tapped.
import { Box3, Vector3 } from "three";
import type { Point, Refusal, Reply } from "../net/protocol";
import { explainRefusal } from "../state/language";
import { notify } from "../state/notices";
import { link } from "../state/player";
import { placement } from "../state/room";
import { centreOf, distanceTo, type Footprint } from "../state/things";
import { verbsAtHand } from "../state/verbs";
import type { Stage } from "./stage";
import type { Walker } from "./walker";

/** One thing that can be done to one subject. */
export interface Verb {
  /** Verbs of one name share a cooldown. */
  name: string;
  /** Names what it is done to, from one listing to the next. */
  subject: string;
  label: string;
  icon?: string;
  /** Reach is measured to its edge. A verb without one can be done anywhere, by its own key or button. */
  target?: Footprint;
  reach: number;
  /** The target's middle, if it is drawn away from where reach is measured to. */
  drawnAt?: Point;
  /** These two are of the target as it is drawn, for the pointer to find. */
  radius?: number;
  tallness?: number;
  /** Of those in reach, E does the one with the highest, and then the nearest. */
  priority?: number;
  /** The key that does it. A verb that has one is never E's. */
  key?: string;
  cooldownMs?: number;
  /** It is done again for as long as its key is held. */
  repeats?: boolean;
  /** The codes of refusals that come of the subject's moving or going, and so are not worth a toast. */
  misses?: string[] | "all";
  /** Whether no wall is in the way. */
  isClearFrom?(place: Point): boolean;
  run(): Promise<Reply | void> | void;
  /** For a verb that goes on until its key is let go. */
  letGo?(): void;
}

interface Grip {
  held: boolean;
  /** A press that has yet to do anything. It outlasts the release, if it came during a cooldown. */
  fresh: boolean;
  /** What to undo at the release. */
  letGo?(): void;
}

/** What was clicked or tapped. */
interface Errand {
  name: string;
  subject: string;
  /** Where it was when the way to it was found. */
  routedTo?: Point;
  /** Where the server had last put the player. One who has since been put out of reach does not walk back. */
  placed: Point | null;
}

// The server measures from a rounded position.
const REACH_MARGIN = 0.02;
const MISS_MS = 150;
const MISSES = ["too_far", "too_soon", "disconnected"];
const TALLNESS = 1.4;
// The way to a subject is found again once it has moved this far.
const STRAY_TILES = 0.5;
/** Stands for whichever verb is nearest. */
const NEAREST = "";
/** The key of a verb that a click does in place of E's. */
const CLICK = "click";

const isMiss = ({ misses = [] }: Verb, { code }: Refusal) =>
  misses === "all" || misses.includes(code) || MISSES.includes(code);

const isInReach = (verb: Verb, from: Point) =>
  !verb.target || (distanceTo(verb.target, from) < verb.reach - REACH_MARGIN && (verb.isClearFrom?.(from) ?? true));

function boundsOf({ drawnAt, radius = 0, tallness = TALLNESS }: Verb, target: Footprint): Box3 {
  const { x, y } = drawnAt ?? centreOf(target);
  const size = new Vector3(Math.max(1, target.width, radius * 2), tallness, Math.max(1, target.height, radius * 2));
  return new Box3().setFromCenterAndSize(new Vector3(x, tallness / 2, y), size);
}

export class Hands {
  /** What E would do. */
  nearest?: Verb;
  /** The best of each name that is in reach. */
  private inReach: Verb[] = [];
  /** By the verb's name. */
  private readonly grips = new Map<string, Grip>();
  private readonly cooldowns = new Map<string, { readyAt: number; isWaiting: boolean }>();
  private errand?: Errand;
  private published = "";
  private isClosed = false;

  constructor(
    private readonly walker: Walker,
    private readonly stage: Stage,
    private readonly verbs: () => Verb[],
  ) {}

  /** Does the verb of this name, or else the nearest, and goes on if it repeats. */
  press(name = NEAREST): void {
    this.grips.set(name, { ...this.grips.get(name), held: true, fresh: true });
    this.work();
  }

  release(name = NEAREST): void {
    const grip = this.grips.get(name);
    if (!grip) return;
    grip.letGo?.();
    this.grips.set(name, { held: false, fresh: grip.fresh });
  }

  /** What a click or a tap on this pixel of the canvas would do, however far off its subject is. */
  verbAt(pixel: Point): Verb | undefined {
    const { ray } = this.stage.casterAt(pixel);
    const hits = this.verbs().flatMap((verb) => {
      const bounds = verb.target && (!verb.key || verb.key === CLICK) && boundsOf(verb, verb.target);
      if (!bounds || !ray.intersectsBox(bounds)) return [];
      const preference = (verb.priority ?? 0) + (verb.key ? 0.01 : 0);
      return [{ verb, miss: ray.distanceToPoint(bounds.getCenter(new Vector3())) - preference }];
    });
    return hits.sort((a, b) => a.miss - b.miss)[0]?.verb;
  }

  /** Walks into reach and does the verb: once, or if it repeats, until its subject is gone or the player walks off. */
  goAndUse({ name, subject }: Verb): void {
    this.errand = { name, subject, placed: placement.get() };
    this.work();
  }

  /** Answers a click or a tap on the canvas, by using what is there or else walking there. */
  goTo(pixel: Point): void {
    const [verb, ground] = [this.verbAt(pixel), this.stage.toGround(pixel)];
    this.errand = undefined;
    if (verb) this.goAndUse(verb);
    else if (ground) this.walker.walkTo(ground);
  }

  /** Finds what is in reach. */
  look(): void {
    const place = this.walker.advance();
    const gap = ({ target }: Verb) => (place && target ? distanceTo(target, place) : Infinity);
    const isErrand = ({ subject }: Verb) => Number(subject === this.errand?.subject);
    const inReach = place ? this.verbs().filter((verb) => isInReach(verb, place)) : [];
    inReach.sort((a, b) => isErrand(b) - isErrand(a) || (b.priority ?? 0) - (a.priority ?? 0) || gap(a) - gap(b));
    this.inReach = inReach.filter((verb, index) => inReach.findIndex(({ name }) => name === verb.name) === index);
    this.nearest = this.inReach.find(({ key }) => !key);
  }

  /** Called ten times a second, and as each cooldown ends. */
  work(): void {
    if (this.isClosed) return;
    this.look();
    const isOnline = link.get() === "online";
    for (const [name, grip] of this.grips) {
      const verb = name === NEAREST ? this.nearest : this.inReach.find((each) => each.name === name);
      if (verb && isOnline && !this.isReady(verb)) continue;
      if (verb && isOnline && (grip.fresh || (grip.held && verb.repeats))) void this.perform(verb, grip);
      grip.fresh = false;
    }
    if (isOnline) this.runErrand();
    this.publish();
  }

  close(): void {
    for (const name of this.grips.keys()) this.release(name);
    this.isClosed = true;
    verbsAtHand.set([]);
  }

  private runErrand(): void {
    const { errand, walker } = this;
    const verb = errand && this.verbs().find(({ name, subject }) => name === errand.name && subject === errand.subject);
    const place = walker.advance();
    if (!errand || !verb?.target || !place || walker.isSteered) {
      if (errand) walker.stop();
      this.errand = undefined;
    } else if (isInReach(verb, place)) {
      walker.stop();
      errand.routedTo = undefined;
      errand.placed = placement.get();
      if (!this.isReady(verb)) return;
      if (!verb.repeats) this.errand = undefined;
      void this.perform(verb);
    } else if (errand.placed !== placement.get()) {
      this.errand = undefined;
    } else if (!errand.routedTo || distanceTo(verb.target, errand.routedTo) > STRAY_TILES) {
      errand.routedTo = centreOf(verb.target);
      walker.walkTo(verb.target);
    } else if (!walker.destination) {
      this.errand = undefined;
    }
  }

  private isReady({ name }: Verb): boolean {
    const { readyAt = 0, isWaiting = false } = this.cooldowns.get(name) ?? {};
    return !isWaiting && readyAt <= performance.now();
  }

  // The cooldown runs from the request, so a slow link does not slow the player. One that arrives early is a miss.
  private async perform(verb: Verb, grip?: Grip): Promise<void> {
    const cooldown = { readyAt: performance.now() + (verb.cooldownMs ?? 0), isWaiting: true };
    this.cooldowns.set(verb.name, cooldown);
    this.walker.report();
    const outcome = verb.run();
    if (grip?.held) grip.letGo = verb.letGo;
    else if (grip) verb.letGo?.();
    const reply = await outcome;
    cooldown.isWaiting = false;
    if (reply && !reply.ok) {
      cooldown.readyAt = performance.now() + MISS_MS;
      if (!isMiss(verb, reply.error)) this.giveUp(reply.error, grip);
    }
    if (verb.cooldownMs) setTimeout(() => this.work(), cooldown.readyAt - performance.now() + 1);
  }

  private giveUp(refusal: Refusal, grip?: Grip): void {
    notify(explainRefusal(refusal), "bad");
    if (grip) grip.held = false;
    else this.errand = undefined;
  }

  private publish(): void {
    const { nearest } = this;
    // A click on a subject is found by pointing, and must not be taken by another that happens to be in reach.
    const keyed = this.inReach.filter(({ key, target }) => key && !(key === CLICK && target));
    const listed = nearest ? [nearest, ...keyed] : keyed;
    const verbs = listed.map((verb) => {
      const { name, label, icon, key, repeats, letGo, cooldownMs = 0 } = verb;
      const readyAt = cooldownMs && (this.cooldowns.get(name)?.readyAt ?? 0);
      const grip = verb === nearest ? NEAREST : name;
      const buttons = { press: () => this.press(grip), release: () => this.release(grip) };
      return { name, label, icon, key, holdable: !!(repeats || letGo), cooldownMs, readyAt, ...buttons };
    });
    const described = JSON.stringify(verbs);
    if (described !== this.published) verbsAtHand.set(verbs);
    this.published = described;
  }
}
