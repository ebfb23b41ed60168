// What E would do from a place in the quarry.
import { connection } from "../../net/connection";
import type { Base, Pedestal, Point, Reply, Rock } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { language } from "../../state/language";
import {
  allPedestals,
  isCarrying,
  isProtected,
  isSafe,
  isUnlocked,
  ownBase,
  ownTheft,
  robbers,
  wholeRocks,
} from "../../state/mining";
import { quarry } from "../../state/room";
import { openWindowIfOffered } from "../../state/screens";
import { distanceTo, things, tileAround, tileAt } from "../../state/things";
import { leaveQuarry } from "../../state/travel";
import { REACH_MARGIN } from "../colony/hands";
import type { Prompted } from "../prompt";

export interface Verb extends Prompted {
  run(): Promise<Reply | void> | void;
  /** It is done again for as long as E is held, at most once in this long. */
  repeatMs?: number;
}

const words = () => language.get().words.quarry;

export function openPedestal({ base, pedestal }: Pedestal & { base: Base }): void {
  openWindowIfOffered("golems.pedestal", { base: base.base, pedestal });
}

function atRock(rock: Rock): Verb {
  if (!isUnlocked(rock.zone)) {
    return { ...tileAt(rock), label: words().locked, run: () => openWindowIfOffered("golems.base", {}) };
  }
  const run = () => connection.ask("quarry.mine", { rock: rock.id });
  return { ...tileAt(rock), label: words().mine, run, repeatMs: catalog.get()?.quarry?.swing_ms };
}

function atPedestal(stand: Pedestal & { base: Base }): Verb[] {
  const { base, pedestal, golem } = stand;
  const verb = (label: string, run: Verb["run"]) => [{ ...tileAt(stand), label, run }];
  if (base === ownBase()) {
    return isCarrying() && !golem
      ? verb(words().mount, () => connection.command("quarry.mount", { pedestal }))
      : verb(words().pedestal, () => openPedestal(stand));
  }
  if (!golem || golem.stolen) return [];
  return isSafe(base)
    ? verb(words().safe, () => openPedestal(stand))
    : verb(isProtected() ? words().stealWhileProtected : words().steal, () =>
        connection.ask("quarry.steal", { base: base.base, pedestal }),
      );
}

function standingVerbs(): Verb[] {
  const gate = quarry.get()?.gate;
  const props = things.get().filter(({ usable }) => usable);
  return [
    ...wholeRocks().map(atRock),
    ...allPedestals().flatMap(atPedestal),
    ...props.map((prop) => ({ ...prop, run: () => connection.command("prop.use", { prop: prop.id }) })),
    ...(gate ? [{ ...gate, label: words().leave, run: leaveQuarry }] : []),
  ];
}

/** Catching a thief comes before all else. A thief's own hands are full. */
export function nearestVerb(from: Point): Verb | undefined {
  const { reach = 0, tag_reach = 0 } = catalog.get()?.quarry ?? {};
  const thief = robbers().find(({ x, y }) => Math.hypot(x - from.x, y - from.y) < tag_reach);
  if (thief) {
    const run = () => connection.ask("quarry.tag", { thief: thief.id });
    return { ...tileAround(thief), label: words().tag, run, repeatMs: 0 };
  }
  if (ownTheft()?.carrying) return;
  const inReach = standingVerbs().filter((verb) => distanceTo(verb, from) < reach - REACH_MARGIN);
  return inReach.sort((a, b) => distanceTo(a, from) - distanceTo(b, from))[0];
}
