// Where colonists stand while they wait. The server has them all on the tile before the door of the Mill or a depot.
import { Vector2 } from "three";
import type { Point } from "../../net/protocol";
import { colony } from "../../state/room";
import { distanceTo, tileAt } from "../../state/things";
import { isWalled } from "../../state/tiles";

const SPACING = 0.8;
const RINGS = 8;
const CLEARANCE = 0.3;

/** Offsets from the door in widening half circles to its south, which leave the doorway itself clear. */
const SPOTS: Point[] = Array.from({ length: RINGS }, (_, ring) => {
  const radius = 1.3 + ring * SPACING;
  const count = 2 * Math.floor((Math.PI * radius) / SPACING / 2);
  return Array.from({ length: count }, (_, index) => {
    // From the sides inwards, with nobody in the middle, where they would hide a player who arrives.
    const angle = (Math.floor(index / 2) / count) * Math.PI;
    return { x: Math.cos(angle) * radius * (index % 2 ? 1 : -1), y: Math.sin(angle) * radius };
  });
}).flat();

/** Inside the Mill. The fighting is thickest at its door, where a crowd would hide the goblins. */
export const SHELTER = new Vector2(0, -2);

export function isAtDoor(place: Point): boolean {
  const door = colony.get()?.door;
  return !!door && distanceTo(tileAt(door), place) === 0;
}

export function isClear(door: Point, spot: Point): boolean {
  const place = { x: door.x + spot.x, y: door.y + spot.y };
  return !isWalled(place) && !colony.get()?.buildings.some((building) => distanceTo(building, place) < CLEARANCE);
}

/** The nearest offset that nobody has and no building covers. */
export function freeSpot(door: Point, taken: (Point | undefined)[]): Point | undefined {
  return SPOTS.find((spot) => !taken.includes(spot) && isClear(door, spot));
}
