// What the message that describes a colonist's trip says about one moment of it.
import type { Colonist, Point } from "../net/protocol";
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
  if (load) return words.bringing(itemName(load));
  return phase === "returning" ? words.returning : words.resting;
}
