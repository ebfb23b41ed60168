// What the player can do from where they stand, for the keys and buttons that do it.
import { loginStore } from "./store";

export interface VerbAtHand {
  /** Stays the same from one target to the next. */
  name: string;
  label: string;
  icon?: string;
  /** The key that does it, in lower case, unless that is E. */
  key?: string;
  /** Whether keeping the button down goes on doing something. */
  holdable: boolean;
  cooldownMs: number;
  /** The `performance.now()` from which it can be done again. */
  readyAt: number;
  press(): void;
  release(): void;
}

/** The one that E does, if any, and then those with keys of their own. The list is replaced only when something that it shows has changed. */
export const verbsAtHand = loginStore<VerbAtHand[]>([]);
