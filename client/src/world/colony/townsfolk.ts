// Moves the colonists along their trips, and chooses whose labels are open.
import { Matrix4, Vector2 } from "three";
import type { Colonist } from "../../net/colony";
import type { Appearance, Point } from "../../net/protocol";
import { battle, colonists, tickNow, TICKS_PER_SECOND } from "../../state/room";
import { loadOf, phaseOf, placeOn, type Phase } from "../../state/trips";
import { Chatter } from "./chatter";
import { ColonistTag } from "./colonistTag";
import { Gait } from "../people/gait";
import type { Frame } from "../frame";
import { liftAt } from "../models/mould";
import { plainBlock } from "../models/shapes";
import { colonistFrom } from "../people/outfit";
import { toolFor } from "../people/trades";
import type { Theatre } from "../world";
import { showBlow } from "./happenings";
import { aside, scatter, seedOf } from "../random";
import type { Stage } from "../stage";
import { freeSpot, isAtDoor, isClear, SHELTER } from "./yard";

interface Person {
  offbeat: number;
  appearance: Appearance;
  /** The trip that is being drawn, which the latest message may be ahead of. */
  trip: Colonist;
  phase: Phase;
  gait: Gait;
  /** From the route to where they are drawn. */
  offset: Vector2;
  spot?: Point;
  pixel?: Point;
  tag: ColonistTag;
}

// Smaller than the players, who must find themselves in a crowd.
export const TOWNSFOLK_SIZE = 0.8;
const BLOWS_PER_SECOND = 1.2;
const TEMPO = { up: 1.4, down: 0.7 };
const BLOW_STRENGTH = 0.25;
// Drawing this far in the past gives a trip's message time to arrive before it starts.
const DELAY_TICKS = 0.5 * TICKS_PER_SECOND;
const SIDESTEP_SPEED = 2.2;
const SPREAD = 0.36;
const TAG_HEIGHT = 1.3;
const NEAR_TILES = 3;
const MOST_OPEN = 2;
const TAG_PIXELS = { x: 200, y: 42 };
const CART = new Matrix4().makeTranslation(0, 0, -0.95);
const CARGO = [-0.16, 0.18].map((z) => new Matrix4().makeScale(0.55, 0.55, 0.55).setPosition(0, 0.36 + z / 3, -z));

/** With the look of each thing that they wear, if it has one. */
function dressed(appearance: Appearance, wears: string[] = []): Appearance {
  return { ...appearance, parts: [...appearance.parts, ...wears.map((item) => `worn.${item}`)] };
}

export class Townsfolk {
  private readonly people = new Map<string, Person>();
  private readonly chatter: Chatter;

  constructor(private readonly theatre: Theatre) {
    this.chatter = new Chatter(theatre.signs);
  }

  draw(player: Point, hovered: string | undefined, frame: Frame): void {
    const { stage } = this.theatre;
    const tick = tickNow() - DELAY_TICKS;
    for (const id of this.people.keys()) if (!colonists.get().has(id)) this.dismiss(id);
    for (const latest of colonists.get().values()) {
      const person = this.people.get(latest.id) ?? this.admit(latest, tick);
      const wasWorking = person.phase === "working";
      if (tick >= latest.route[0][2]) person.trip = latest;
      this.move(person, tick, frame.elapsed);
      const { place } = person.gait;
      const isIndoors = person.offset.distanceTo(SHELTER) < SPREAD;
      person.pixel = !isIndoors && stage.sees(place, TAG_HEIGHT) ? stage.toScreen(place, TAG_HEIGHT) : undefined;
      if (person.pixel) this.drawPerson(person, wasWorking, frame);
    }
    const open = this.chooseOpen(player, hovered);
    for (const person of this.people.values()) {
      const { tag, trip, phase, pixel, gait } = person;
      const isOpen = open.includes(person);
      tag.draw(trip, phase, isOpen ? stage.toScreen(gait.place, 0) : pixel, isOpen);
    }
    const inView = battle.get() ? [] : [...this.people.values()].filter(({ pixel }) => pixel);
    this.chatter.draw(
      inView.map(({ trip, gait }) => ({ colonist: trip, place: gait.place })),
      player,
    );
  }

  colonistAt(stage: Stage, pixel: Point): string | undefined {
    const inView = [...this.people].filter(([, person]) => person.pixel);
    return stage.personAt(
      pixel,
      inView.map(([id, { gait }]) => [id, gait.place]),
    );
  }

  release(): void {
    for (const id of this.people.keys()) this.dismiss(id);
  }

