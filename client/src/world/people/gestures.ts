// The short animations that a mod can have a player or an actor play.
import { MathUtils } from "three";
import type { Animation } from "../../net/places";
import { now } from "../frame";
import type { Tool } from "./trades";

/** What someone began, and when. */
export interface Playing {
  animation: Animation;
  at: number;
}

/** One moment of it. */
export interface Gesture {
  /** Of the arm: from 0 as a blow lands, to 1 when it is drawn back. */
  lift?: number;
  tool?: Tool;
  /** From 0 to 1 at the furthest. */
  lunge?: number;
  /** In tiles. */
  altitude?: number;
  cheering?: boolean;
}

// The news of a blow comes as it lands, so the arm falls at once, and is drawn back for the next.
const BLOW = { falls: 0.09, rises: 0.45, lasts: 0.75 };
const LUNGE_SECONDS = 0.32;

/** Up and down again in so many seconds. */
const arch = (age: number, seconds: number) => (age < seconds ? Math.sin((age / seconds) * Math.PI) : 0);

function blow(age: number, tool?: Tool): Gesture | undefined {
  if (age > BLOW.lasts) return;
  const lift =
    age < BLOW.falls ? 1 - age / BLOW.falls : MathUtils.smoothstep(age, BLOW.falls * 2, BLOW.falls + BLOW.rises);
  return { lift, tool, lunge: arch(age, LUNGE_SECONDS) };
}

const GESTURES: Record<Animation, (age: number) => Gesture | undefined> = {
  attack: blow,
  work: (age) => blow(age, "mallet"),
  mine: (age) => blow(age, "pick"),
  chop: (age) => blow(age, "axe"),
  cast: (age) => (age < 0.7 ? { cheering: true, altitude: arch(age, 0.7) * 0.15 } : undefined),
  jump: (age) => (age < 0.45 ? { altitude: arch(age, 0.45) * 0.8 } : undefined),
  cheer: (age) => (age < 1.2 ? { cheering: true, altitude: arch(age % 0.4, 0.4) * 0.35 } : undefined),
  // It is shown as a flash, which can come on top of any other.
  hurt: () => undefined,
};

export function gestureOf(playing?: Playing): Gesture {
  return (playing && GESTURES[playing.animation]?.(now() - playing.at)) ?? {};
}

const FLASH_SECONDS = 0.22;

/** From 1 as someone is hit, to 0. */
export const flashSince = (hitAt: number) => Math.max(0, 1 - (now() - hitAt) / FLASH_SECONDS);
