// One actor as it is drawn: how it walks, strikes, flinches and falls. A look has no limbs, so all of it hops and leans.
import { Euler, MathUtils, Matrix4, Vector3 } from "three";
import type { Act, Figure, Point } from "../../net/protocol";
import { placeOfActor, type Actor } from "../../state/actors";
import { calm } from "../../state/settings";
import { now, type Frame } from "../frame";
import { STAND_INS, type Figures } from "../models/figures";
import { liftAt } from "../models/mould";
import { Gait } from "../people/gait";
import { flashSince, gestureOf, type Gesture, type Playing } from "../people/gestures";
import { SMOCKS } from "../people/outfit";
import { pick, scatter, seedOf } from "../random";
import type { Theatre } from "../world";

export const DEATH_SECONDS = 0.7;
const PERSON = { height: 1.45, size: 0.92 };
const FLIGHT_HEIGHT = 0.65;
const LUNGE_TILES = 0.35;

const transform = new Matrix4();
const angles = new Euler();
const stretch = new Vector3();

function figureOf({ figure, flies, kind, light }: Actor): Figure {
  if (figure) return figure;
  if (flies) return { look: STAND_INS.missile, accent: light ?? "#ffcf4d", glow: 1 };
  return { look: STAND_INS.creature, accent: pick(SMOCKS, scatter(seedOf(kind), 0)) };
}

export class Body {
  readonly gait: Gait;
  playing?: Playing;
  hitAt = -Infinity;
  diedAt?: number;
  /** Of its top above the ground, as last drawn. */
  height = 1;
  /** It reaches no further from its middle. Until it has been drawn, this is a generous guess. */
  extent = 8;
  /** The share of its health that its bar is falling from. */
  healthShown = 0;
  private readonly offbeat: number;
  private facing?: number;

  constructor(public actor: Actor) {
    this.offbeat = scatter(seedOf(actor.id), 9) * 10;
    this.gait = new Gait(placeOfActor(actor));
    this.gait.face(actor.leg.to);
    this.turnAsTold();
    this.gait.settle();
  }

  get place(): Point {
    return this.gait.place;
  }

  move(elapsed: number, time: number): void {
    this.turnAsTold();
    this.gait.moveTo(this.diedAt === undefined ? placeOfActor(this.actor, time) : this.place, elapsed);
  }

  draw(theatre: Theatre, figures: Figures, frame: Frame): void {
    const { appearance, animation, flies, lift = flies ? FLIGHT_HEIGHT : 0 } = this.actor;
    const seconds = frame.ambient + this.offbeat;
    const gesture = gestureOf(this.playing);
    if (animation === "work") gesture.lift ??= liftAt(seconds * 1.1);
    if (animation === "cast") gesture.cheering ??= true;
    if (animation === "pose") this.gait.face(theatre.stage.towardsCamera(this.place, 1));
    const hover = animation === "bob" || animation === "spin" ? 0.12 + Math.sin(seconds * 2.6) * 0.08 : 0;
    gesture.altitude = lift + hover + (gesture.altitude ?? 0);
    const top = appearance ? this.drawPerson(theatre, gesture, frame) : this.drawFigure(figures, gesture, frame);
    this.height = lift + hover + top * (this.actor.scale ?? 1);
  }

  private turnAsTold(): void {
    const { facing } = this.actor;
    if (facing === this.facing) return;
    this.facing = facing;
    const angle = MathUtils.degToRad(facing ?? 90);
    this.gait.face({ x: this.place.x + Math.cos(angle), y: this.place.y + Math.sin(angle) });
  }

  /** From 0 while it lives to 1 when it is gone. */
  private get dying(): number {
    return this.diedAt === undefined ? 0 : Math.min(1, (now() - this.diedAt) / DEATH_SECONDS);
  }

  private get size(): number {
    return (this.actor.scale ?? 1) * Math.max(0.01, 1 - MathUtils.smoothstep(this.dying, 0.55, 1));
  }

  private get flash(): number {
    return calm.get() ? 0 : flashSince(this.hitAt);
  }

  private drawPerson({ puppets }: Theatre, gesture: Gesture, frame: Frame): number {
    const { appearance, holds, animation, health } = this.actor;
    if (!appearance) return 0;
    const { gait, offbeat, flash } = this;
    const fall = this.diedAt === undefined ? Number(health === 0) : Math.min(1, this.dying * 3);
    const tool = holds ? undefined : (gesture.tool ?? (animation === "work" ? "mallet" : undefined));
    const posture = { ...gesture, gait, offbeat, fall, size: this.size * PERSON.size, sitting: animation === "sit" };
    const fighting = this.playing?.animation === "attack";
    puppets.draw({ ...posture, role: "visitor", appearance, tool, flash, fighting, wears: { hand: holds } }, frame);
    this.extent = PERSON.height * this.size + 1;
    return PERSON.height;
  }

  /** How much taller than itself it is: it breathes, swells to cast, and is flattened by a blow. */
  private stretchOf({ cheering }: Gesture, seconds: number): number {
    const { animation, size, flies, health } = this.actor;
    const breathes = animation === "pose" || (!size && !flies && health !== undefined);
    const swell = cheering ? 0.1 + Math.sin(seconds * 16) * 0.04 : 0;
    return (
      (breathes ? Math.sin(seconds * 2.4) * 0.025 : 0) + swell - this.flash * 0.18 - (animation === "sit" ? 0.2 : 0)
    );
  }

  private drawFigure(figures: Figures, gesture: Gesture, frame: Frame): number {
    const { actor, gait, flash, dying } = this;
    const { animation, flies } = actor;
    const { altitude = 0, lunge = 0, lift = 0 } = gesture;
    const [figure, seconds] = [figureOf(actor), frame.ambient + this.offbeat];
    const step = flies ? 0 : gait.step(frame.seconds + this.offbeat);
    const taller = this.stretchOf(gesture, seconds);
    const twirl = animation === "spin" ? seconds * 2 : animation === "pose" ? Math.sin(seconds * 0.7) * 0.35 : 0;
    const nod = animation === "work" ? 0.3 - lift * 0.5 : lunge * 0.6;
    const topple = actor.size ? 0 : Math.min(1, dying * 3) * 1.5;
    const ahead = actor.size ? 0 : lunge * LUNGE_TILES;
    transform
      .makeRotationFromEuler(angles.set(nod, gait.turn + twirl, step * 0.14 + topple, "YXZ"))
      .scale(stretch.set(1 - taller / 2, 1 + taller, 1 - taller / 2).multiplyScalar(this.size))
      .setPosition(
        gait.place.x + Math.sin(gait.turn) * ahead + Math.sin(frame.seconds * 70) * 0.06 * flash,
        altitude + Math.abs(step) * 0.12 + topple * 0.15,
        gait.place.y + Math.cos(gait.turn) * ahead,
      );
    const act = this.actOf(gesture);
    figures.draw(figure, transform, act === "idle" ? seconds : frame.seconds + this.offbeat, {
      act,
      flash,
      share: dying || undefined,
    });
    const { min, max } = figures.boundsOf(figure);
    this.extent = Math.max(1, max.x, max.y, max.z, -min.x, -min.z) * 1.5 * (actor.scale ?? 1) + altitude;
    return Math.max(0, max.y);
  }

  private actOf({ lift }: Gesture): Act {
    if (this.dying) return "fall";
    if (lift !== undefined) return this.playing?.animation === "attack" ? "fight" : "work";
    return this.gait.stride > 0.5 ? "walk" : "idle";
  }
}
