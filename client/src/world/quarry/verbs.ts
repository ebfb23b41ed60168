// What E would do from a place in the quarry.
import { connection } from "../../net/connection";
import type { Base, Pedestal, Rock } from "../../net/protocol";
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
import { spotAt, tileAt } from "../../state/things";
import { leavePlace } from "../../state/travel";
import type { Verb } from "../hands";

const words = () => language.get().words.quarry;
const reach = () => catalog.get()?.quarry?.reach ?? 0;

export function openPedestal({ base, pedestal }: Pedestal & { base: Base }): void {
  openWindowIfOffered("golems.pedestal", { base: base.base, pedestal });
}

function atRock(rock: Rock): Verb {
  const at = { subject: `rock ${rock.id}`, target: tileAt(rock), reach: reach() };
  if (!isUnlocked(rock.zone))
    return { ...at, name: "unlock", label: words().locked, run: () => openWindowIfOffered("golems.base", {}) };
  const run = () => connection.ask("quarry.mine", { rock: rock.id });
  const cooldownMs = catalog.get()?.quarry?.swing_ms;
  return { ...at, name: "mine", label: words().mine, run, repeats: true, cooldownMs, misses: ["rock_broken"] };
}

function atPedestal(stand: Pedestal & { base: Base }): Verb[] {
  const { base, pedestal, golem } = stand;
  const at = { name: "pedestal", subject: `pedestal ${base.base} ${pedestal}`, target: tileAt(stand), reach: reach() };
  const verb = (label: string, run: Verb["run"], letGo?: Verb["letGo"]) => [{ ...at, label, run, letGo }];
  if (base === ownBase()) {
    return isCarrying() && !golem
      ? verb(words().mount, () => connection.command("quarry.mount", { pedestal }))
      : verb(words().pedestal, () => openPedestal(stand));
  }
  if (!golem || golem.stolen) return [];
  return isSafe(base)
    ? verb(words().safe, () => openPedestal(stand))
    : verb(
        isProtected() ? words().stealWhileProtected : words().steal,
        () => connection.ask("quarry.steal", { base: base.base, pedestal }),
        () => !ownTheft()?.carrying && connection.tell("quarry.release", {}),
      );
}

/** Catching a thief comes before all else. A thief's own hands are full. */
export function quarryVerbs(): Verb[] {
  const catches = robbers().map((thief): Verb => ({
    name: "tag",
    subject: thief.id,
    label: words().tag,
    target: spotAt(thief),
    reach: catalog.get()?.quarry?.tag_reach ?? 0,
    priority: 1,
    repeats: true,
    misses: ["not_a_thief"],
    run: () => connection.ask("quarry.tag", { thief: thief.id }),
  }));
  const gate = quarry.get()?.gate;
  if (ownTheft()?.carrying || !gate) return catches;
  return [
    ...catches,
    ...wholeRocks().map(atRock),
    ...allPedestals().flatMap(atPedestal),
    { name: "leave", subject: "gate", label: words().leave, target: gate, reach: reach(), run: leavePlace },
  ];
}
