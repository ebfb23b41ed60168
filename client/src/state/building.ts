// The tool that the player has picked from the build bar, and building with it.
import { connection } from "../net/connection";
import type { Amounts, Point } from "../net/protocol";
import { catalog } from "./catalog";
import { buildingOn, isOnMap, type BeltPlan } from "./courses";
import { language } from "./language";
import { notify, toastRefusal } from "./notices";
import { battle, colony } from "./room";
import { loginStore } from "./store";
import { isFree, overlap, tileAt, type Footprint } from "./things";
import { beltAt, hasRoad, isWalled, laidAs, wallAt } from "./tiles";

/** No kind of building can have this name. */
export const DEMOLISH = "(demolish)";

/** A kind of building, or `DEMOLISH`. */
export const tool = loginStore<string | null>(null);
/** How many tiles the road, wall or belt that is being dragged would add. */
export const plannedTiles = loginStore(0);
export const beltPlan = loginStore<BeltPlan | null>(null);
/** A belt that waits for the player to say what it is to carry. */
export const cargoChoice = loginStore<{ kind: string; plan: BeltPlan } | null>(null);

/** What a finger has laid out with the tool, while it waits to be confirmed. */
export const draft = loginStore<{ fits: boolean; confirm(): void } | null>(null);

function isOffered(chosen: string): boolean {
  if (!colony.get() || battle.get()) return false;
  return chosen === DEMOLISH || !!catalog.get()?.colony?.buildings[chosen]?.placeable;
}

for (const source of [catalog, colony, battle]) {
  source.watch(() => tool.update((chosen) => (chosen && isOffered(chosen) ? chosen : null)));
}

tool.watch(() => cargoChoice.set(null));

export function canAfford(cost: Amounts, stock: Amounts, count = 1): boolean {
  return Object.entries(cost).every(([item, amount]) => (stock[item] ?? 0) >= amount * count);
}

function isDoor(site: Footprint): boolean {
  const door = colony.get()?.door;
  return !!door && overlap(site, tileAt(door));
}

export function canBuildOn(site: Footprint): boolean {
  const { x, y, width, height } = site;
  const tiles = Array.from({ length: width * height }, (_, index) => ({
    x: x + (index % width),
    y: y + Math.floor(index / width),
  }));
  return isFree(site) && !isDoor(site) && !tiles.some((tile) => wallAt(tile) ?? beltAt(tile));
}

/** Whether a tile has that kind of road, wall or gate already. */
export function isLaid(kind: string, tile: Point): boolean {
  return laidAs(kind) === "road" ? hasRoad(tile) : wallAt(tile)?.[2] === kind;
}

/** A wall can run through a grove. A gate can also take a wall's place, or stand over a belt. */
export function canLay(kind: string, tile: Point): boolean {
  if (isLaid(kind, tile)) return false;
  if (laidAs(kind) === "road") return isFree(tileAt(tile)) && !isWalled(tile);
  if (!isOnMap(tile) || buildingOn(tile) || isDoor(tileAt(tile))) return false;
  return laidAs(kind) === "gate" || (!beltAt(tile) && laidAs(wallAt(tile)?.[2]) !== "gate");
}

export function build(kind: string, site: Footprint): void {
  if (!canBuildOn(site)) return notify(language.get().words.colony.blocked, "bad");
  tool.set(null);
  void toastRefusal(connection.command("colony.place_building", { kind, x: site.x, y: site.y }));
}

export function lay(kind: string, course: Point[]): void {
  const tiles = course.filter((tile) => canLay(kind, tile));
  if (tiles.length === 0) return;
  const isRoad = laidAs(kind) === "road";
  void toastRefusal(
    isRoad
      ? connection.command("colony.place_road", { tiles })
      : connection.command("colony.place_wall", { kind, tiles }),
  );
}

function placeBelt(kind: string, { whole }: BeltPlan, resource?: string): void {
  void toastRefusal(connection.command("colony.place_belt", { kind, tiles: whole, resource }));
}

export function layBelt(kind: string, plan: BeltPlan): void {
  if (plan.problem) notify(language.get().words.belt[plan.problem], "bad");
  else if (plan.cargoes.length > 1) cargoChoice.set({ kind, plan });
  else placeBelt(kind, plan);
}

/** Without a resource, no belt is laid. */
export function answerCargo(resource?: string): void {
  const asked = cargoChoice.get();
  cargoChoice.set(null);
  if (asked && resource) placeBelt(asked.kind, asked.plan, resource);
}
