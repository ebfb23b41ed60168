// What the minimap shows of each kind of room.
import type { Colony, Part, Plot, Point } from "../../net/protocol";
import { placeOn as placeOnCourse } from "../../state/course";
import { place } from "../../state/place";
import { me } from "../../state/player";
import { avatars, battle, colonists, colony, tickNow } from "../../state/room";
import { looks } from "../../state/theme";
import { centreOf, things, tileAt, type Thing } from "../../state/things";
import { placeOn } from "../../state/trips";
import { groundOf } from "../../world/colony/island";
import { playerColor } from "../../world/people/outfit";
import { actorMarkers, ofPlace } from "./places";

export type Patch = Plot & { color: string; outlined?: boolean };
/** Each sort has a shape of its own, so that none is told by colour alone. All but `speck` stick to the rim when far. */
export type Marker = Point & { color: string; shape: "speck" | "friend" | "foe" | "home" | "landmark" };

export interface Chart {
  backdrop: string;
  /** A pixel for each tile, under the patches. */
  picture?: CanvasImageSource;
  patches: Patch[];
  markers: Marker[];
}

const GOLD = "#ffcf4d";

const landmarkAt = (plot: Plot): Marker => ({ ...centreOf(plot), color: "#ab7be8", shape: "landmark" });

const square = (size: number, margin: number): Plot => ({
  x: -margin,
  y: -margin,
  width: size + 2 * margin,
  height: size + 2 * margin,
});

/** The colour of the part that shows most from above, which is a building's roof and a tree's crown. */
function colorFromAbove(parts: Part[] = []): string {
  const weight = ({ size: [width, , depth], at, shape }: Part) =>
    shape === "prism" ? 0 : width * depth * (0.2 + (at?.[1] ?? 0)) ** 2;
  return parts.toSorted((a, b) => weight(b) - weight(a))[0]?.color ?? "#c9b79c";
}

function patchesOf(shown: Thing[]): Patch[] {
  const colors = new Map<string, string>();
  return shown.map((thing) => {
    const color = colors.get(thing.look) ?? colorFromAbove(looks.get()?.[thing.look]);
    colors.set(thing.look, color);
    return { ...thing, color, outlined: thing.type !== "node" };
  });
}

function ofColony({
  size,
  winter,
  roads,
  walls = [],
  belts = [],
  caravan,
  buildings: [mill],
  visitors = [],
}: Colony): Chart {
  const walkers = [...colonists.get().values()].map((colonist) => placeOn(colonist, tickNow()));
  const ground = groundOf();
  return {
    backdrop: ground.sea,
    patches: [
      { ...square(size, 2.5), color: "#f8e6b0" },
      { ...square(size, 0.5), color: winter ? "#edf3fc" : ground.dry },
      ...roads.map(([x, y]) => ({ ...tileAt({ x, y }), color: ground.road })),
      ...belts.flatMap(({ tiles }) => tiles.map(([x, y]) => ({ ...tileAt({ x, y }), color: "#c58a52" }))),
      ...walls.flatMap(([x, y, , broken]) => (broken ? [] : [{ ...tileAt({ x, y }), color: "#6f7385" }])),
      ...patchesOf(things.get().filter(({ type, usable }) => usable || type !== "node")),
    ],
    markers: [
      ...walkers.map((place): Marker => ({ ...place, color: "#ffffff", shape: "speck" })),
      ...visitors.map(({ x, y }): Marker => ({ x, y, color: GOLD, shape: "speck" })),
      ...things.get().flatMap((thing) => (thing.type === "prop" && thing.width > 1 ? [landmarkAt(thing)] : [])),
      ...(caravan ? [{ x: caravan.x, y: caravan.y, color: GOLD, shape: "landmark" } as const] : []),
      ...(mill ? [{ ...centreOf(mill), color: GOLD, shape: "home" } as const] : []),
      ...(battle.get()?.goblins ?? []).map(({ x, y }): Marker => ({ x, y, color: "#e0453f", shape: "foe" })),
    ],
  };
}

export function chartOfRoom(): Chart | undefined {
  const [town, map] = [colony.get(), place.get()];
  const chart = town ? ofColony(town) : map ? ofPlace(map) : undefined;
  const others = [...avatars.get().values()].filter(({ id }) => id !== me.get()?.id);
  const friends = others.map((avatar): Marker => ({
    ...placeOnCourse(avatar),
    color: playerColor(avatar.id),
    shape: "friend",
  }));
  chart?.markers.push(...friends, ...actorMarkers());
  return chart;
}
