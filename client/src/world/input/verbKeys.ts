// The keys of a place's own verbs, such as a dodge. They come before the camera's keys and the screens'.
import { verbsAtHand, type VerbAtHand } from "../../state/verbs";
import { isGameKey } from "../keys";

export function listenToVerbKeys(signal: AbortSignal): void {
  /** By the key's place, since Shift changes its name between the press and the release. */
  const held = new Map<string, VerbAtHand>();

  function press(event: KeyboardEvent): void {
    const name = event.key === " " ? "space" : event.key.toLowerCase();
    const verb = verbsAtHand.get().find(({ key }) => key === name);
    const pressesButton = name === "space" && event.target instanceof HTMLButtonElement;
    if (!verb || !isGameKey(event) || pressesButton) return;
    event.preventDefault();
    if (event.repeat) return;
    held.set(event.code, verb);
    verb.press();
  }

  function release(code: string): void {
    held.get(code)?.release();
    held.delete(code);
  }

  addEventListener("keydown", press, { signal, capture: true });
  addEventListener("keyup", ({ code }) => release(code), { signal });
  addEventListener("blur", () => [...held.keys()].forEach(release), { signal });
}
