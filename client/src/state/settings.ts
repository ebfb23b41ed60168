// The player's choices for this browser.
import { save, saved } from "./saved";
import { Store } from "./store";

export interface Settings {
  /** From 0 to 1. */
  volume: number;
  muted: boolean;
  motion: "auto" | "full" | "reduced";
  graphics: "auto" | "high" | "low";
  minimap: boolean;
}

const DEFAULTS: Settings = { volume: 0.7, muted: false, motion: "auto", graphics: "auto", minimap: true };

export const settings = new Store({ ...DEFAULTS, ...saved<Partial<Settings>>("settings") });

export function changeSettings(changes: Partial<Settings>): void {
  settings.update((old) => ({ ...old, ...changes }));
  save("settings", settings.get());
}

const systemWish = matchMedia("(prefers-reduced-motion: reduce)");

function wantsCalm(): boolean {
  const { motion } = settings.get();
  return motion === "auto" ? systemWish.matches : motion === "reduced";
}

/** Whether motion is reduced. Then only what tells the player something moves. */
export const calm = new Store(wantsCalm());

settings.watch(() => calm.set(wantsCalm()));
systemWish.addEventListener("change", () => calm.set(wantsCalm()));
