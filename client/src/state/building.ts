// The tool that the player has picked from the build bar, and building with it.
import { connection } from "../net/connection";
import type { Amounts, Point } from "../net/protocol";
import { catalog } from "./catalog";
import { language } from "./language";
import { notify, toastRefusal } from "./notices";
import { hasRoad } from "./roads";
import { battle, colony } from "./room";
import { loginStore } from "./store";
import { isFree, overlap, tileAt, type Footprint } from "./things";

/** The kind of building that is laid by dragging. */
export const ROAD = "road";
/** No kind of building can have this name. */
export const DEMOLISH = "(demolish)";

/** A kind of building, or `DEMOLISH`. */
export const tool = loginStore<string | null>(null);
/** How many tiles the road that is being dragged would add. */
export const plannedTiles = loginStore(0);

/** What a finger has laid out with the tool, while it waits to be confirmed. */
export const draft = loginStore<{ fits: boolean; confirm(): void } | null>(null);

function isOffered(chosen: string): boolean {
  if (!colony.get() || battle.get()) return false;
  return chosen === DEMOLISH || !!catalog.get()?.colony.buildings[chosen]?.placeable;
}

for (const source of [catalog, colony, battle]) {
  source.watch(() => tool.update((chosen) => (chosen && isOffered(chosen) ? chosen : null)));
}

export function canAfford(cost: Amounts, stock: Amounts, count = 1): boolean {
  return Object.entries(cost).every(([item, amount]) => (stock[item] ?? 0) >= amount * count);
}

export function canBuildOn(site: Footprint): boolean {
  const door = colony.get()?.door;
  return isFree(site) && !(door && overlap(site, tileAt(door)));
}

export function canPave(tile: Point): boolean {
  return !hasRoad(tile) && isFree(tileAt(tile));
}

export function build(kind: string, site: Footprint): void {
  if (!canBuildOn(site)) return notify(language.get().words.colony.blocked, "bad");
  tool.set(null);
  void toastRefusal(connection.command("colony.place_building", { kind, x: site.x, y: site.y }));
}

export function pave(tiles: Point[]): void {
  if (tiles.length > 0) void toastRefusal(connection.command("colony.place_road", { tiles }));
}
