// What is seen and heard when something is gathered, built or pulled down, and when the colony does well.
import { connection } from "../../net/connection";
import type { Colony } from "../../net/colony";
import type { Events, Point } from "../../net/protocol";
import type { Cue } from "../../sound/cues";
import { play } from "../../sound/speaker";
import { catalog, itemName } from "../../state/catalog";
import { colony } from "../../state/room";
import { centreOf, things, tileAt, type Thing } from "../../state/things";
import type { Effects } from "../effects";
import { toolFor } from "../people/trades";
import { DROP_SECONDS, keyOf, type Scenery } from "../scenery";
import type { Theatre } from "../world";

const SOUNDS: Record<string, Cue> = {
  wood: "chop",
  planks: "chop",
  stone: "chip",
  ore: "chip",
  iron: "chip",
  tools: "chip",
};

/** One blow at whatever gives a resource. `strength` is from 0 to 1. */
export function showBlow(effects: Effects, resource: string, at: Point, strength = 1): void {
  const color = catalog.get()?.items[resource]?.color;
  effects.burst("chips", at, { count: Math.ceil(8 * strength), ...(color && { colors: [color, color, "#fff1d6"] }) });
  play(SOUNDS[resource] ?? "pluck", at, strength);
}

function showGathering({ crowd, effects }: Theatre, scenery: Scenery, event: Events["colony.gathered"]): void {
  const { player, node, resource, amount } = event;
  const thing = things.get().find(({ type, id }) => type === "node" && id === node);
  if (!thing) return;
  scenery.wobble(thing);
  showBlow(effects, resource, centreOf(thing));
  effects.toss(resource, centreOf(thing), () => crowd.placeOf(player));
  crowd.swing(player, centreOf(thing), toolFor(resource), `+${amount} ${itemName(resource)}`);
}

function showChanges({ effects, stage }: Theatre, scenery: Scenery, before: Thing[], after: Thing[]): void {
  const gone = new Map(before.map((thing) => [keyOf(thing), thing]));
  for (const thing of after) {
    const [old, at] = [gone.get(keyOf(thing)), centreOf(thing)];
    gone.delete(keyOf(thing));
    if (old?.look === thing.look && old.damaged === thing.damaged) continue;
    if (thing.type === "building" && !old) {
      scenery.drop(thing);
      play("build", at);
      setTimeout(() => effects.burst("dust", at, { reach: thing.width * 0.9 }), DROP_SECONDS * 1000);
    } else if (stage.sees(at, thing.width)) {
      scenery.wobble(thing);
      if (old?.usable && !thing.usable) effects.burst("smoke", at);
    }
  }
  for (const thing of [...gone.values()].filter(({ type }) => type === "building")) {
    effects.burst("rubble", centreOf(thing));
    effects.burst("smoke", centreOf(thing), { size: 1.3, reach: thing.width / 2 });
    play("crumble", centreOf(thing));
  }
}

/** Each tile of road, wall and belt, under a key that changes when it does. */
function laidOn({ roads, walls, belts }: Colony): Map<string, Point & { broken?: boolean }> {
  return new Map<string, Point & { broken?: boolean }>([
    ...roads.map(([x, y]) => [`road ${x} ${y}`, { x, y }] as const),
    ...walls.map(([x, y, kind, broken]) => [`${kind} ${x} ${y} ${broken}`, { x, y, broken }] as const),
    ...belts.flatMap(({ tiles }) => tiles.map(([x, y]) => [`belt ${x} ${y}`, { x, y }] as const)),
  ]);
}

function showProgress({ effects }: Theatre, before: Colony, after: Colony): void {
  if (after.level > before.level || after.raids_won > before.raids_won || after.capacity > before.capacity) {
    effects.burst("confetti", after.door);
    play("fanfare");
  }
  if (before.roads === after.roads && before.walls === after.walls && before.belts === after.belts) return;
  const old = laidOn(before);
  for (const [key, { x, y, broken }] of laidOn(after)) {
    if (old.has(key)) continue;
    const at = centreOf(tileAt({ x, y }));
    if (broken) effects.burst("rubble", at);
    else effects.burst("dust", at, { count: 4, reach: 0.5, size: 0.4 });
    play(broken ? "crumble" : "pave", at);
  }
}

export function showHappenings(theatre: Theatre, scenery: Scenery): void {
  theatre.finally(
    connection.on("colony.gathered", (event) => showGathering(theatre, scenery, event)),
    // Both lists are empty while the player is between rooms.
    things.watchChanges(
      (before, after) => before.length && after.length && showChanges(theatre, scenery, before, after),
    ),
    colony.watchChanges((before, after) => before && after && showProgress(theatre, before, after)),
  );
}
