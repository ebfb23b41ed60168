// Questions about the quarry that the player is in.
import type { Base, Pedestal, Point, Rock, Theft } from "../net/protocol";
import { gameNow } from "./clock";
import { me } from "./player";
import { avatars, quarry, wears } from "./room";

export function ownBase(): Base | undefined {
  return quarry.get()?.bases.find(({ owner }) => owner && owner.id === me.get()?.id);
}

export function ownTheft(): Theft | undefined {
  return quarry.get()?.thefts.find(({ thief }) => thief === me.get()?.id);
}

/** Those who are running off with a golem of the player's. */
export function robbers(): (Point & { id: string })[] {
  const thefts = quarry.get()?.thefts.filter(({ owner, carrying }) => carrying && owner === me.get()?.id) ?? [];
  return thefts.flatMap(({ thief }) => avatars.get().get(thief) ?? []);
}

export const isCarrying = () => !!wears.get().get(me.get()?.id ?? "")?.overhead;

export const isSafe = ({ safe_until_ms }: Base) => safe_until_ms > gameNow() * 1000;

/** The player is new, and would lose that protection by stealing. */
export const isProtected = () => (ownBase()?.protected_until_ms ?? 0) > gameNow() * 1000;

export const isUnlocked = (zone: number) => zone <= (ownBase()?.zones ?? 0);

export function wholeRocks(): Rock[] {
  return quarry.get()?.rocks.filter(({ health }) => health > 0) ?? [];
}

export function allPedestals(): (Pedestal & { base: Base })[] {
  return quarry.get()?.bases.flatMap((base) => base.pedestals.map((pedestal) => ({ ...pedestal, base }))) ?? [];
}
