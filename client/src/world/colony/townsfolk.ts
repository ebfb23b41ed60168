// Moves the colonists along their trips, and chooses whose labels are open.
import { Vector2 } from "three";
import type { Appearance, Colonist, Point } from "../../net/protocol";
import { battle, colonists, tickNow, TICKS_PER_SECOND } from "../../state/room";
import { loadOf, phaseOf, placeOn, type Phase } from "../../state/trips";
import { ColonistTag } from "./colonistTag";
import { Gait } from "../people/gait";
import { appearanceFrom } from "../people/person";
import type { Puppets } from "../people/puppets";
import { aside, seedOf } from "../random";
import type { Stage } from "../stage";
import { freeSpot, isClear, SHELTER } from "./yard";

interface Person {
  seed: number;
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

// Drawing this far in the past gives a trip's message time to arrive before it starts.
const DELAY_TICKS = 0.5 * TICKS_PER_SECOND;
const SIDESTEP_SPEED = 2.2;
const SPREAD = 0.36;
const TAG_HEIGHT = 1.3;
const NEAR_TILES = 3;
const MOST_OPEN = 3;
const TAG_PIXELS = { x: 200, y: 42 };

export class Townsfolk {
  private readonly people = new Map<string, Person>();

  constructor(
    private readonly host: HTMLElement,
    private readonly puppets: Puppets,
  ) {}

  draw(stage: Stage, player: Point, hovered: string | undefined, elapsed: number, seconds: number): void {
    const tick = tickNow() - DELAY_TICKS;
    for (const id of this.people.keys()) if (!colonists.get().has(id)) this.dismiss(id);
    for (const latest of colonists.get().values()) {
      const person = this.people.get(latest.id) ?? this.admit(latest, tick);
      if (tick >= latest.route[0][2]) person.trip = latest;
      this.move(person, tick, elapsed);
      const { seed, appearance, gait, trip, phase } = person;
      const isIndoors = person.offset.distanceTo(SHELTER) < SPREAD;
      person.pixel =
        !isIndoors && stage.sees(gait.place, TAG_HEIGHT) ? stage.toScreen(gait.place, TAG_HEIGHT) : undefined;
      const [load, working] = [loadOf(trip, phase), phase === "working"];
      if (person.pixel)
        this.puppets.draw({ seed, appearance, gait, load, working, job: trip.job, hungry: trip.hungry }, seconds);
    }
    const open = this.chooseOpen(player, hovered);
    for (const person of this.people.values()) {
      person.tag.draw(person.trip, person.phase, person.pixel, open.includes(person));
    }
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

  private move(person: Person, tick: number, elapsed: number): void {
    const { trip, offset, gait } = person;
    const place = placeOn(trip, tick);
    person.phase = phaseOf(trip, tick);
    const isWaiting = !!trip.waiting && person.phase === "standing";
    if (!isWaiting) person.spot = undefined;
    else if (battle.get()) person.spot = SHELTER;
    else if (!person.spot || !isClear(place, person.spot)) {
      const taken = [...this.people.values()].map(({ spot }) => spot);
      person.spot = freeSpot(place, taken);
    }
    const wanted = person.spot ?? aside(trip.id, SPREAD);
    offset.add(new Vector2(wanted.x, wanted.y).sub(offset).clampLength(0, SIDESTEP_SPEED * elapsed));
    if (person.phase === "working" && trip.work) gait.face(trip.work);
    else if (isWaiting) gait.face({ x: gait.place.x, y: gait.place.y + 1 });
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
      seed,
      appearance: trip.appearance ?? appearanceFrom(seed),
      trip,
      phase: phaseOf(trip, tick),
      gait: new Gait(placeOn(trip, tick)),
      offset: new Vector2(),
      tag: new ColonistTag(this.host),
    };
    this.people.set(trip.id, person);
    return person;
  }

  private dismiss(id: string): void {
    this.people.get(id)?.tag.remove();
    this.people.delete(id);
  }
}
