// Keeps a click from landing on a command that the player never aimed at.
//
// A screen can change between the decision to click and the click: a row goes and the next slides up, or a price moves.
// Each button that sends a command carries its intent, which is the command with its arguments. When the pointer moves
// onto one, the player has aimed at it. When a drawing puts one under a pointer that has not moved, they have not, so it
// is held for as long as it takes to notice.
import type { Action } from "../../net/widgets";
import { Store } from "../../state/store";
import { PAUSE_MS } from "../common/doubleClicks";

/** The intent that has just arrived under the pointer, and cannot be clicked yet. */
export const heldIntent = new Store<string | undefined>(undefined);

let pointer: { x: number; y: number } | undefined;
let intentUnderPointer: string | undefined;
let release: number | undefined;

export function intentOf({ command, args }: Action): string | undefined {
  return command && `${command} ${JSON.stringify(args ?? {})}`;
}

function lookAt(element: EventTarget | null, hasAimed: boolean): void {
  const intent = element instanceof Element ? element.closest<HTMLElement>("[data-intent]")?.dataset.intent : undefined;
  if (intent === intentUnderPointer) return;
  intentUnderPointer = intent;
  clearTimeout(release);
  heldIntent.set(hasAimed ? undefined : intent);
  if (!hasAimed) release = setTimeout(() => heldIntent.set(undefined), PAUSE_MS);
}

/** To be called when a screen has been drawn, before the browser reports the pointer again. */
export function checkAim(): void {
  if (pointer) lookAt(document.elementFromPoint(pointer.x, pointer.y), false);
}

function follow({ clientX, clientY, target }: PointerEvent): void {
  pointer = { x: clientX, y: clientY };
  lookAt(target, true);
}

for (const name of ["pointermove", "pointerover", "pointerdown"] as const) addEventListener(name, follow, true);
