// The place that the player is in, if it is one that a mod has made: its tiles, and how its players fare.
import { connection } from "../net/connection";
import type { AvatarState, Offer, PlaceMap, Tile } from "../net/places";
import type { Point } from "../net/protocol";
import { placeOn } from "./course";
import { me } from "./player";
import { arrive, avatars, roomStore } from "./room";

export interface Place extends Omit<PlaceMap, "tiles"> {
  /** Indexes into the legend, row by row. */
  tiles: Uint16Array;
}

export const place = roomStore<Place | null>(null);

/** By player, in any kind of room. */
export const avatarStates = roomStore<ReadonlyMap<string, AvatarState>>(new Map());

export const ownState = (): AvatarState | undefined => avatarStates.get().get(me.get()?.id ?? "");

export function isForMe({ only, except, nobody }: Offer = {}): boolean {
  const own = me.get()?.id;
  return !nobody && (only ?? own) === own && except !== own;
}

/** Where the player's guide points, if they have one. */
export function guidedTo(): Point | undefined {
  const { x, y, player = "" } = ownState()?.guide ?? {};
  const avatar = avatars.get().get(player);
  return avatar ? placeOn(avatar) : x === undefined || y === undefined ? undefined : { x, y };
}

/** There is none beyond the edge. `x` and `y` are whole. */
export function tileOf({ width, height, legend, tiles }: Place, x: number, y: number): Tile | undefined {
  return x < 0 || y < 0 || x >= width || y >= height ? undefined : legend[tiles[y * width + x] ?? 0];
}

/** Whether the straight line between two points crosses no tall solid tile, other than those that they are in. */
export function isClearBetween(map: Place, from: Point, to: Point): boolean {
  let [x, y] = [Math.floor(from.x), Math.floor(from.y)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  for (let left = Math.abs(Math.floor(to.x) - x) + Math.abs(Math.floor(to.y) - y); left > 1; left--) {
    // The line leaves this tile by whichever side it comes to first.
    const toSide = dx ? (x + Number(dx > 0) - from.x) / dx : Infinity;
    const toEnd = dy ? (y + Number(dy > 0) - from.y) / dy : Infinity;
    if (toSide < toEnd) x += Math.sign(dx);
    else y += Math.sign(dy);
    const tile = tileOf(map, x, y);
    if (tile?.solid && !tile.low) return false;
  }
  return true;
}

connection.on("place.map", (map) => {
  const tiles = new Uint16Array(map.width * map.height);
  for (let run = 0, at = 0; run < map.tiles.length; run += 2)
    tiles.fill(map.tiles[run] ?? 0, at, (at += map.tiles[run + 1] ?? 0));
  arrive("place", map.room);
  place.set({ ...map, tiles });
});

connection.on("place.tiles", (event) => {
  const old = place.get();
  if (!old) return;
  const tiles = old.tiles.slice();
  for (let at = 0; at < event.tiles.length; at += 3) {
    const [x = 0, y = 0, index = 0] = event.tiles.slice(at, at + 3);
    tiles[y * old.width + x] = index;
  }
  place.set({ ...old, tiles });
});

connection.on("place.changed", ({ sky }) => place.update((old) => old && { ...old, sky }));

connection.on("avatar.state", (state) => avatarStates.update((old) => new Map(old).set(state.id, state)));
connection.on("avatar.left", ({ id }) =>
  avatarStates.update((old) => new Map([...old].filter(([other]) => other !== id))),
);
connection.on("hello", () => avatarStates.set(new Map()));
