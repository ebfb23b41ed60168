// The verbs of mods, on each actor and player that they can be done to.
import { connection } from "../../net/connection";
import type { Offers, VerbKind } from "../../net/places";
import type { Point } from "../../net/protocol";
import { actors, footprintOf, USUAL_RADIUS } from "../../state/actors";
import { catalog } from "../../state/catalog";
import { placeOn } from "../../state/course";
import { avatarStates, isClearBetween, isForMe, ownState, place } from "../../state/place";
import { me } from "../../state/player";
import { avatars, room } from "../../state/room";
import { centreOf, spotAt, type Footprint } from "../../state/things";
import type { Verb } from "../hands";
import type { Theatre } from "../world";

/** An actor or a player. */
interface Subject {
  id: string;
  kind: string;
  target: Footprint;
  radius: number;
  tallness?: number;
  offers?: Offers;
  fields?: Record<string, unknown>;
}

const PLAYER = "player";
// Actors move, die and change their offers while a request is on its way.
const MISSES = ["no_such_actor", "not_offered", "no_clear_line"];

const keyOf = ({ key }: VerbKind) => (key.toLowerCase() === "e" ? undefined : key.toLowerCase());

function isOffered({ op, on_offer }: VerbKind, offers: Offers | undefined): boolean {
  return offers?.[op] ? isForMe(offers[op]) : !on_offer;
}

function send({ op, args = {}, repeats }: VerbKind, subject?: Subject) {
  const valueOf = (source: string) =>
    source === "id" ? subject?.id : subject?.fields?.[source.replace("fields.", "")];
  const filled = Object.fromEntries(Object.entries(args).map(([name, source]) => [name, valueOf(source)]));
  // One blow of many is not worth sending again after a reconnect.
  return repeats ? connection.ask(op, filled) : connection.command(op, filled);
}

function verbOf({ crowd }: Theatre, kind: VerbKind, subject?: Subject): Verb {
  const { op, label, icon, repeats, release, animation, through_walls } = kind;
  const [map, middle] = [place.get(), subject && centreOf(subject.target)];
  const reach = kind.reach ?? map?.reach ?? catalog.get()?.colony?.reach ?? 0;
  return {
    name: op,
    subject: subject?.id ?? "",
    label,
    icon,
    key: keyOf(kind),
    target: subject?.target,
    reach: reach + (subject?.radius ?? 0),
    radius: subject?.radius,
    tallness: subject?.tallness,
    // Catching a thief or helping a friend up comes before the things round about.
    priority: Number(subject?.kind === PLAYER),
    cooldownMs: kind.cooldown_ms,
    repeats,
    misses: MISSES,
    isClearFrom: map && middle && !through_walls ? (from: Point) => isClearBetween(map, from, middle) : undefined,
    letGo: release ? () => connection.tell(release, {}) : undefined,
    run() {
      if (animation) crowd.play(me.get()?.id ?? "", animation, middle);
      return send(kind, subject);
    },
  };
}

function subjects({ cast }: Theatre, wanted: Set<string>): Subject[] {
  const things = [...actors.get().values()].filter(({ kind }) => wanted.has(kind));
  const others = wanted.has(PLAYER) ? [...avatars.get().values()].filter(({ id }) => id !== me.get()?.id) : [];
  return [
    ...things.map((actor) => {
      const { id, kind, size, radius = USUAL_RADIUS, offers, fields } = actor;
      const tallness = Math.max(0.7, cast.bodyOf(id)?.height ?? 0);
      return { id, kind, target: footprintOf(actor), radius: size ? 0 : radius, tallness, offers, fields };
    }),
    ...others.map((avatar) => {
      const offers = avatarStates.get().get(avatar.id)?.offers;
      return { id: avatar.id, kind: PLAYER, target: spotAt(placeOn(avatar)), radius: 0, offers };
    }),
  ];
}

export function modVerbs(theatre: Theatre): Verb[] {
  const { health, without = [] } = ownState() ?? {};
  if (health === 0) return [];
  const here = place.get()?.kind ?? room.get()?.kind;
  const kinds = (catalog.get()?.verbs ?? []).filter(({ op, place = here }) => place === here && !without.includes(op));
  const verbs = kinds.filter(({ on }) => !on.length).map((kind) => verbOf(theatre, kind));
  for (const subject of subjects(theatre, new Set(kinds.flatMap(({ on }) => on)))) {
    const offered = kinds.filter((kind) => kind.on.includes(subject.kind) && isOffered(kind, subject.offers));
    // Of those that share a key, the first has it.
    for (const kind of offered)
      if (kind === offered.find(({ key }) => key === kind.key)) verbs.push(verbOf(theatre, kind, subject));
  }
  return verbs;
}
