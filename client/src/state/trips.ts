// What the message that describes a colonist's trip, or the goods on a belt, says about one moment.
import type { Belt, BeltGoods, Colonist } from "../net/colony";
import type { Point } from "../net/protocol";
import { buildingName, itemName } from "./catalog";
import { language } from "./language";

export type Phase = "going" | "working" | "returning" | "standing";

export function placeOn({ route }: Colonist, tick: number): Point {
  let [x, y, left] = route[0];
  for (const [nextX, nextY, due] of route) {
    if (tick < due) {
      const share = due > left ? Math.max(0, (tick - left) / (due - left)) : 0;
      return { x: x + (nextX - x) * share, y: y + (nextY - y) * share };
    }
    [x, y, left] = [nextX, nextY, due];
  }
  return { x, y };
}

export function phaseOf({ work, route }: Colonist, tick: number): Phase {
  if (work && tick < work.to) return tick < work.from ? "going" : "working";
  return tick < (route.at(-1)?.[2] ?? 0) ? "returning" : "standing";
}

/** The resource in their arms. */
export function loadOf({ takes, brings }: Colonist, phase: Phase): string | undefined {
  if (phase !== "working") return phase === "going" ? takes : brings;
}

export function describe(colonist: Colonist, phase: Phase): string {
  const words = language.get().words.colonist;
  const place = buildingName(colonist.job ?? "");
  const load = loadOf(colonist, phase);
  if (colonist.waiting) return words.waiting[colonist.waiting](place, itemName(colonist.needs ?? ""));
  if (phase === "working") return words.working(place);
  if (phase === "going") return load ? words.taking(itemName(load), place) : words.going(place);
  if (load) return colonist.load ? words.carting(colonist.load, itemName(load)) : words.bringing(itemName(load));
  return phase === "returning" ? words.returning : words.resting;
}

/** Each good's distance from the belt's last tile. They queue up there unless the belt drains. */
export function goodsOn({ step_ticks, drains }: Belt, goods: BeltGoods | undefined, tick: number): number[] {
  if (!goods) return [];
  const moved = Math.max(0, tick / step_ticks - Math.floor(goods.tick / step_ticks));
  const places = goods.places.map((place, index) => (drains ? place - moved : Math.max(index, place - moved)));
  return places.filter((place) => place >= 0);
}