  private drawPerson({ offbeat, appearance, gait, trip, phase }: Person, wasWorking: boolean, frame: Frame): void {
    const { puppets, effects } = this.theatre;
    const { job, hungry, brings, work, cart, mood, wears } = trip;
    if (cart) this.drawCart(gait, loadOf(trip, phase));
    const load = cart ? undefined : loadOf(trip, phase);
    const beats = (seconds: number) => (seconds + offbeat) * BLOWS_PER_SECOND * (mood ? TEMPO[mood] : 1);
    // A guard, who brings nothing, keeps watch and swings no tool.
    const isToiling = phase === "working" && !!brings && !cart;
    const toil = isToiling && { lift: liftAt(beats(frame.seconds)), tool: toolFor(brings) };
    const carries = load ? ("ahead" as const) : undefined;
    // One whose quirk is against them droops as the hungry do, and one whom it suits waves while they stand.
    const bearing = { hungry: hungry || mood === "down", waving: mood === "up" && phase === "standing" };
    const posture = { gait, size: TOWNSFOLK_SIZE, offbeat, carries, ...bearing, ...toil };
    puppets.draw({ ...posture, role: "colonist", appearance: dressed(appearance, wears), job, load }, frame);
    if (!brings || !work) return;
    if (wasWorking && phase === "returning") effects.toss(brings, work, () => gait.place);
    if (isToiling && Math.floor(beats(frame.seconds)) > beats(frame.seconds - frame.elapsed)) {
      const ahead = { x: gait.place.x + Math.sin(gait.turn) * 0.6, y: gait.place.y + Math.cos(gait.turn) * 0.6 };
      showBlow(effects, brings, ahead, BLOW_STRENGTH);
      if (mood === "up") effects.burst("sparks", ahead, { count: 3, reach: 0.6 });
    }
  }

  private drawCart({ place, turn }: Gait, load?: string): void {
    const { puppets } = this.theatre;
    const cart = new Matrix4().makeRotationY(turn).setPosition(place.x, 0, place.y).multiply(CART);
    puppets.look("colony.cart", () => plainBlock(0.9, 1, 0.4), true).draw(cart);
    if (load) for (const spot of CARGO) puppets.drawItem(load, cart.clone().multiply(spot));
  }

  private move(person: Person, tick: number, elapsed: number): void {
    const { trip, offset, gait } = person;
    const place = placeOn(trip, tick);
    person.phase = phaseOf(trip, tick);
    const isWaiting = !!trip.waiting && person.phase === "standing";
    if (!isWaiting) person.spot = undefined;
    else if (battle.get() && isAtDoor(place)) person.spot = SHELTER;
    else if (!person.spot || !isClear(place, person.spot)) {
      const taken = [...this.people.values()].map(({ spot }) => spot);
      person.spot = freeSpot(place, taken);
    }
    const wanted = person.spot ?? aside(trip.id, SPREAD);
    offset.add(new Vector2(wanted.x, wanted.y).sub(offset).clampLength(0, SIDESTEP_SPEED * elapsed));
    if (person.phase === "working" && trip.work) gait.face(trip.work);
    else if (isWaiting) gait.face(this.theatre.stage.towardsCamera(gait.place, 1));
    gait.moveTo({ x: place.x + offset.x, y: place.y + offset.y }, elapsed);
  }

  // The one under the pointer, then one for each trouble, then the nearest. A label that would cover another stays shut.
  private chooseOpen(player: Point, hovered: string | undefined): Person[] {
    const distance = ({ gait: { place } }: Person) => Math.hypot(place.x - player.x, place.y - player.y);
    const inView = [...this.people.values()].filter(({ pixel }) => pixel);
    const pointedAt = inView.filter(({ trip }) => trip.id === hovered);
    // Nothing may hide a goblin or its circle.
    if (battle.get()) return pointedAt;
    const stuck = inView.filter(({ trip }) => trip.waiting);
    const candidates = [
      ...pointedAt,
      ...new Map(stuck.map((person) => [`${person.trip.waiting} ${person.trip.job}`, person])).values(),
      ...inView
        .filter((person) => !person.trip.waiting && distance(person) < NEAR_TILES)
        .sort((a, b) => distance(a) - distance(b)),
    ];
    const covers = ({ pixel: a }: Person, { pixel: b }: Person) =>
      a && b && Math.abs(a.x - b.x) < TAG_PIXELS.x && Math.abs(a.y - b.y) < TAG_PIXELS.y;
    const open: Person[] = [];
    for (const person of candidates) {
      if (open.length < MOST_OPEN && !open.some((other) => covers(person, other))) open.push(person);
    }
    return open;
  }

  private admit(trip: Colonist, tick: number): Person {
    const seed = seedOf(`${trip.id} ${trip.name}`);
    const person: Person = {
      offbeat: scatter(seed, 9) * 10,
      appearance: trip.appearance ?? colonistFrom(seed),
      trip,
      phase: phaseOf(trip, tick),
      gait: new Gait(placeOn(trip, tick)),
      offset: new Vector2(),
      tag: new ColonistTag(this.theatre.host),
    };
    this.people.set(trip.id, person);
    return person;
  }

  private dismiss(id: string): void {
    this.people.get(id)?.tag.remove();
    this.people.delete(id);
  }
}
