// What the player is playing with, and whether the page has the little room of a phone.
import { connection } from "../net/connection";
import type { Reply } from "../net/protocol";
import { Store } from "./store";

export type Controls = "keys" | "touch";

/** Whichever was used last. Until then, what the device mainly has. */
export const controls = new Store<Controls>(matchMedia("(pointer: coarse)").matches ? "touch" : "keys");

// Only once the tap has become a click, since the change moves buttons from under the finger.
const CLICK_FOLLOWS_MS = 100;

addEventListener(
  "pointerup",
  ({ pointerType }) => {
    const used = pointerType === "mouse" ? "keys" : "touch";
    if (used !== controls.get()) setTimeout(() => controls.set(used), CLICK_FOLLOWS_MS);
  },
  true,
);
// A keyboard on the screen sends keys too, but only to fields.
addEventListener("keydown", ({ target }) => target instanceof HTMLInputElement || controls.set("keys"), true);

/** So that the server's texts name the right ones. Each connection starts with keys. */
export function declareControls(): Promise<Reply> {
  return connection.ask("player.set_controls", { controls: controls.get() });
}

const smallPage = matchMedia("(max-width: 719px), (max-height: 479px)");

/** Whether the layout is that for phones. The style sheets see it as `:root[data-compact]`. */
export const compact = new Store(smallPage.matches);

smallPage.addEventListener("change", () => compact.set(smallPage.matches));
